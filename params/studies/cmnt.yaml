title: FHE over the integers, with the sets of Coron, Mandal, Naccache and Tibouchi

sweeps:
  # Table 1. The study cmnt-large has the fourth set.
  - driver:
      - {name: dghv, preset: [toy, small, medium], layout: paper}
      - {name: dghv, preset: [toy, small]}
    workload: ops
    allow_below_target: true
  # Only the size of these keys is shown.
  - driver: {name: dghv, preset: [toy, small, medium], key_form: linear}
    workload: {name: chain, depth: 0, modulus: 2, length: 1}
    threads: 2
    allow_below_target: true
  # Derived sets, on both sides of the depth at which Recrypt makes the keys smaller.
  - driver: dghv
    workload: {name: chain, depth: [1, 3, 20], modulus: 2, length: 1}
    security: 40
  - driver: dghv
    workload: {name: chain, depth: 20, modulus: 2, length: 1}
    security: 128

full: cmnt-large
stored: ../../results/reference/cmnt-large

measure: {processes: 1}

expect_empty:
  - {target: 128, depth: 20, status: out_of_memory}

tables:
  - {name: parameters, source: cmnt.parameters}
  - {name: table-1, source: cmnt.table-1}
  - {name: key-sizes, source: cmnt.key-sizes}
  - name: derived
    title: Sets derived for a target and a chain of squarings (one without Theta never recrypts)
    where: {depth: [1, 3, 20]}
    rows: [target, depth]
    columns:
      - security
      - params.rho
      - params.eta
      - params.gamma
      - params.Theta
      - public_key
      - evaluation_keys
      - keygen
      - evaluate
      - memory
  - {name: extrapolated, source: cmnt.extrapolated}
  - {name: verdicts, source: cmnt.verdicts, show: false}
  - {name: tally, source: cmnt.tally}
  - {name: conclusions, source: cmnt.conclusions}

figures:
  - name: table-1
    title: Table 1, as published and as measured
    source: cmnt.table-1
    x: set
    y: [keygen, encrypt, recrypt]
    series: figures
