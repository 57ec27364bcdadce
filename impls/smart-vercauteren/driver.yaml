name: smart-vercauteren
family: custom
experimental: true
summary: Smart and Vercauteren (PKC 2010) with its recrypt, at toy size, on GMP
extends: ../kit-gmp/base.yaml
limits:
  plaintexts: [2]
  threads: true
settings:
  log_n: {default: 5, min: 2, max: 8, help: Log2 of the degree N. No value is secure}
operations: [recrypt]
parameter_sets:
  - name: toy
    log2_failure: 0  # No bound has been proved, so `choose` takes the worst.
    problems:
      - kind: unmodelled
        reason: >-
          there is no cost model here for finding the short generator of a principal ideal, or the
          sparse subset of the recrypt key; both are of toy size, so assume no security
