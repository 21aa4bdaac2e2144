#!/usr/bin/env node
// Applies a generated `.schema.json` through Parse Server's schema API, for a host that takes no server options.
//
//     PARSE_URL=… PARSE_APP_ID=… PARSE_PRIMARY_KEY=… node apply-parse-schema.js Books.schema.json
//
// It adds classes, fields and indexes, and sets permissions, defaults and `required`. It removes nothing.
"use strict";
const fs = require("node:fs");

const { PARSE_URL: url, PARSE_APP_ID: appID, PARSE_PRIMARY_KEY: primaryKey } = process.env;

async function request(method, path, body) {
  const response = await fetch(`${url.replace(/\/$/, "")}/${path}`, {
    method,
    headers: { "Content-Type": "application/json", "X-Parse-Application-Id": appID, "X-Parse-Master-Key": primaryKey },
    body: body && JSON.stringify(body),
    // Another host must not get the key.
    redirect: "error",
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`${method} ${path} was answered with ${response.status}: ${text}`);
  return JSON.parse(text);
}

// Definitions have these two defaults bare, and the API wants them tagged.
function tagged(field) {
  const content = { Date: "iso", Bytes: "base64" }[field.type];
  if (!content || field.defaultValue === undefined) return field;
  return { ...field, defaultValue: { __type: field.type, [content]: field.defaultValue } };
}

function checkTypes({ className, fields }, present) {
  const describe = ({ type, targetClass }) => (targetClass ? `${type}<${targetClass}>` : type);
  for (const [name, field] of Object.entries(fields)) {
    const stored = present && Object.hasOwn(present.fields, name) ? present.fields[name] : field;
    if (describe(stored) === describe(field)) continue;
    throw new Error(`${className}.${name} is a ${describe(stored)} on the server, and a ${describe(field)} in the file`);
  }
}

// The file alone says who may do what, but a field that the server protects stays protected.
function merged(permissions, present = {}) {
  const protectedFields = { ...present.protectedFields };
  for (const [callers, fields] of Object.entries(permissions.protectedFields ?? {})) {
    protectedFields[callers] = [...new Set([...(protectedFields[callers] ?? []), ...fields])];
  }
  return { ...permissions, protectedFields };
}

async function apply({ className, fields, indexes, classLevelPermissions }, present) {
  const missingIndexes = Object.entries(indexes).filter(([name]) => !Object.hasOwn(present?.indexes ?? {}, name));
  await request(present ? "PUT" : "POST", `schemas/${className}`, {
    fields: Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, tagged(field)])),
    indexes: Object.fromEntries(missingIndexes),
    classLevelPermissions: merged(classLevelPermissions, present?.classLevelPermissions),
  });
  console.log(`${present ? "updated" : "created"} ${className}`);
}

async function main(files) {
  if (!url || !appID || !primaryKey || !files.length) {
    throw new Error("set PARSE_URL, PARSE_APP_ID and PARSE_PRIMARY_KEY, and name a .schema.json file");
  }
  const definitions = files.flatMap((file) => {
    const { definitions } = JSON.parse(fs.readFileSync(file, "utf8"));
    if (!Array.isArray(definitions)) throw new Error(`${file} has no definitions`);
    return definitions;
  });
  const present = new Map((await request("GET", "schemas")).results.map((schema) => [schema.className, schema]));
  for (const definition of definitions) checkTypes(definition, present.get(definition.className));
  for (const definition of definitions) await apply(definition, present.get(definition.className));
}

main(process.argv.slice(2)).catch((error) => {
  console.error(`error: ${error.message}${error.cause ? ` (${error.cause.message})` : ""}`);
  process.exit(1);
});
