/** A job's parameters, checked, with the defaults of the native driver. */

import { Refusal } from "../../kit-js/hegauge-kit.mjs";
import { demandOf } from "./demand.js";
import { CURVES } from "./mcl.js";

/** @import {Job, Output} from "../../kit-js/hegauge-kit.mjs" */

/** The manifest states the same limits. */
const MAX_MESSAGE_BITS = 40;
const MAX_TABLE_BITS = 28;

export class Settings {
  /** @type {Record<string, unknown>} Each parameter, as given or by default. */
  effective = {};
  #given;

  /** @param {Job} job */
  constructor({ params, circuit }) {
    if (circuit.modulus || circuit.slots !== 1) {
      throw new Refusal("unsupported", "this scheme has one integer a ciphertext; lay it out so");
    }
    this.#given = params;
    this.curve = this.#choice("curve", Object.keys(CURVES), "bls12-381");
    this.rerandomize = this.#choice("rerandomize", [true, false], false);
    this.sharedTable = this.#choice("shared_table", [true, false], true);
    this.window = this.#within("window", 1, 16, 10);
    this.demand = demandOf(circuit, this.rerandomize);

    const widest = Math.max(1, ...Object.values(this.demand).map((need) => need.searchBits));
    // A range of either sign is one bit wider than its magnitudes.
    if (widest > MAX_MESSAGE_BITS + 1 && !("message_bits" in params)) {
      const wayOut = `narrow the outputs to ${MAX_MESSAGE_BITS}, or set message_bits`;
      throw new Refusal("infeasible", `decryption would search ${widest} bits; ${wayOut}`);
    }
    const needed = Math.min(widest, MAX_MESSAGE_BITS);
    this.messageBits = this.#within("message_bits", 1, MAX_MESSAGE_BITS, needed);
    // One look-up while that takes a small table, then about the range's square root.
    const balanced = Math.min(this.messageBits, Math.max(12, (this.messageBits >> 1) + 1));
    this.tableBits = this.#within("table_bits", 0, MAX_TABLE_BITS, balanced);

    const known = Object.keys(this.effective);
    const unknown = Object.keys(params).find((name) => !known.includes(name));
    if (unknown !== undefined) {
      throw new Refusal("unsupported", `unknown parameter ${unknown}; use ${known.join(", ")}`);
    }
  }

  /**
   * @param {Output} output
   * @returns {[bigint, bigint]} The least and the greatest logarithm to search for.
   */
  range({ low, high }) {
    const greatest = (1n << BigInt(this.messageBits)) - 1n;
    return "message_bits" in this.#given ? [-greatest, greatest] : [low, high];
  }

  /**
   * @template T
   * @param {string} name
   * @param {T[]} choices
   * @param {T} byDefault
   * @returns {T}
   */
  #choice(name, choices, byDefault, wanted = `one of ${choices.join(", ")}`) {
    const value = this.#given[name] ?? byDefault;
    if (!choices.includes(value)) {
      throw new Refusal("infeasible", `parameter ${name} is ${value}; make it ${wanted}`);
    }
    return (this.effective[name] = value);
  }

  /** @type {(name: string, least: number, greatest: number, byDefault: number) => number} */
  #within(name, least, greatest, byDefault) {
    const choices = Array.from({ length: greatest - least + 1 }, (_, i) => least + i);
    return this.#choice(name, choices, byDefault, `an integer from ${least} to ${greatest}`);
  }
}
