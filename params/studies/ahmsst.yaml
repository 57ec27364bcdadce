title: The two-level scheme of Attrapadung et al. against Freeman's, in WebAssembly, and its peers

sweeps:
  # The target 100 gives bn254, the default curve of the authors' library. 125 gives bls12-381,
  # which is as far as WebAssembly goes.
  - driver:
      - two-level
      - mcl-she
      - {name: bgn-f, blind_gates: [true, false]}
      - {name: bgn-f, literal: true}
    workload: &levels {name: levels, degree: 2}
    security: [100, 125, 128]
  - driver: [two-level-wasm, bgn]
    workload: *levels
    security: [100, 128]
  - driver: {name: two-level-wasm, curve: bls12-381}
    workload: *levels
    security: 125

measure: {seconds: 0.03}
group_by: []  # One group, so that every point is interleaved with every other.

expect_empty:
  - {driver: two-level-wasm, target: 128, status: infeasible}

tables:
  - {name: table-1-speed, source: ahmsst.table-1-speed}
  - {name: table-1-size, source: ahmsst.table-1-size}
  - {name: webassembly, source: ahmsst.webassembly}
  - name: peers-time
    title: Time by operation (C is level 1 in G1, T is level 1 in G2, and C*T is level 2)
    rows: [target, driver, settings]
    columns:
      - security
      - setup
      - keygen
      - operations.encrypt C
      - operations.encrypt T
      - operations.C*T
      - operations.2+2
      - operations.decrypt C
      - operations.decrypt C*T
    compare: operations.C*T
  - name: peers-size
    title: Sizes and memory (C is level 1 in G1, T is level 1 in G2, and C*T is level 2)
    rows: [target, driver, settings]
    columns:
      - parameters
      - public_key
      - secret_key
      - bytes.input C
      - bytes.input T
      - bytes.output C*T
      - memory
      - idle_memory
  - {name: verdicts, source: ahmsst.verdicts, show: false}
  - {name: tally, source: ahmsst.tally}
  - {name: conclusions, source: ahmsst.conclusions}

figures:
  - name: peers
    title: Encryption in G1, a product, and its decryption, at equal security
    where: {target: [100, 128]}
    x: target
    y: [operations.encrypt C, operations.C*T, operations.decrypt C*T]
