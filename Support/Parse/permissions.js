// What class-level permissions cannot say. These checks wrap the triggers above.

const ownerKeys = (className, operation) => permissions.get(className)?.[operation].pointerFields ?? [];
const owners = (object, key) => [object.get(key) ?? []].flat().map((user) => user?.id);

class Caller {
  #user;
  #roles;

  constructor(user) {
    this.#user = user;
  }

  async may(operation, object) {
    const callers = permissions.get(object.className)[operation];
    const id = this.#user?.id;
    // So says the ACL that the server gives each user, but an app can widen that.
    if (object.className === "_User" && ["update", "delete"].includes(operation) && object.id !== id) return false;
    if (callers["*"]) return true;
    if (!id) return false;
    if (callers.requiresAuthentication) return true;
    if (ownerKeys(object.className, operation).some((key) => owners(object, key).includes(id))) return true;
    if (!Object.keys(callers).some((key) => key.startsWith("role:"))) return false;
    this.#roles ??= this.#findRoles();
    return (await this.#roles).some((name) => callers[`role:${name}`]);
  }

  // The user's own, and those that include them.
  async #findRoles() {
    const names = new Map();
    let found = await findAmong("_Role", "users", [pointerTo(this.#user)]);
    while (found.length) {
      for (const role of found) names.set(role.id, role.get("name"));
      found = (await findAmong("_Role", "roles", found.map(pointerTo))).filter((role) => !names.has(role.id));
    }
    return [...names.values()];
  }
}

function forbidden(reason) {
  return new Parse.Error(Parse.Error.OPERATION_FORBIDDEN, `Permission denied: ${reason}`);
}

async function checkSave({ object, original, user, master }) {
  const { className } = object;
  if (master || !permissions.has(className)) return;
  const caller = new Caller(user);
  if (!original) {
    if (await caller.may("create", object)) return;
    throw forbidden(`'${ownerKeys(className, "create").join("' or '")}' of a new ${className} must be the user who creates it`);
  }
  // The server refuses a client that is signed out, and has no user itself when it verifies an email.
  if (className === "_User" && user && user.id !== original.id) throw forbidden("only that user may change a user");
  // Nobody gains a right, or hands one over, by changing the owner who has it.
  for (const operation of Object.keys(permissions.get(className))) {
    for (const key of ownerKeys(className, operation)) {
      if (`${owners(object, key)}` === `${owners(original, key)}`) continue;
      if ((await caller.may(operation, original)) && (await caller.may(operation, object))) continue;
      throw forbidden(`this user may not change the owner '${key}' of ${className}`);
    }
  }
  // Whoever may delete the far end of such a link could then delete the object.
  for (const end of endsByClass.get(className) ?? []) {
    if (!end.isHolder || end.far.rule !== "cascade" || !object.dirty(end.key)) continue;
    if (end.form === "pointer" && [undefined, original.get(end.key)?.id].includes(object.get(end.key)?.id)) continue;
    if (await caller.may("delete", original)) continue;
    throw forbidden(`'${end.key}' cascades to this ${className}, so only a user who may delete it can change that link`);
  }
}

// An object that holds the link has been put under the cascade by someone who may delete it. Any other has had no say.
async function checkDelete(request) {
  if (request.master) return;
  const caller = new Caller(request.user);
  if (request.object.className === "_User" && request.object.id !== request.user?.id) {
    throw forbidden("only that user may delete a user");
  }
  const { doomed, linked } = await plan(request);
  for (const [end, sources] of endsOf(doomed)) {
    if (!end.isHolder || end.near.rule !== "cascade") continue;
    for (const victim of await linked(end, sources)) {
      if (!(await caller.may("delete", victim))) {
        throw forbidden(`'${end.near.end}' cascades to an object that this user may not delete`);
      }
    }
  }
}

// The server lists the members of a Relation without asking who may read the object that has it.
async function beforeFind({ query, user, master }) {
  if (master) return;
  const caller = new Caller(user);
  const { where, order } = query.toJSON();
  // The server refuses a condition on a hidden field only at the top of a query.
  if (query.className === "_User" && [...searchedKeys(where), ...`${order}`.split(",")].some((key) => /^\s*-?email(\.|\s*$)/.test(key))) {
    throw forbidden("users cannot be searched or sorted by email");
  }
  for (const { className, objectId } of relationOwners(where)) {
    if (!permissions.has(className)) continue;
    const [object] = await findAmong(className, "objectId", [objectId]);
    if (!object || !(await caller.may("get", object))) throw forbidden(`this user may not read that ${className}`);
  }
}

function searchedKeys(where) {
  const joins = ["$or", "$and", "$nor"];
  return Object.entries(where ?? {}).flatMap(([key, value]) => (joins.includes(key) ? Object.values(value ?? {}).flatMap(searchedKeys) : key));
}

function relationOwners(where) {
  if (where === null || typeof where !== "object") return [];
  return [...(where.$relatedTo?.object ? [where.$relatedTo.object] : []), ...Object.values(where).flatMap(relationOwners)];
}

// A LiveQuery server does not look at owners, and would send every user all objects.
async function afterLiveQueryEvent(request) {
  if (request.useMasterKey || !permissions.has(request.object.className)) return;
  const caller = new Caller(request.user);
  const maySee = async (object) => (await caller.may("find", object)) && (await caller.may("get", object));
  if (!(await maySee(request.object)) || (request.original && !(await maySee(request.original)))) request.sendEvent = false;
}

module.exports = {
  afterDelete,
  afterLiveQueryEvent,
  beforeFind,
  async beforeSave(request) {
    await checkSave(request);
    await beforeSave(request);
  },
  async beforeDelete(request) {
    await beforeDelete(request);
    await checkDelete(request);
  },
  register() {
    register();
    const searched = new Set(permissions.has("_User") ? ["_User"] : []);
    for (const { form, holder, target } of relations) {
      const [ofHolder, ofMembers] = [permissions.get(holder.className).get, permissions.get(target.className).find];
      const hidesNothing = ofHolder["*"] || (ofHolder.requiresAuthentication && !ofMembers["*"]);
      if (form === "relation" && !hidesNothing) searched.add(target.className);
    }
    for (const className of searched) Parse.Cloud.beforeFind(className, beforeFind);
    if (permissions.has("_User") && !endsByClass.has("_User")) Parse.Cloud.beforeDelete("_User", module.exports.beforeDelete);
    for (const [className, operations] of permissions) {
      const hasOwners = (operation) => ownerKeys(className, operation).length > 0;
      const isCascadedTo = endsByClass.get(className)?.some((end) => end.isHolder && end.far.rule === "cascade");
      const isChecked = className === "_User" || isCascadedTo || Object.keys(operations).some(hasOwners);
      if (isChecked && !checkedOnSave.has(className)) Parse.Cloud.beforeSave(className, module.exports.beforeSave);
      if (["find", "get"].some(hasOwners)) Parse.Cloud.afterLiveQueryEvent(className, afterLiveQueryEvent);
    }
    // A client cannot finish a cascade once its own user is gone, so it asks first whether this code will.
    Parse.Cloud.define("relataHasCloudCode", () => true);
  },
};
