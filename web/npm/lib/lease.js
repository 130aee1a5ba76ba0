// A sign that a job is still wanted, which a busy worker can read without waiting for a message.
//
// Shared memory serves where there is any. Browsers grant it only to pages with headers that static
// hosts cannot send, so there the sign is the address of a blob, which loads until it is revoked.

/** @typedef {Int32Array | string} Lease */

/** @returns {Lease} */
export function grant() {
  if (typeof SharedArrayBuffer === "undefined") return URL.createObjectURL(new Blob());
  return new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
}

/** @param {Lease} lease */
export function revoke(lease) {
  if (typeof lease === "string") URL.revokeObjectURL(lease);
  else Atomics.store(lease, 0, 1);
}

/**
 * Also false on a page that forbids loading blobs.
 * @param {Lease} lease
 */
export function holds(lease) {
  if (typeof lease !== "string") return Atomics.load(lease, 0) === 0;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", lease, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}
