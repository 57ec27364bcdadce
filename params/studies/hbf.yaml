title: The tables of Herbert, Biswas and Fontaine, at their parameters and at 128 bits

sweeps:
  # Tables 4, 6, 7, 9 and 10. The paper's curve is bn256.
  - driver: {name: bgn-f-cf, curve: bn256, literal: [false, true]}
    workload: &pairing [levels, {name: uppercase, length: 4}]
    security: 100
  - driver: {name: bgn-f-cf, literal: [false, true]}
    workload: *pairing

  # Table 7's tuned products of level 3, whose time depends on a random bit.
  - {driver: {name: bgn-f-cf, curve: bn256}, workload: &batch "levels:degree=3,length=16", security: 100}
  - {driver: bgn-f-cf, workload: *batch}

  # Table 11.
  - driver: {name: bgn-f-cf, curve: bn256}
    workload: &functions
      - {name: gate, op: [is-one, refresh, not, xor, xnor, and, or], length: 2}
      - {name: mux, ways: [2, 4], length: 2}
      - {name: adder-top-bit, bits: [3, 4], length: 2}
      - {name: equality, bits: 4, length: 2}
    security: 100
  - driver: bgn-f-cf
    workload: *functions

  # Tables 8, 9 and 10: one bit a ciphertext, at appendix B's parameters and at 128 bits.
  - driver: {name: seal, n: 2048, log_q: 74, t: 2, batching: false}
    workload: &lattice [ops, {name: uppercase, length: 4}]
    security: 100
    allow_below_target: true
  - driver: {name: seal, t: 2, batching: false}
    workload: *lattice
  - driver: {name: nfllib, n: 2048, log_q: 74, t: 2, batching: false}
    workload: *lattice
    security: 100
    allow_below_target: true
  - driver: {name: nfllib, t: 2, batching: false}
    workload: *lattice
  # The same with every slot in use. FV-NFLlib has no rotations, which `ops` then needs.
  - driver: {name: seal, batching: true}
    workload: [ops, &text {name: uppercase, length: 8192}]
  - {driver: {name: nfllib, batching: true}, workload: *text}

measure: {seconds: 0.03}
group_by: []  # One group, so that every point is interleaved with every other.

expect_empty:
  - {driver: nfllib, status: unavailable}

tables:
  - {name: table-4, source: hbf.table-4}
  - {name: table-6, source: hbf.table-6}
  - {name: table-7, source: hbf.table-7}
  - {name: table-8, source: hbf.table-8}
  - {name: table-9, source: hbf.table-9}
  - {name: table-10, source: hbf.table-10}
  - {name: table-11, source: hbf.table-11}
  - {name: verdicts, source: hbf.verdicts, show: false}
  - {name: tally, source: hbf.tally}
  - {name: conclusions, source: hbf.conclusions}

figures:
  - name: speed-up
    title: BGN-F-CF, tuned against the formulas as printed
    source: hbf.table-7
    x: operation
    y: speed_up
    series: curve
    y_scale: log
  - name: upper-casing
    title: Time a character for the upper-casing test
    source: hbf.table-10
    x: driver
    y: [enc, eval, dec]
    series: setting
