name: bgn-f
extends: ../pairing/base.yaml
experimental: true
summary: BGN in prime-order groups (Freeman, Eurocrypt 2010), on mcl
limits:
  degree: 2
  plaintexts: integers
  message_bits: 40
settings:
  window:
    default: 8
    min: 1
    max: 16
    tune: [5, 8, 11]
    help: Bits in a digit of the fixed-base tables
  literal:
    default: false
    help: Compute the formulas as printed, with no fixed-base tables and no fused gates
  blind_gates:
    default: true
    help: Add a random encryption of zero in every sum and product, as the scheme is defined
