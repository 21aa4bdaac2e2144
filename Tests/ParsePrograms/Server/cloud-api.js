// The part of the global `Parse` that generated Cloud Code uses, on top of a Database.
"use strict";
const { Database, ServerError } = require("./database.js");

const callerOf = (options) => ({ master: options?.useMasterKey === true, context: options?.context });

function makeAPI(database) {
  const encode = (value) =>
    value instanceof CloudObject ? { __type: "Pointer", className: value.className, objectId: value.id }
    : value instanceof Date ? { __type: "Date", iso: value.toISOString() }
    : value;
  const decode = (value) =>
    Array.isArray(value) ? value.map(decode)
    : value?.__type === "Pointer" ? new CloudObject(value.className, { objectId: value.objectId })
    : value?.__type === "Date" ? new Date(value.iso)
    : value;

  class CloudObject {
    #row;
    #dirty;
    #operations = {};

    constructor(className, row, dirty = []) {
      this.className = className;
      this.id = row.objectId;
      this.#row = row;
      this.#dirty = dirty;
    }

    get(key) { return decode(this.#row[key]); }
    dirty(key) { return this.#dirty.includes(key); }
    dirtyKeys() { return this.#dirty; }
    unset(key) { this.#operations[key] = { __op: "Delete" }; }
    removeAll(key, items) { this.#operations[key] = { __op: "Remove", objects: items.map(encode) }; }
    save(_, options) { return database.save(this.className, this.id, this.#operations, callerOf(options)); }
    destroy(options) { return database.destroy(this.className, this.id, callerOf(options)); }
  }

  class Query {
    #className;
    #query = { where: {} };

    constructor(className) { this.#className = className; }

    static fromJSON(className, { where, order, limit }) {
      const query = new Query(className);
      query.#query = { where, order: order.split(","), limit };
      return query;
    }

    equalTo(key, value) { this.#query.where[key] = encode(value); }
    notEqualTo(key, value) { this.#query.where[key] = { $ne: encode(value) }; }
    async first(options) { return (await this.find(options))[0]; }

    async find(options) {
      const { results } = database.find(this.#className, this.#query, callerOf(options));
      return results.map((row) => new CloudObject(this.#className, row));
    }
  }

  // A second trigger on a class replaces the first.
  const trigger = (kind) => (className, handler) =>
    database.triggers.set(`${kind} ${className}`, (row, { master, context, userID }, original, dirty) =>
      handler({
        object: new CloudObject(className, row, dirty),
        original: original && new CloudObject(className, original),
        user: userID && new CloudObject("_User", { objectId: userID }),
        master: master === true,
        context: { ...context },
      }));

  return {
    Query,
    Error: Object.assign(ServerError, { OBJECT_NOT_FOUND: 101, OPERATION_FORBIDDEN: 119, DUPLICATE_VALUE: 137, VALIDATION_ERROR: 142 }),
    Cloud: {
      ...Object.fromEntries(["beforeSave", "beforeDelete", "afterDelete", "afterLiveQueryEvent"].map((kind) => [kind, trigger(kind)])),
      beforeFind: (className, handler) =>
        database.triggers.set(`beforeFind ${className}`, (query, { master, userID }) =>
          handler({ query: { className, toJSON: () => query }, master, user: userID && new CloudObject("_User", { objectId: userID }) })),
      define: (name, handler) => database.functions.set(name, handler),
    },
  };
}

// A database with the classes of generated schemas, each given as the path of its files without their endings.
function deploy(schemas, { withCloudCode }) {
  const database = new Database(schemas.flatMap((schema) => require(`${schema}.schema.json`).definitions));
  globalThis.Parse = makeAPI(database);
  if (withCloudCode) for (const schema of schemas) require(`${schema}.cloud.js`).register();
  return database;
}

module.exports = { deploy };
