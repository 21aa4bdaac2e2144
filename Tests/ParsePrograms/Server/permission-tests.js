// node permission-tests.js PATH/Forum
//
// Runs the Cloud Code's checks of owners against a client that keeps no rules of its own.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { deploy } = require("./cloud-api.js");

const schema = process.argv[2];
const database = deploy([schema], { withCloudCode: true });
const master = { master: true };
const forbidden = { code: 119 };
const as = (user) => ({ userID: user.objectId });
const relation = (...objects) => ({ __op: "AddRelation", objects });

async function create(className, fields, caller = master) {
  const { objectId } = await database.save(className, undefined, fields, caller);
  return { __type: "Pointer", className, objectId };
}

const update = ({ className, objectId }, fields, user) => database.save(className, objectId, fields, as(user));
const destroy = ({ className, objectId }, user) => database.destroy(className, objectId, as(user));
const isStored = ({ className, objectId }) => database.select(className, { objectId }, master).length === 1;
const users = (count) => Promise.all(Array.from({ length: count }, () => create("_User", {})));

test("a new object is its creator's, unless a role says otherwise", async () => {
  const [ada, bo, deputy] = await users(3);
  await create("Post", { author: ada }, as(ada));
  await assert.rejects(create("Post", { author: ada }, as(bo)), forbidden);
  await assert.rejects(create("Letter", { recipient: ada }, as(bo)), forbidden);
  await assert.rejects(create("Post", { author: ada }, as(deputy)), forbidden);
  const deputies = await create("_Role", { name: "Deputy", users: relation(deputy) });
  await create("_Role", { name: "Moderator", roles: relation(deputies) });
  await create("Post", { author: ada }, as(deputy));
});

test("an owner changes only for one who keeps its rights", async () => {
  const [ada, bo] = await users(2);
  const wiki = await create("Wiki", { founder: ada }, as(ada));
  await update(wiki, { editors: [bo] }, ada);
  await update(wiki, { text: "Edited", founder: ada }, bo);
  await assert.rejects(update(wiki, { founder: bo }, bo), forbidden);
  await assert.rejects(update(wiki, { founder: bo }, ada), forbidden);
  await assert.rejects(update(wiki, { founder: { __op: "Delete" } }, ada), forbidden);
});

test("a cascade reaches only what was put under it by one who may delete that", async () => {
  const [ada, bo] = await users(2);
  const attachment = await create("Attachment", { uploader: ada }, as(ada));
  const post = await create("Post", { author: bo, attachment }, as(bo));
  await assert.rejects(destroy(post, bo), forbidden);
  await assert.rejects(destroy(bo, bo), forbidden);
  const wiki = await create("Wiki", { founder: ada, editors: [bo] }, as(ada));
  await assert.rejects(update(wiki, { post }, bo), forbidden);

  const remark = await create("Remark", { author: ada, post }, as(ada));
  await update(post, { attachment: { __op: "Delete" } }, bo);
  await destroy(bo, bo);
  assert.deepEqual([attachment, wiki, post, remark].map(isStored), [true, true, false, false]);
});

test("a LiveQuery event goes only to one who may read the object", async () => {
  const { afterLiveQueryEvent } = require(`${schema}.cloud.js`);
  const letter = (sender) => ({ className: "Letter", get: (key) => (key === "sender" ? { id: sender } : undefined) });
  async function isSent(request) {
    await afterLiveQueryEvent(request);
    return request.sendEvent !== false;
  }
  assert.equal(await isSent({ object: letter("ada"), user: { id: "ada" } }), true);
  assert.equal(await isSent({ object: letter("ada"), user: { id: "bo" } }), false);
  assert.equal(await isSent({ object: letter("ada") }), false);
  assert.equal(await isSent({ object: letter("ada"), original: letter("bo"), user: { id: "ada" } }), false);
});
