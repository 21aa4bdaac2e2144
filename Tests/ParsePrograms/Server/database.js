// Keeps objects in memory, and answers as Parse Server 7 on MongoDB does, for the requests that generated code makes.
"use strict";
const { allowsRow, checkOperation, hiddenFields } = require("./access.js");
const { ServerError } = require("./server-error.js");
const { distance, matches } = require("./where.js");

const validName = /^[A-Za-z][A-Za-z0-9_]*$/;
const builtIn = ["objectId", "createdAt", "updatedAt", "ACL"];
const serverFields = {
  _User: { username: { type: "String" }, email: { type: "String" }, authData: { type: "Object" } },
  _Role: {
    name: { type: "String" }, users: { type: "Relation", targetClass: "_User" }, roles: { type: "Relation", targetClass: "_Role" },
  },
};
const open = Object.fromEntries(["find", "count", "get", "create", "update", "delete"].map((name) => [name, { "*": true }]));

function typeOf(value) {
  if (Array.isArray(value)) return "Array";
  if (typeof value !== "object") return { string: "String", number: "Number", boolean: "Boolean" }[typeof value];
  if (value.__op) return value.__op === "Increment" ? "Number" : value.__op.endsWith("Relation") ? "Relation" : "Array";
  const content = { Pointer: "objectId", Bytes: "base64", Date: "iso", File: "name" }[value.__type];
  if (content && !value[content]) throw new ServerError(111, `This is not a valid ${value.__type}`);
  return value.__type || "Object";
}

// What is read back once `value` has been stored.
function normalized(value, isInner = false) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((element) => normalized(element, true));
  if (value.__type === "Bytes") {
    const bytes = Buffer.from(value.base64, "base64");
    return isInner ? { sub_type: 0, buffer: { ...bytes }, position: bytes.length } : { ...value, base64: bytes.toString("base64") };
  }
  if (value.__type === "Pointer" && !value.objectId) throw new ServerError(111, "This is not a valid Pointer");
  if (Object.keys(value).some((key) => /[$.]/.test(key))) throw new ServerError(121, "invalid nested key");
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, normalized(inner, true)]));
}

function checkKeywords(value) {
  for (const [key, inner] of Object.entries(value !== null && typeof value === "object" ? value : {})) {
    if (/constructor|__proto__/.test(key)) throw new ServerError(105, "Prohibited keyword in request data");
    checkKeywords(inner);
  }
}

// The server tags these defaults of a definition, even if they are tagged already.
function withTaggedDefault(field) {
  const content = { Date: "iso", Bytes: "base64" }[field.type];
  if (!content || field.defaultValue === undefined) return field;
  if (typeof field.defaultValue !== "string") throw new Error(`a default of type ${field.type} would be tagged twice`);
  return { ...field, defaultValue: { __type: field.type, [content]: field.defaultValue } };
}

function applied(operation, present) {
  const isSame = (left) => (right) => JSON.stringify(left) === JSON.stringify(right);
  const [old, objects] = [present ?? [], normalized(operation.objects ?? [])];
  switch (operation.__op) {
    case "Increment": return (present ?? 0) + operation.amount;
    case "Add": return [...old, ...objects];
    case "AddUnique": return objects.reduce((all, next) => (all.some(isSame(next)) ? all : [...all, next]), old);
    case "Remove": return present?.filter((kept) => !objects.some((gone) => (gone.objectId ? gone.objectId === kept.objectId : isSame(gone)(kept))));
    default: return undefined;
  }
}

function checkDefinition({ className, fields, indexes }) {
  if (className === "User") throw new Error("the server would take User for _User");
  for (const name of [...(className in serverFields ? [] : [className]), ...Object.keys(fields)]) {
    if (serverFields[className]?.[name]) throw new Error(`the server has the field ${name} already`);
    if (!validName.test(name) || [...builtIn, "length", "className"].includes(name) || name in {}) {
      throw new Error(`the server refuses the name ${name}`);
    }
  }
  for (const [name, { type, defaultValue }] of Object.entries(fields)) {
    if (defaultValue !== undefined && typeOf(defaultValue) !== type) throw new Error(`bad default for ${name}`);
  }
  if (Object.values(fields).filter(({ type }) => type === "GeoPoint").length > 1) throw new Error("two GeoPoints");
  for (const key of Object.values(indexes).flatMap(Object.keys)) {
    if (!Object.hasOwn(fields, key.replace(/^_p_/, ""))) throw new Error(`cannot index ${key}`);
  }
}

class Database {
  // Lower than the server's default page.
  static maxLimit = 70;

  writes = 0;
  triggers = new Map();
  functions = new Map();
  #classes = new Map(Object.entries(serverFields).map(([name, fields]) => [name, { fields, permissions: open, rows: new Map() }]));
  #joins = new Map();
  #serial = 0;

  constructor(definitions) {
    for (const definition of definitions) {
      const fields = Object.fromEntries(Object.entries(definition.fields).map(([key, field]) => [key, withTaggedDefault(field)]));
      checkDefinition({ ...definition, fields });
      this.#classes.set(definition.className, {
        fields: { ...serverFields[definition.className], ...fields }, permissions: definition.classLevelPermissions, rows: new Map(),
      });
    }
  }

  checkPermission(className, operation, caller) {
    checkOperation(this.#class(className).permissions, className, operation, caller);
  }

  // Every row that meets the conditions and that the caller may do `operation` to.
  select(className, where, caller, operation = "find") {
    const { rows, permissions } = this.#class(className);
    const hidden = hiddenFields(permissions, caller).find((key) => key in where);
    if (hidden) throw new ServerError(119, `This user is not allowed to query ${hidden} on class ${className}`);
    return [...rows.values()].filter(
      (row) => this.#allows(className, row, operation, caller) && matches(this, className, row, where, caller));
  }

  fields(className) {
    return this.#class(className).fields;
  }

  // The ids in a Relation. They outlive the objects at both ends.
  related(className, id, key) {
    const name = JSON.stringify([className, id, key]);
    if (!this.#joins.has(name)) this.#joins.set(name, new Set());
    return this.#joins.get(name);
  }

  find(className, { where = {}, order = [], limit = 100, skip = 0, keys, include = [] }, caller, operation = "find") {
    let rows = this.select(className, where, caller, operation);
    limit = Math.min(limit, Database.maxLimit);
    if (where.$relatedTo && order.some((term) => term.endsWith("createdAt"))) {
      // The server pages the links, the dead ones too, and not their members.
      const { object, key } = where.$relatedTo;
      const links = [...this.related(object.className, object.objectId, key)];
      const page = (order.includes("-createdAt") ? links.reverse() : links).slice(skip, skip + limit);
      [rows, skip] = [rows.filter((row) => page.includes(row.objectId)), 0];
    }
    const [place, near] = Object.entries(where).find(([, condition]) => condition?.$nearSphere) ?? [];
    if (near) rows.sort((left, right) => distance(left[place], near.$nearSphere) - distance(right[place], near.$nearSphere));
    rows.sort((left, right) => {
      for (const term of order) {
        const [a, b] = [left, right].map((row) => row[term.replace(/^-/, "")]).map((value) => value?.iso ?? value);
        if (a !== b) return (a === undefined || a < b ? -1 : 1) * (term.startsWith("-") ? -1 : 1);
      }
      return 0;
    });
    const results = structuredClone(rows.slice(skip, skip + limit));
    for (const row of results) {
      for (const [key, { type, targetClass }] of Object.entries(this.fields(className))) {
        if (type === "Relation") row[key] = { __type: "Relation", className: targetClass };
        if (keys && !keys.includes(key)) delete row[key];
      }
      if (row.objectId !== caller.userID) for (const key of hiddenFields(this.#class(className).permissions, caller)) delete row[key];
      for (const path of include) this.#include(row, path.split("."), caller);
    }
    return { results, count: rows.length };
  }

  async save(className, id, body, caller) {
    const { fields, rows } = this.#class(className);
    const original = id && rows.get(id);
    if (id && !(original && this.#allows(className, original, "update", caller))) throw new ServerError(101, "Object not found.");
    checkKeywords(body);
    const now = new Date().toISOString();
    const row = { ...(original || { objectId: body.objectId ?? this.#newID(), createdAt: now }), updatedAt: now };
    for (const [key, value] of Object.entries(body)) {
      if (key !== "ACL" && (id || key !== "objectId")) this.#check(className, key, value);
      row[key] = value?.__op ? applied(value, row[key]) : normalized(value);
    }
    await this.triggers.get(`beforeSave ${className}`)?.(row, caller, original, Object.keys(body));
    for (const [key, { required, defaultValue }] of Object.entries(fields)) {
      if (!id && row[key] === null && defaultValue !== undefined) throw new ServerError(1, "Internal server error.");
      if (!id && row[key] === undefined && defaultValue !== undefined) row[key] = normalized(defaultValue);
      if (required && (!id || key in body) && [undefined, null, ""].includes(row[key])) {
        throw new ServerError(142, `${key} is required`);
      }
    }
    if (id && !rows.has(id)) throw new ServerError(101, "Object not found.");
    // Only the fields in the request are written, as others may have changed meanwhile.
    const stored = id ? Object.assign(rows.get(id), { updatedAt: now }) : row;
    for (const [key, value] of Object.entries(body)) {
      if (id && value?.__op) row[key] = applied(value, stored[key]);
      if (row[key] === undefined) delete stored[key];
      else stored[key] = row[key];
      const change = { AddRelation: "add", RemoveRelation: "delete" }[value?.__op];
      if (change) for (const { objectId } of value.objects) this.related(className, row.objectId, key)[change](objectId);
    }
    rows.set(row.objectId, stored);
    this.writes += 1;
    return id ? { updatedAt: now } : { objectId: row.objectId, createdAt: now };
  }

  // As on the real server, `beforeDelete` runs before the caller's right to delete is checked.
  async destroy(className, id, caller) {
    const { rows } = this.#class(className);
    const [row] = this.find(className, { where: { objectId: id } }, { master: true }).results;
    if (!row || !allowsRow({}, row, "get", caller)) throw new ServerError(101, "Object not found for delete.");
    await this.triggers.get(`beforeDelete ${className}`)?.(row, caller);
    if (!this.#allows(className, row, "delete", caller) || !rows.delete(id)) throw new ServerError(101, "Object not found.");
    this.writes += 1;
    await this.triggers.get(`afterDelete ${className}`)?.(row, caller);
    return {};
  }

  #class(className) {
    if (!this.#classes.has(className)) throw new ServerError(119, `non-existent class: ${className}`);
    return this.#classes.get(className);
  }

  #check(className, key, value) {
    if (key === "id" || !Object.hasOwn(this.fields(className), key)) throw new ServerError(119, `cannot add the field ${key}`);
    if (value === null || value.__op === "Delete") return;
    const { type, targetClass } = this.fields(className)[key];
    const pointers = type === "Pointer" ? [value] : type === "Relation" ? value.objects : [];
    if (typeOf(value) !== type || pointers.some((pointer) => pointer.className !== targetClass)) {
      throw new ServerError(111, `schema mismatch for ${className}.${key}`);
    }
  }

  #allows(className, row, operation, caller) {
    return allowsRow(this.#class(className).permissions, row, operation, caller);
  }

  #include(row, [key, ...rest], caller) {
    if (row[key]?.__type === "Pointer") {
      const { className, objectId } = row[key];
      this.checkPermission(className, "get", caller);
      const [target] = this.find(className, { where: { objectId } }, caller, "get").results;
      row[key] = target && { ...target, __type: "Object", className };
    }
    if (row[key] && rest.length) this.#include(row[key], rest, caller);
  }

  // Ids say nothing about the order in which objects were made.
  #newID() {
    this.#serial += 1;
    return (Math.imul(this.#serial, 0x9e3779b1) >>> 0).toString(36).padStart(10, "0");
  }
}

module.exports = { Database, ServerError };
