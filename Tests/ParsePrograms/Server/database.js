// Keeps objects in memory, and answers as Parse Server 7 on MongoDB does, for the requests that generated code makes.
// It knows no single users: a caller has the master key, is signed in, or is neither.
"use strict";
const { ServerError } = require("./server-error.js");
const { distance, matches } = require("./where.js");

const validName = /^[A-Za-z][A-Za-z0-9_]*$/;
const builtIn = ["objectId", "createdAt", "updatedAt", "ACL"];

function typeOf(value) {
  if (Array.isArray(value)) return "Array";
  if (typeof value !== "object") return { string: "String", number: "Number", boolean: "Boolean" }[typeof value];
  if (value.__op) return { Add: "Array", Remove: "Array", AddRelation: "Relation", RemoveRelation: "Relation" }[value.__op];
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

function checkDefinition({ className, fields, indexes }) {
  if (className === "User") throw new Error("the server would take User for _User");
  for (const name of [className, ...Object.keys(fields)]) {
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
  #classes = new Map();
  #joins = new Map();
  #serial = 0;

  constructor(definitions) {
    for (const definition of definitions) {
      const fields = Object.fromEntries(Object.entries(definition.fields).map(([key, field]) => [key, withTaggedDefault(field)]));
      checkDefinition({ ...definition, fields });
      this.#classes.set(definition.className, { fields, permissions: definition.classLevelPermissions, rows: new Map() });
    }
  }

  checkPermission(className, operation, { master, isSignedIn }) {
    const allowed = this.#class(className).permissions[operation] ?? {};
    if (master || allowed["*"] || (allowed.requiresAuthentication && isSignedIn)) return;
    if (allowed.requiresAuthentication) throw new ServerError(101, "Permission denied, user needs to be authenticated.");
    throw new ServerError(119, `Permission denied for action ${operation} on class ${className}.`);
  }

  // Every row that a caller may read and that meets the conditions, as a subquery finds them.
  select(className, where, caller) {
    return [...this.#class(className).rows.values()].filter(
      (row) => this.#allows(row, "read", caller) && matches(this, className, row, where, caller));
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

  find(className, { where = {}, order = [], limit = 100, skip = 0, keys, include = [] }, caller) {
    let rows = this.select(className, where, caller);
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
      for (const path of include) this.#include(row, path.split("."), caller);
    }
    return { results, count: rows.length };
  }

  async save(className, id, body, caller) {
    const { fields, rows } = this.#class(className);
    const original = id && rows.get(id);
    if (id && !(original && this.#allows(original, "write", caller))) throw new ServerError(101, "Object not found.");
    checkKeywords(body);
    const now = new Date().toISOString();
    const row = { ...(original || { objectId: body.objectId ?? this.#newID(), createdAt: now }), updatedAt: now };
    for (const [key, value] of Object.entries(body)) {
      if (key !== "ACL" && (id || key !== "objectId")) this.#check(className, key, value);
      if (value?.__op === "Delete") delete row[key];
      else if (value?.__op === "Add") row[key] = [...(row[key] || []), ...normalized(value.objects)];
      else if (value?.__op === "Remove") row[key] = row[key]?.filter((old) => !value.objects.some((gone) => gone.objectId === old.objectId));
      else if (!value?.__op) row[key] = normalized(value);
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
    const [row] = this.find(className, { where: { objectId: id } }, caller).results;
    if (!row) throw new ServerError(101, "Object not found for delete.");
    await this.triggers.get(`beforeDelete ${className}`)?.(row, caller);
    if (!this.#allows(row, "write", caller) || !rows.delete(id)) throw new ServerError(101, "Object not found.");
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

  #allows(row, right, caller) {
    return caller.master || !row.ACL || row.ACL["*"]?.[right] === true;
  }

  #include(row, [key, ...rest], caller) {
    if (row[key]?.__type === "Pointer") {
      const { className, objectId } = row[key];
      const [target] = this.find(className, { where: { objectId } }, caller).results;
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
