/**
 * The driver protocol for JavaScript: implement `Driver` and `Scheme`, then call `serve`.
 *
 * Node's own modules only. Every plaintext value is a BigInt.
 */

import { createCipheriv, createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { json } from "node:stream/consumers";

const PROTOCOL = 1;

/**
 * @typedef {{name: string, values: bigint[], low: bigint, high: bigint, group?: "g1" | "g2"}} Input
 * @typedef {{name: string, wire: number, low: bigint, high: bigint}} Output
 * @typedef {{op: string, a: number, b?: number, values?: bigint[], order?: number[],
 *   steps?: number, name?: string}} Gate
 * @typedef {{modulus: bigint | null, slots: number, inputs: Input[], gates: Gate[],
 *   outputs: Output[], operations?: {name: string, first: number, end: number}[]}} Circuit
 * @typedef {{seconds: number, max_samples: number}} Timing
 * @typedef {{params: Record<string, any>, seed: number | string, threads: number, timing: Timing,
 *   circuit: Circuit}} Job
 */

/**
 * A scheme with ciphertexts of type C. A plaintext is a list of `slots` values; the public operand
 * of a gate may also be one value, which stands for itself in every slot.
 *
 * @template C
 * @typedef {object} Scheme
 * @property {string} encoding How keys and ciphertexts are serialised.
 * @property {() => Record<string, unknown>} effectiveParams Read back from the library.
 * @property {() => void} keygen Makes and keeps all the keys that the job needs.
 * @property {(m: bigint[], input: Input) => C} encrypt
 * @property {(terms: C[]) => C} sum
 * @property {(a: C) => C} neg
 * @property {(a: C, m: bigint[]) => C} addPlain
 * @property {(a: C, m: bigint[]) => C} mulPlain
 * @property {(a: C, b: C) => C} [mul] A scheme of degree 1 leaves this out.
 * @property {(a: C, steps: number) => C} [rotate]
 * @property {(a: C) => C} [swapRows]
 * @property {(a: C, name: string) => C} [extra] One of the manifest's `operations`.
 * @property {(a: C) => C} finish Does any work that was put off. Work stays pending only on a
 *   ciphertext that is read once, by `sum`, `neg`, `addPlain` or `mulPlain`.
 * @property {(a: C) => C} release Makes a finished output ready to send.
 * @property {(a: C, output: Output) => bigint[]} decrypt
 * @property {(a: C) => Uint8Array} write
 * @property {(bytes: Uint8Array) => C} read Inputs and outputs pass through bytes, untimed.
 * @property {() => Record<string, Uint8Array>} writeKeys By kind: public_key, secret_key, ...
 */

/**
 * @template C
 * @typedef {object} Driver
 * @property {string} library
 * @property {string} version
 * @property {(job: Job) => Promise<Scheme<C>>} setup The phase `setup`.
 */

/** Throw it when the job cannot be done. The reason should name the way out. */
export class Refusal extends Error {
  /**
   * @param {"unsupported" | "infeasible" | "unavailable" | "out_of_memory"} status
   * @param {string} reason
   */
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

/** A cryptographic generator: the key stream of ChaCha20, under a hash of the seed. */
export class Rng {
  #cipher;

  /** @param {number | string} seed */
  constructor(seed) {
    const key = createHash("sha256").update(String(seed)).digest();
    this.#cipher = createCipheriv("chacha20", key, Buffer.alloc(16));
  }

  /** @param {number} length */
  bytes(length) {
    return this.#cipher.update(Buffer.alloc(length));
  }

  /** @param {bigint} bound The result is uniform in [0, bound), to within 2^-128. */
  below(bound) {
    const length = Math.ceil(bound.toString(16).length / 2) + 16;
    return BigInt(`0x${this.bytes(length).toString("hex")}`) % bound;
  }
}

/**
 * Answers the job on standard input.
 * @template C
 * @param {Driver<C>} driver
 */
export async function serve(driver) {
  console.log = console.error;
  process.stdout.write(JSON.stringify(await answer(driver, await json(process.stdin))));
}

/**
 * @template C
 * @param {Driver<C>} driver
 * @param {any} job As parsed from JSON.
 * @returns {Promise<any>} A result or a refusal, ready for JSON.
 */
export async function answer(driver, job) {
  try {
    if (job.protocol !== PROTOCOL) {
      throw new Refusal("unsupported", `this driver speaks protocol ${PROTOCOL}; update its kit`);
    }
    const result = job.task === "describe" ? describe(driver) : await run(driver, parse(job));
    return { protocol: PROTOCOL, status: "ok", ...result };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { protocol: PROTOCOL, status: error.status, reason: error.message };
  }
}

/** @param {{library: string, version: string}} driver */
function describe({ library, version }) {
  const maps = existsSync("/proc/self/maps") ? readFileSync("/proc/self/maps", "utf8") : "";
  const code = [...maps.matchAll(/^\S+ ..x. [^/\n]*(\/.*)$/gm)].map(([, path]) => path);
  const packages = Object.keys(createRequire(import.meta.url).cache);
  const files = new Set([process.execPath, import.meta.filename, ...code, ...packages]);
  const flags = [`Node ${process.versions.node}, V8 ${process.versions.v8}`, ...process.execArgv];
  const present = [...files].filter((path) => existsSync(path)).sort();
  return { library, version, debug: false, flags: flags.join(" "), files: present };
}

/** @returns {Job} The job, with the circuit's integers as BigInts. */
function parse(/** @type {any} */ job) {
  const circuit = job.circuit;
  circuit.modulus &&= BigInt(circuit.modulus);
  for (const entry of [...circuit.inputs, ...circuit.gates, ...circuit.outputs]) {
    entry.values &&= entry.values.map(BigInt);
    if ("low" in entry) [entry.low, entry.high] = [BigInt(entry.low), BigInt(entry.high)];
  }
  return job;
}

/**
 * @template C
 * @param {Driver<C>} driver
 * @param {Job} job
 */
async function run(driver, job) {
  const { circuit, timing } = job;
  const start = performance.now();
  const scheme = await driver.setup(job);
  const setup = [(performance.now() - start) / 1000];

  /** @type {(input: Input) => C[]} */
  const encrypt = (input) => plaintexts(circuit, input.values).map((m) => scheme.encrypt(m, input));
  /** @type {(output: Output, i: number) => bigint[]} */
  const decrypt = (output, i) => outputs[i].flatMap((c) => scheme.decrypt(c, output));

  const [, keygen] = repeat(timing, () => scheme.keygen());
  const [inputs, encrypting] = repeat(timing, () => circuit.inputs.map(encrypt));
  const upload = inputs.map((wire) => transmit(scheme, wire));
  const wires = circuit.outputs.map((output) => output.wire);
  const walk = plan(scheme, circuit, 0, circuit.gates.length, wires);
  const [outputs, evaluate] = repeat(timing, () =>
    walk(inputs).map((wire) => wire.map((c) => scheme.release(c))),
  );
  const download = outputs.map((wire) => transmit(scheme, wire));
  const [values, decrypting] = repeat(timing, () => circuit.outputs.map(decrypt));

  /** @type {[string, () => unknown][]} */
  const operations = [];
  if (circuit.operations?.length) {
    const every = [...Array(inputs.length + circuit.gates.length).keys()];
    const finished = plan(scheme, circuit, 0, circuit.gates.length, every)(inputs);
    for (const { name, first, end } of circuit.operations) {
      const span = plan(scheme, circuit, first, end, [inputs.length + end - 1]);
      operations.push([name, () => span(finished)]);
    }
    circuit.inputs.forEach((x) => operations.push([`encrypt ${x.name}`, () => encrypt(x)]));
    circuit.outputs.forEach((y, i) => operations.push([`decrypt ${y.name}`, () => decrypt(y, i)]));
  }

  /** @type {(entries: {name: string}[], items: unknown[]) => Record<string, unknown>} */
  const named = (entries, items) => Object.fromEntries(entries.map((e, i) => [e.name, items[i]]));
  /** @type {(x: bigint) => number | string} */
  const portable = (x) => (Number.isSafeInteger(Number(x)) ? Number(x) : String(x));
  const keys = Object.entries(scheme.writeKeys()).map(([kind, bytes]) => [kind, bytes.length]);
  return {
    params: scheme.effectiveParams(),
    outputs: named(circuit.outputs, values.map((list) => list.map(portable))),
    seconds: { setup, keygen, encrypt: encrypting, evaluate, decrypt: decrypting },
    operations: Object.fromEntries(operations.map(([name, f]) => [name, repeat(timing, f)[1]])),
    bytes: {
      encoding: scheme.encoding,
      keys: Object.fromEntries(keys),
      inputs: named(circuit.inputs, upload),
      outputs: named(circuit.outputs, download),
    },
  };
}

/**
 * @template T
 * @param {Timing} timing
 * @param {() => T} work
 * @returns {[T, number[]]} The last result, and the seconds that each run took.
 */
function repeat(timing, work) {
  const samples = [];
  for (let spent = 0; ; ) {
    const start = performance.now();
    const result = work();
    const seconds = (performance.now() - start) / 1000;
    samples.push(seconds);
    spent += seconds;
    if (spent >= timing.seconds || samples.length >= timing.max_samples) return [result, samples];
  }
}

/**
 * Replaces each ciphertext by what the other party reads from its bytes, and counts those.
 * @template C
 * @param {Scheme<C>} scheme
 * @param {C[]} wire
 */
function transmit(scheme, wire) {
  let total = 0;
  wire.forEach((c, i) => {
    const bytes = scheme.write(c);
    wire[i] = scheme.read(bytes);
    total += bytes.length;
  });
  return total;
}

/**
 * Plans the gates `first` to `end` - 1. The walk drops each wire after its last use.
 * @template C
 * @param {Scheme<C>} scheme
 * @param {Circuit} circuit
 * @param {number} first
 * @param {number} end
 * @param {number[]} kept
 * @returns {(earlier: C[][]) => C[][]} From the earlier wires to the `kept` ones, finished.
 */
function plan(scheme, circuit, first, end, kept) {
  const [gates, base] = [circuit.gates.slice(first, end), circuit.inputs.length + first];
  /** @type {(number | "kept")[][]} */
  const readers = Array.from({ length: base + gates.length }, () => []);
  const operands = gates.map(({ a, b }) => (b === undefined || b === null ? [a] : [a, b]));
  operands.forEach((wires, j) => wires.forEach((wire) => readers[wire].push(j)));
  kept.forEach((wire) => readers[wire].push("kept"));
  const linear = ["add", "sub", "neg", "sum", "add_plain", "mul_plain"];
  const defers = gates.map((_, j) => {
    const [reader, ...others] = readers[base + j];
    return typeof reader === "number" && !others.length && linear.includes(gates[reader].op);
  });
  return (earlier) => {
    /** @type {C[][]} */
    const own = [];
    const wire = (/** @type {number} */ w) => (w < base ? earlier[w] : own[w - base]);
    gates.forEach((gate, j) => {
      const result = apply(scheme, circuit, gate, operands[j].map(wire));
      own.push(defers[j] ? result : result.map((c) => scheme.finish(c)));
      for (const w of operands[j]) if (w >= base && readers[w].at(-1) === j) own[w - base] = [];
    });
    return kept.map(wire);
  };
}

/**
 * @template C
 * @param {Scheme<C>} scheme
 * @param {Circuit} circuit
 * @param {Gate} gate
 * @param {C[][]} operands
 * @returns {C[]}
 */
function apply(scheme, circuit, { op, values = [], order = [], steps = 0, name = "" }, operands) {
  const plains = plaintexts(circuit, values);
  const length = Math.max(plains.length, ...operands.map((wire) => wire.length));
  // A ciphertext that is repeated is finished first, or its pending work would be repeated too.
  const [a, b] = operands.map((wire) =>
    wire.length === length ? wire : Array(length).fill(scheme.finish(wire[0])),
  );
  const { mul, rotate, swapRows, extra } = scheme;
  if (op === "add") return a.map((c, i) => scheme.sum([c, b[i]]));
  if (op === "sub") return a.map((c, i) => scheme.sum([c, scheme.neg(b[i])]));
  if (op === "mul" && mul) return a.map((c, i) => mul.call(scheme, c, b[i]));
  if (op === "neg") return a.map((c) => scheme.neg(c));
  if (op === "add_plain") return a.map((c, i) => scheme.addPlain(c, plains[i % plains.length]));
  if (op === "mul_plain") return a.map((c, i) => scheme.mulPlain(c, plains[i % plains.length]));
  if (op === "sum") return [scheme.sum(a)];
  if (op === "gather") return order.map((i) => a[i]);
  if (op === "rotate" && rotate) return a.map((c) => rotate.call(scheme, c, steps));
  if (op === "swap_rows" && swapRows) return a.map((c) => swapRows.call(scheme, c));
  if (op === "extra" && extra) return a.map((c) => extra.call(scheme, c, name));
  throw new Refusal("unsupported", `this scheme has no gate ${op}; leave it out`);
}

/** @type {(circuit: Circuit, values: bigint[]) => bigint[][]} */
const plaintexts = ({ slots }, values) =>
  Array.from({ length: Math.ceil(values.length / slots) }, (_, i) =>
    values.slice(i * slots, (i + 1) * slots),
  );
