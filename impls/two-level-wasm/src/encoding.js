/**
 * Bytes for keys and ciphertexts: mcl's compressed points, and GT as twelve field elements.
 *
 * A reader accepts only the canonical encoding of an element of order r.
 */

import { DIMENSIONS, GROUPS, SPACES, part, spaceOf } from "./ciphertext.js";

/** @import {Ciphertext} from "./ciphertext.js" */
/** @import {Element, Group} from "./mcl.js" */

export const ENCODING = "compressed points";

export class Unreadable extends Error {
  /**
   * @param {string} what
   * @param {string} fault
   */
  constructor(what, fault) {
    super(`cannot read ${what}: ${fault}`);
    this.fault = fault;
  }
}

/** @param {Element[]} elements Or scalars. */
export function writeAll(elements) {
  return Buffer.concat(elements.map((x) => x.serialize()));
}

/** @param {Ciphertext} c A finished one. */
export function write(c) {
  return writeAll(part(c, spaceOf(c)));
}

/**
 * @param {Uint8Array} bytes Their number tells the space.
 * @returns {Ciphertext}
 */
export function read(bytes) {
  for (const space of SPACES) {
    const [group, length] = [GROUPS[space], DIMENSIONS[space]];
    const size = group.zero().serialize().length;
    if (bytes.length !== length * size) continue;
    const pieces = Array.from({ length }, (_, i) => bytes.subarray(i * size, (i + 1) * size));
    return { [space]: pieces.map((piece) => readElement(group, piece)) };
  }
  throw new Unreadable("a ciphertext", `no level has ${bytes.length} bytes`);
}

/**
 * @param {Group} group
 * @param {Uint8Array} bytes
 */
function readElement(group, bytes) {
  const [x, what] = [group.zero(), `an element of ${group.name}`];
  try {
    x.deserialize(bytes);
  } catch {
    throw new Unreadable(what, "it is not on the curve, or not in the field");
  }
  if (!group.contains(x)) throw new Unreadable(what, "its order is not r");
  if (Buffer.compare(x.serialize(), bytes)) throw new Unreadable(what, "it is not canonical");
  return x;
}
