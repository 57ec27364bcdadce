name: bgn-f-cf
extends: ../pairing/base.yaml
experimental: true
summary: Freeman's BGN raised to degree 4 by Catalano-Fiore (Herbert, Biswas and Fontaine), on mcl
limits:
  degree: 4
  plaintexts: [2]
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
