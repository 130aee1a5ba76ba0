// Why a request has no answer.

/** @typedef {"invalid" | "conflict" | "stale" | "missing" | "busy" | "failed" | "unreachable"} Kind */

export class Refusal extends Error {
  /**
   * @param {Kind} kind
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}
