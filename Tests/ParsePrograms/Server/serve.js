// node serve.js plain|cloud PROGRAM SCHEMA...
//
// Serves the schemas on a free port of the loopback interface for as long as `PROGRAM URL MODE` runs. Requests go on to
// a fake, or to a real Parse Server if RELATA_PARSE_SERVER is set. The class `Meter` counts them, and can spoil one.
// On a real server, creating a `Watch` subscribes to its query, and finding one gives the events since.
"use strict";
const { spawn } = require("node:child_process");
const http = require("node:http");
const path = require("node:path");

const [mode, program, ...schemas] = process.argv.slice(2);
const backend = require(process.env.RELATA_PARSE_SERVER ? "./real-server.js" : "./fake-server.js");
const meter = { objectId: "meter", writes: 0, requests: 0, files: [] };
let timesOutNextWrite = false;

function count(request, bytes, answer) {
  meter.requests += 1;
  if (request.method === "GET" || answer.error) return;
  if (request.url.includes("/files/")) meter.files.push(bytes.toString());
  else meter.writes += Array.isArray(answer) ? answer.filter((item) => item.success).length : 1;
}

async function main() {
  const { handle, subscribe } = await backend.start(schemas, { withCloudCode: mode === "cloud" });
  const watches = [];
  const server = http.createServer(async (request, response) => {
    const bytes = Buffer.concat(await request.toArray());
    const reply = (status, answer) =>
      response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(answer));
    if (request.url.startsWith("/parse/classes/Meter")) {
      if (request.method === "GET") return reply(200, { results: [meter] });
      timesOutNextWrite = true;
      return reply(201, { objectId: meter.objectId, createdAt: new Date().toISOString() });
    }
    if (request.url.startsWith("/parse/classes/Watch")) {
      if (request.method === "GET") return reply(200, { results: watches });
      const { className, query } = JSON.parse(JSON.parse(bytes).subscription);
      const events = await subscribe({ className, where: query.where }, request.headers["x-parse-session-token"]);
      watches.push({ objectId: `${watches.length}`, events });
      return reply(201, { objectId: watches.at(-1).objectId, createdAt: new Date().toISOString() });
    }
    const { status, answer } = await handle(request, bytes);
    count(request, bytes, answer);
    if (request.method === "GET" || !timesOutNextWrite) return reply(status, answer);
    timesOutNextWrite = false;
    reply(504, {});
  });
  server.listen(0, "127.0.0.1", () => {
    const url = `http://127.0.0.1:${server.address().port}/parse`;
    // On Linux the SDK makes a folder for its cache wherever it runs.
    const child = spawn(program, [url, mode], { stdio: "inherit", timeout: 600_000, cwd: path.dirname(program) });
    child.on("exit", (status, signal) => {
      if (signal) console.error(`the program has ended with ${signal}`);
      process.exit(status ?? 1);
    });
    process.on("exit", () => child.kill());
  });
}

main();
