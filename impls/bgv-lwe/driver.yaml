name: bgv-lwe
family: lwe
experimental: true
summary: Leveled BGV on vectors (ITCS 2012), at toy size, on GMP
extends: ../kit-gmp/base.yaml
limits:
  plaintexts: [2]
  threads: true
settings:
  n: {default: 16, min: 2, max: 128, help: The dimension. No value is secure}
  log_q:
    min: 16
    max: 10000
    help: Bits in the largest modulus; by default enough for the circuit in the worst case
  digit_bits: {default: 16, min: 1, max: 32, help: Bits in a digit of key switching}
