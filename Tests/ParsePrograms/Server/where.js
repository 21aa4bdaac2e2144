// The conditions of a query.
"use strict";
const { ServerError } = require("./server-error.js");

function atom(value) {
  if (value === null || value === undefined) return null;
  if (value.__type === "Pointer") return `${value.className}$${value.objectId}`;
  return typeof value === "object" ? value.iso ?? JSON.stringify(value) : value;
}

// In degrees on a flat map, which orders nearby places as a sphere does.
function distance(from, to) {
  return Math.hypot(from.latitude - to.latitude, from.longitude - to.longitude);
}

function isInBox(place, [southwest, northeast]) {
  return ["latitude", "longitude"].every((axis) => southwest[axis] <= place[axis] && place[axis] <= northeast[axis]);
}

function isInSphere(place, [[longitude, latitude], radians]) {
  return (distance(place, { latitude, longitude }) * Math.PI) / 180 <= radians;
}

// JavaScript has no \Q...\E.
function pattern(text, options) {
  return new RegExp(text.replace(/\\Q(.*?)\\E/gs, (_, literal) => literal.replace(/[^\w\s]/g, "\\$&")), options);
}

function matches(database, className, row, where, caller) {
  return Object.entries(where).every(([key, condition]) => {
    if (key === "$or") return condition.some((part) => matches(database, className, row, part, caller));
    if (key === "$nor") return !condition.some((part) => matches(database, className, row, part, caller));
    if (key === "$and") return condition.every((part) => matches(database, className, row, part, caller));
    if (key === "$relatedTo") {
      return database.related(condition.object.className, condition.object.objectId, condition.key).has(row.objectId);
    }
    if (database.fields(className)[key]?.type === "Relation") {
      // Any other comparison, `$eq` included, matches nothing here.
      return (condition.$in || []).some(({ objectId }) => database.related(className, row.objectId, key).has(objectId));
    }
    const [field, part] = key.split(".");
    if (part) return row[field]?.[part] === (condition.$eq ?? condition);
    const values = (Array.isArray(row[key]) ? row[key] : [row[key]]).map(atom);
    const has = (value) => {
      if (Array.isArray(value)) return !JSON.stringify(value).includes('"Date"') && atom(value) === atom(row[key]);
      if (value === null || typeof value !== "object" || value.__type) return values.includes(atom(value));
      if (database.fields(className)[key].type !== "Array") throw new ServerError(107, "bad atom");
      return !JSON.stringify(value).includes('"Date"') && values.includes(atom(value));
    };
    if (condition?.$inQuery) {
      // The server adds what it finds to any list that is there.
      const { $inQuery: { className: target, where: inner }, $in = [], ...others } = condition;
      const found = database.select(target, inner, caller).map(({ objectId }) => ({ __type: "Pointer", className: target, objectId }));
      condition = { ...others, $in: [...$in, ...found] };
    }
    const isComparison = condition && Object.keys(condition).some((name) => name.startsWith("$"));
    return Object.entries(isComparison ? condition : { $eq: condition }).every(([operator, operand]) => {
      const compares = (test) => values.some((value) => value !== null && test(value, atom(operand)));
      switch (operator) {
        case "$eq": return has(operand);
        case "$ne": return !has(operand);
        case "$in": return operand.flat().some(has);
        case "$nin": return !operand.flat().some(has);
        case "$all": return operand.every(has);
        case "$lt": return compares((a, b) => a < b);
        case "$lte": return compares((a, b) => a <= b);
        case "$gt": return compares((a, b) => a > b);
        case "$gte": return compares((a, b) => a >= b);
        case "$regex": return compares((text) => pattern(operand, condition.$options).test(text));
        case "$options": return true;
        case "$within": return row[key] !== undefined && isInBox(row[key], operand.$box);
        case "$geoWithin": return row[key] !== undefined && isInSphere(row[key], operand.$centerSphere);
        case "$exists": return (row[key] !== undefined) === operand;
        case "$nearSphere": return row[key] !== undefined;
        case "$select":
          return database.select(operand.query.className, operand.query.where, caller).some((other) => has(other[operand.key]));
        default: throw new Error(`the test server does not know ${operator}`);
      }
    });
  });
}

module.exports = { distance, matches };
