// The REST API of Parse Server 7 with idempotency on, as far as generated code uses it.
"use strict";
const { deploy } = require("./cloud-api.js");
const { ServerError } = require("./database.js");
const { Users } = require("./users.js");

function failure(error) {
  if (!(error instanceof ServerError)) throw error;
  return { code: error.code, error: error.message };
}

function start(schemas, options) {
  const database = deploy(schemas, options);
  const users = new Users(database);
  const requestIDs = new Set();
  let fileCount = 0;

  async function route(method, url, body, caller) {
    const [, , area, ...rest] = url.pathname.split("/").map(decodeURIComponent);
    const [name, id] = { users: ["_User", ...rest], roles: ["_Role", ...rest] }[area] ?? rest;
    if (area === "batch") {
      if (body.requests.length > 50) throw new ServerError(107, "too many commands in a batch");
      return Promise.all(
        body.requests.map((item) =>
          route(item.method, new URL(item.path, url), item.body, caller).then(
            (success) => ({ success }), (error) => ({ error: failure(error) }))));
    }
    if (area === "files") {
      if (!caller.userID && !caller.master) throw new ServerError(130, "File upload by public is disabled.");
      const stored = `${(fileCount += 1)}_${name}`;
      return { name: stored, url: `${url.origin}/parse/files/app/${stored}` };
    }
    if (area === "login") return users.logIn(body);
    if (area === "logout") return users.logOut(caller.token);
    if (area === "functions") {
      if (!database.functions.has(name)) throw new ServerError(141, `Invalid function: "${name}"`);
      return { result: await database.functions.get(name)() };
    }
    if (method === "GET") return read(name, id === "me" ? caller.userID : id, url, caller);
    database.checkPermission(name, { POST: "create", PUT: "update", DELETE: "delete" }[method], caller);
    if (method === "DELETE") return database.destroy(name, id, caller);
    return name === "_User" ? users.save(id, body, caller) : database.save(name, id, body, caller);
  }

  async function read(className, id, url, caller) {
    const query = Object.fromEntries([...url.searchParams].map(([key, value]) => [key, JSON.parse(value)]));
    if (id) query.where = { objectId: id };
    const isByID = typeof query.where?.objectId === "string" && Object.keys(query.where).length === 1;
    const operation = query.count ? "count" : isByID ? "get" : "find";
    await database.triggers.get(`beforeFind ${className}`)?.(query, caller);
    database.checkPermission(className, operation, caller);
    const found = database.find(className, query, caller, operation);
    if (id && !found.count) throw new ServerError(101, "Object not found.");
    return id ? found.results[0] : found;
  }

  async function answer({ method, url: path, headers }, bytes) {
    const url = new URL(path, `http://${headers.host}`);
    const requestID = headers["x-parse-request-id"];
    // The items of a batch are routed without its headers.
    if (requestID && url.pathname.includes("/classes/")) {
      if (requestIDs.has(requestID)) throw new ServerError(159, "Duplicate request");
      requestIDs.add(requestID);
    }
    return route(method, url, bytes.length && !path.includes("/files/") ? JSON.parse(bytes) : bytes, {
      master: headers["x-parse-master-key"] === "primary",
      token: headers["x-parse-session-token"],
      ...users.caller(path.endsWith("/login") ? undefined : headers["x-parse-session-token"]),
      context: JSON.parse(headers["x-parse-cloud-context"] ?? "{}"),
    });
  }

  async function handle(request, bytes) {
    const result = await answer(request, bytes).catch(failure);
    return { status: result.error ? 400 : 200, answer: result };
  }
  return { handle };
}

module.exports = { start };
