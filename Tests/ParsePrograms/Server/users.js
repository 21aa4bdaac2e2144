// Sign-up, sessions and roles, on top of a Database.
"use strict";
const { ServerError } = require("./server-error.js");

const master = { master: true };

class Users {
  #database;
  #passwords = new Map();
  #sessions = new Map();
  #serial = 0;

  constructor(database) {
    this.#database = database;
  }

  // Who has that session, and in which roles.
  caller(token) {
    if (!token) return {};
    const userID = this.#sessions.get(token);
    if (!this.#find({ objectId: userID ?? null })) throw new ServerError(209, "Invalid session token");
    const roles = new Set();
    const holding = (key, className, objectId) =>
      this.#database.select("_Role", { [key]: { $in: [{ __type: "Pointer", className, objectId }] } }, master);
    for (const role of holding("users", "_User", userID)) roles.add(role);
    for (const { objectId } of roles) for (const role of holding("roles", "_Role", objectId)) roles.add(role);
    return { userID, roles: [...roles].map(({ name }) => name) };
  }

  async save(id, { password, ...fields }, caller) {
    if (id && !caller.userID && !caller.master) throw new ServerError(206, `Cannot modify user ${id}.`);
    for (const [key, code] of [["username", 202], ["email", 203]]) {
      const other = typeof fields[key] === "string" && this.#find({ [key]: fields[key] });
      if (other && other.objectId !== id) throw new ServerError(code, `Account already exists for this ${key}.`);
    }
    if (password?.__op) throw new ServerError(1, "Internal server error.");
    const result = await this.#database.save("_User", id, fields, caller);
    const objectId = id ?? result.objectId;
    // With no ACL of its own, a new user is private.
    const row = this.#find({ objectId });
    row.ACL = { ...row.ACL, [objectId]: { read: true, write: true } };
    if (password !== undefined) this.#passwords.set(objectId, password);
    if (id && password === undefined) return result;
    for (const [token, userID] of this.#sessions) if (userID === objectId) this.#sessions.delete(token);
    return { ...result, sessionToken: this.#begin(objectId) };
  }

  logIn({ username, password }) {
    const user = this.#find({ username });
    if (!user || this.#passwords.get(user.objectId) !== password) throw new ServerError(101, "Invalid username/password.");
    return { ...user, sessionToken: this.#begin(user.objectId) };
  }

  logOut(token) {
    this.#sessions.delete(token);
    return {};
  }

  #find(where) {
    return this.#database.select("_User", where, master)[0];
  }

  #begin(userID) {
    const token = `r:${(this.#serial += 1)}`;
    this.#sessions.set(token, userID);
    return token;
  }
}

module.exports = { Users };
