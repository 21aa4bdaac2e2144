// Compares a value with a bound, and gives NaN if it is not of the bound's type. A Decimal is text, and is compared exactly.
function compare(value, bound) {
  if (bound instanceof Date) return value instanceof Date ? value - bound : NaN;
  if (typeof value !== typeof bound) return NaN;
  if (typeof bound === "number") return value - bound;
  const numbers = [value, bound].map((text) => /^(-?\d{1,200})(?:\.(\d{1,200}))?$/.exec(text));
  if (!numbers[0]) return NaN;
  const [left, right] = numbers.map(([, whole, fraction = ""]) => BigInt(whole + fraction.padEnd(200, "0")));
  return left < right ? -1 : left > right ? 1 : 0;
}

function lengthOf(value, isBytes) {
  if (isBytes) return Buffer.from(String(value.base64 ?? value), "base64").length;
  return typeof value === "string" ? [...value].length : Object.keys(value).length;
}

function checkConstraints(value, field, label, tag) {
  if (value === undefined || value === null) return;
  for (const { kind, bound, tags } of field.limits) {
    if (tags && !tags.includes(tag)) continue;
    const [isLower, isLength] = [kind.startsWith("min"), kind.endsWith("Length")];
    const order = compare(isLength ? lengthOf(value, field.isBytes) : value, bound);
    if (isLower ? order >= 0 : order <= 0) continue;
    const limit = `at ${isLower ? "least" : "most"} ${bound instanceof Date ? bound.toISOString() : bound}`;
    throw new Parse.Error(Parse.Error.VALIDATION_ERROR, `'${label}' must ${isLength ? "have a length of" : "be"} ${limit}`);
  }
  if (!field.struct) return;
  let structs = [value];
  for (let depth = 0; depth < field.depth; depth++) structs = structs.flatMap((inner) => Object.values(inner ?? {}));
  for (const struct of structs) {
    for (const inner of structConstraints.get(field.struct)) {
      checkConstraints(struct?.[inner.key], inner, `${label}.${inner.label}`);
    }
  }
}

const otherChecks = module.exports.beforeSave;
// Only what a request writes counts, as the server may hold values from before a constraint.
module.exports.beforeSave = async (request) => {
  const { object, original } = request;
  for (const field of constraints.get(object.className) ?? []) {
    const isWritten = !original || object.dirtyKeys().some((key) => key.split(".")[0] === field.key);
    if (isWritten) checkConstraints(object.get(field.key), field, field.label, field.classKey && object.get(field.classKey));
  }
  await otherChecks(request);
};
for (const className of constraints.keys()) checkedOnSave.add(className);
