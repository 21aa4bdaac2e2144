// Class-level permissions and ACLs. A caller has the master key, or may have a `userID` and `roles`.
"use strict";
const { ServerError } = require("./server-error.js");

const groupsOf = ({ userID, roles = [] }) => ["*", ...(userID ? [userID] : []), ...roles.map((name) => `role:${name}`)];
const isListed = (allowed, caller) => caller.master || groupsOf(caller).some((group) => allowed[group] === true);

// Throws if the operation is closed whatever the object. Under `pointerFields`, even a create gets past this.
function checkOperation(permissions, className, operation, caller) {
  const allowed = permissions[operation] ?? {};
  if (isListed(allowed, caller)) return;
  if (allowed.requiresAuthentication && !caller.userID) {
    throw new ServerError(101, "Permission denied, user needs to be authenticated.");
  }
  if (allowed.requiresAuthentication || allowed.pointerFields?.length) return;
  throw new ServerError(119, `Permission denied for action ${operation} on class ${className}.`);
}

// `pointerFields` narrows `requiresAuthentication` too.
function allowsRow(permissions, row, operation, caller) {
  if (caller.master) return true;
  const allowed = permissions[operation] ?? {};
  const isOwner = (key) => [row[key] ?? []].flat().some(({ objectId }) => objectId === caller.userID);
  if (!isListed(allowed, caller) && allowed.pointerFields && !allowed.pointerFields.some(isOwner)) return false;
  const right = ["update", "delete"].includes(operation) ? "write" : "read";
  return !row.ACL || groupsOf(caller).some((group) => row.ACL[group]?.[right] === true);
}

function hiddenFields(permissions, caller) {
  return caller.master ? [] : permissions.protectedFields?.["*"] ?? [];
}

module.exports = { checkOperation, allowsRow, hiddenFields };
