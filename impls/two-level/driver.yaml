name: two-level
extends: ../pairing/base.yaml
experimental: true
summary: Lifted ElGamal in both source groups (Attrapadung et al., AsiaCCS 2018), on mcl
limits:
  degree: 2
  plaintexts: integers
  message_bits: 40
settings:
  window:
    default: 10
    min: 1
    max: 16
    tune: [6, 10, 13]
    help: Bits in a digit of the fixed-base tables
  shared_table:
    default: true
    help: Build the tables of logarithms once in setup; if false, for each key in keygen
