// Each relation as seen from each of its sides.
const endsByClass = new Map();
for (const relation of relations) {
  for (const isHolder of [true, false]) {
    const [near, far] = isHolder ? [relation.holder, relation.target] : [relation.target, relation.holder];
    if (!endsByClass.has(near.className)) endsByClass.set(near.className, []);
    endsByClass.get(near.className).push({ ...relation, isHolder, near, far });
  }
}

function* chunks(items, size) {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

function pointerTo(object) {
  return { __type: "Pointer", className: object.className, objectId: object.id };
}

// The longest page that the server has sent. It may cap its pages at any size, and does not say so.
let longestPage = 1;

async function findAll(className, where) {
  const objects = [];
  for (;;) {
    const after = objects.length ? { objectId: { ...where.objectId, $gt: objects[objects.length - 1].id } } : {};
    const query = Parse.Query.fromJSON(className, { where: { ...where, ...after }, order: "objectId", limit: 1000 });
    const page = await query.find({ useMasterKey: true });
    objects.push(...page);
    if (page.length < longestPage) return objects;
    longestPage = page.length;
  }
}

async function findAmong(className, key, values) {
  const found = new Map();
  for (const chunk of chunks(values, 200)) {
    for (const object of await findAll(className, { [key]: { $in: chunk } })) found.set(object.id, object);
  }
  return [...found.values()];
}

// The stored objects that `end` leads to from any of `sources`.
async function follow(end, sources) {
  if (!end.isHolder) return findAmong(end.far.className, end.key, sources.map(pointerTo));
  if (end.form !== "relation") {
    const targets = sources.flatMap((source) => source.get(end.key) || []);
    return findAmong(end.far.className, "objectId", targets.map((target) => target.id));
  }
  const members = [];
  for (const source of sources) {
    members.push(await findAll(end.far.className, { $relatedTo: { key: end.key, object: pointerTo(source) } }));
  }
  return members.flat();
}

// Finds everything that a delete dooms, by class and id. The master key sees objects that the caller cannot.
async function plan({ object, context }) {
  // A client deletes an object by taking it out of a required link. The rule of that link then no longer applies.
  const cut = (endsByClass.get(object.className) || []).find(
    (end) => end.isHolder && end.isRequired && end.far.rule === "cascade" && end.key === context?.relataUnlinked);
  const linked = (end, sources) => follow(end, end === cut ? sources.filter((source) => source !== object) : sources);

  const doomed = new Map([[object.className, new Map([[object.id, object]])]]);
  const pending = [[object]];
  while (pending.length) {
    const sources = pending.pop();
    for (const end of endsByClass.get(sources[0].className) || []) {
      if (end.near.rule !== "cascade") continue;
      const group = doomed.get(end.far.className) || new Map();
      const victims = (await linked(end, sources)).filter((victim) => !group.has(victim.id) && group.set(victim.id, victim));
      if (!victims.length) continue;
      doomed.set(end.far.className, group);
      pending.push(victims);
    }
  }
  return { doomed, linked };
}

function* endsOf(doomed) {
  for (const [className, group] of doomed) {
    for (const end of endsByClass.get(className) || []) yield [end, [...group.values()]];
  }
}

// The deletes of a cascade have been checked as a whole. Only the master key is believed when it says so.
function isPartOfCascade(request) {
  return request.master && request.context?.relataCascade === true;
}

// The server asks this before it checks that the caller may delete the object, so it only ever refuses.
async function beforeDelete(request) {
  if (isPartOfCascade(request)) return;
  const { doomed, linked } = await plan(request);
  for (const [end, sources] of endsOf(doomed)) {
    const isDenied = end.near.rule === "deny";
    if (!isDenied && !(end.isRequired && !end.isHolder && end.near.rule !== "cascade")) continue;
    if ((await linked(end, sources)).every((other) => doomed.get(other.className)?.has(other.id))) continue;
    // The message names no survivor, as the caller may have no right to know it.
    const reason = isDenied
      ? `'${end.near.end}' denies it while another object is linked`
      : `another object has the required link '${end.far.end}'`;
    const { className, id } = request.object;
    throw new Parse.Error(Parse.Error.VALIDATION_ERROR, `cannot delete ${className} ${id}: ${reason}`);
  }
}

// Cascades, and takes what is gone out of the survivors' fields.
async function afterDelete(request) {
  if (isPartOfCascade(request)) return;
  const { doomed } = await plan(request);
  const victims = [...doomed.values()].flatMap((group) => [...group.values()]).filter((victim) => victim !== request.object);
  const failures = await attempt(victims, (victim) => victim.destroy({ useMasterKey: true, context: { relataCascade: true } }));

  for (const [end, gone] of endsOf(doomed)) {
    // A Relation needs no help: it never yields what is gone.
    const holdsLinks = !end.isHolder && end.form !== "relation" && !end.isRequired;
    const ids = new Set(gone.map((object) => object.id));
    for (const key of [holdsLinks && end.key, end.far.orderKey].filter(Boolean)) {
      const survivors = await findAmong(end.far.className, key, gone.map(pointerTo));
      const unlinkFailures = await attempt(survivors, (survivor) => {
        const value = survivor.get(key);
        if (Array.isArray(value)) survivor.removeAll(key, value.filter((member) => ids.has(member.id)));
        else survivor.unset(key);
        return survivor.save(null, { useMasterKey: true });
      });
      for (const failure of unlinkFailures) failures.push(failure);
    }
  }
  if (failures.length) throw failures[0];
}

// Changes every object that it can, and returns the failures. That another delete came first is none.
async function attempt(objects, change) {
  const failures = [];
  for (const chunk of chunks(objects, 20)) {
    for (const { status, reason } of await Promise.allSettled(chunk.map(change))) {
      if (status === "rejected" && reason.code !== Parse.Error.OBJECT_NOT_FOUND) failures.push(reason);
    }
  }
  return failures;
}
