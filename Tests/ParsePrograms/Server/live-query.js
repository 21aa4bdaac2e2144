// Subscribes to a real server's LiveQuery, as the SDK does where it can: it has no LiveQuery on Linux.
"use strict";
const crypto = require("node:crypto");
const { EventEmitter, once } = require("node:events");
const http = require("node:http");

// A masked text frame whose mask is all zeros, with a 16-bit length.
function frame(message) {
  const text = Buffer.from(JSON.stringify(message).padEnd(126));
  return Buffer.concat([Buffer.from([0x81, 0xfe, text.length >> 8, text.length & 0xff, 0, 0, 0, 0]), text]);
}

function readFrames(socket, receive) {
  let pending = Buffer.alloc(0);
  socket.on("data", (bytes) => {
    pending = Buffer.concat([pending, bytes]);
    while (pending.length >= 2 && pending.length >= (pending[1] === 126 ? 4 : 2)) {
      const [start, length] = pending[1] === 126 ? [4, pending.readUInt16BE(2)] : [2, pending[1]];
      if (pending.length < start + length) return;
      if (pending[0] === 0x81) receive(JSON.parse(pending.subarray(start, start + length)));
      pending = pending.subarray(start + length);
    }
  });
}

// Returns a list that grows with each event.
async function subscribe(origin, query, sessionToken) {
  const headers = {
    Connection: "Upgrade", Upgrade: "websocket", "Sec-WebSocket-Version": 13,
    "Sec-WebSocket-Key": crypto.randomBytes(16).toString("base64"),
  };
  const [, socket] = await once(http.get(`${origin}/parse`, { headers }), "upgrade");
  const [replies, events] = [new EventEmitter(), []];
  readFrames(socket, (message) => (message.object ? events.push(message) : replies.emit(message.op, message)));
  socket.write(frame({ op: "connect", applicationId: "app", sessionToken }));
  await once(replies, "connected");
  socket.write(frame({ op: "subscribe", requestId: 1, query, sessionToken }));
  await once(replies, "subscribed");
  replies.on("error", () => {});
  return events;
}

module.exports = { subscribe };
