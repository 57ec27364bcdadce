name: two-level-wasm
family: pairing
experimental: true
summary: The two-level scheme (Attrapadung et al., AsiaCCS 2018) in WebAssembly, on mcl-wasm
build:
  environment: ../../workflows/envs/node.yaml
  sources: [../kit-js]
  command: [sh, install.sh, "{build}"]
  env: {NODE_PATH: "{build}/node_modules"}
start:
  - node
  # V8 then optimises all the WebAssembly as it loads, and not during the first samples.
  - --no-liftoff
  - --no-wasm-lazy-compilation
  - --no-wasm-async-compilation
  - "{folder}/src/main.js"
limits:
  degree: 2
  plaintexts: integers
  message_bits: 40
settings:
  curve:
    choices: [bn254, bn-snark1, bls12-377, bls12-381]
    help: The pairing-friendly curve; mcl-wasm has no field wider than 384 bits
  window:
    default: 10
    min: 1
    max: 16
    tune: [6, 10]
    help: Bits in a digit of the fixed-base tables
  table_bits:
    min: 0
    max: 28
    tune: [10, 16]
    help: Log2 of the baby steps in a table of logarithms; by default from the outputs' ranges
  message_bits:
    min: 1
    max: 40
    help: Search logarithms below 2^message_bits in magnitude, instead of the outputs' ranges
  shared_table:
    default: true
    help: Build the tables of logarithms once in setup; if false, for each key in keygen
  rerandomize:
    default: false
    help: Rerandomise each output before its release
operations: [rerandomize]
