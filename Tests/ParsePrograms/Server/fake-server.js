// The REST API of Parse Server 7 with idempotency on, as far as generated code uses it.
"use strict";
const { deploy } = require("./cloud-api.js");
const { ServerError } = require("./database.js");

function failure(error) {
  if (!(error instanceof ServerError)) throw error;
  return { code: error.code, error: error.message };
}

function start(schemas, options) {
  const database = deploy(schemas, options);
  const requestIDs = new Set();
  let fileCount = 0;

  async function route(method, url, body, caller) {
    const [, , area, name, id] = url.pathname.split("/").map(decodeURIComponent);
    if (area === "batch") {
      if (body.requests.length > 50) throw new ServerError(107, "too many commands in a batch");
      return Promise.all(
        body.requests.map((item) =>
          route(item.method, new URL(item.path, url), item.body, caller).then(
            (success) => ({ success }), (error) => ({ error: failure(error) }))));
    }
    if (area === "files") {
      if (!caller.isSignedIn && !caller.master) throw new ServerError(130, "File upload by public is disabled.");
      const stored = `${(fileCount += 1)}_${name}`;
      return { name: stored, url: `${url.origin}/parse/files/app/${stored}` };
    }
    if (area === "users" || area === "login") return { objectId: "user", createdAt: new Date().toISOString(), sessionToken: "r:token" };
    if (area === "logout") return {};
    const operation = { GET: id ? "get" : "find", POST: "create", PUT: "update", DELETE: "delete" }[method];
    database.checkPermission(name, operation, caller);
    if (method === "DELETE") return database.destroy(name, id, caller);
    if (method !== "GET") return database.save(name, id, body, caller);
    const query = Object.fromEntries([...url.searchParams].map(([key, value]) => [key, JSON.parse(value)]));
    if (id) return database.find(name, { where: { objectId: id } }, caller).results[0];
    return database.find(name, query, caller);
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
      isSignedIn: headers["x-parse-session-token"] === "r:token",
      context: JSON.parse(headers["x-parse-cloud-context"] ?? "{}"),
    });
  }

  return async (request, bytes) => {
    const result = await answer(request, bytes).catch(failure);
    return { status: result.error ? 400 : 200, answer: result };
  };
}

module.exports = { start };
