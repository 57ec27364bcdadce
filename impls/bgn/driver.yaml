name: bgn
family: composite
experimental: true
summary: Boneh, Goh and Nissim (TCC 2005) on a supersingular curve of composite order, on GMP
extends: ../kit-gmp/base.yaml
build:
  sources: [../Cargo.toml, ../Cargo.lock, ../kit-rust, ../kit-gmp, ../pairing/group]
limits:
  degree: 2
  plaintexts: integers
  message_bits: 40
  threads: true
settings:
  order_bits:
    min: 256
    max: 4096
    help: Bits in the order n = q1 q2; by default the fewest that reach the security target
  window:
    default: 5
    min: 1
    max: 12
    tune: [3, 5, 8]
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
  blind_gates:
    default: true
    help: Add a random encryption of zero in every sum and product, as the scheme is defined
  rerandomize:
    default: false
    help: Rerandomise each output before its release
operations: [rerandomize]
