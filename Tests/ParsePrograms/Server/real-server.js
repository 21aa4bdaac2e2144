// Starts a real Parse Server on the loopback interface, with a database of its own.
//
// RELATA_PARSE_SERVER is a program that takes a JSON file of options, as `parse-server` does, with LiveQuery on its port, and RELATA_PARSE_MONGODB
// the URL of a MongoDB server, with no database name.
"use strict";
const { execFileSync, spawn } = require("node:child_process");
const fs = require("node:fs");
const net = require("node:net");
const os = require("node:os");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { Database } = require("./database.js");
const { subscribe } = require("./live-query.js");

async function freePort() {
  const server = net.createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

function databaseURL() {
  const url = new URL(process.env.RELATA_PARSE_MONGODB ?? "mongodb://127.0.0.1:27017");
  if (url.hostname !== "127.0.0.1") throw new Error("RELATA_PARSE_MONGODB must be on 127.0.0.1");
  url.pathname = `/relata_test_${Date.now()}_${process.pid}`;
  return url.href;
}

async function start(schemas, { withCloudCode }) {
  const [folder, port] = [fs.mkdtempSync(path.join(os.tmpdir(), "relata-parse-")), await freePort()];
  const origin = `http://127.0.0.1:${port}`;
  const [cloud, options] = ["cloud.js", "options.json"].map((name) => path.join(folder, name));
  const files = schemas.map((schema) => `${schema}.schema.json`);
  const registered = withCloudCode ? schemas : [];
  fs.writeFileSync(cloud, registered.map((schema) => `require(${JSON.stringify(`${schema}.cloud.js`)}).register();\n`).join(""));
  fs.writeFileSync(options, JSON.stringify({
    appId: "app", masterKey: "primary", host: "127.0.0.1", port, serverURL: `${origin}/parse`, databaseURI: databaseURL(),
    cloud, logsFolder: folder, silent: true, allowCustomObjectId: true, maxLimit: Database.maxLimit,
    idempotencyOptions: { paths: [".*"] }, liveQuery: { classNames: ["Post", "Letter"] },
    schema: withCloudCode ? { definitions: files.flatMap((file) => require(file).definitions) } : undefined,
  }));
  const server = spawn(process.env.RELATA_PARSE_SERVER, [options], { stdio: ["ignore", "ignore", "inherit"] });
  server.on("exit", (status) => { throw new Error(`the server has ended with ${status}`); });
  process.on("exit", () => {
    server.kill("SIGKILL");
    fs.rmSync(folder, { recursive: true });
  });
  for (let attempt = 0; !(await fetch(`${origin}/parse/health`).catch(() => null))?.ok; attempt += 1) {
    if (attempt > 600) throw new Error("the server has not started");
    await sleep(200);
  }
  if (!withCloudCode) {
    // As on a hosted server. The second run finds everything there.
    const script = path.join(__dirname, "../../../Scripts/apply-parse-schema.js");
    const env = { PARSE_URL: `${origin}/parse`, PARSE_APP_ID: "app", PARSE_PRIMARY_KEY: "primary" };
    for (let run = 0; run < 2; run += 1) execFileSync(process.execPath, [script, ...files], { env });
  }
  const handle = async ({ method, url, headers }, bytes) => {
    const passed = Object.entries(headers).filter(([name]) => name.startsWith("x-parse-") || name === "content-type");
    const response = await fetch(origin + url, { method, headers: passed, body: bytes.length ? bytes : undefined });
    const text = await response.text();
    const isJSON = response.headers.get("content-type")?.includes("json");
    return { status: response.status, answer: isJSON ? JSON.parse(text) : { code: 1, error: `${response.status}: ${text}` } };
  };
  return { handle, subscribe: (query, token) => subscribe(origin, query, token) };
}

module.exports = { start };
