"use strict";

class ServerError extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

module.exports = { ServerError };
