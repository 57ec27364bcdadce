title: The programs of Fau et al., as in the paper and with better circuits

sweeps:
  # Every library, with the paper's circuits and with ours.
  - driver: &libraries [bgv, seal, openfhe, lattigo, helib, nfllib, tfhe]
    workload: {name: &programs [sum, threshold, discriminant], bits: 4, style: [paper, size, depth]}

  # Table II, and the cache.
  - driver: [bgv, {name: bgv, cache: false}]
    workload: &table-2 {name: *programs, bits: 4, style: paper}
    security: &levels [40, 80, 128]
  - driver: {name: bgv, parallel: [key-switching, gates, both]}
    workload: *table-2
    security: *levels
    threads: 2

  # The Rust kit's threads.
  - driver: [bgv, tfhe]
    workload: {name: sort, count: 4, bits: 4, style: depth}
    threads: [1, 2, 4]

  # The paper's other two schemes.
  - driver: &toys [bgv-lwe, smart-vercauteren]
    workload: {name: *programs, bits: 4, style: [paper, size]}
    allow_below_target: true

# One evaluation a process, so that no input outlives its last use and adds to the memory.
measure: {processes: 3, seconds: 0}
group_by: []  # One group, since styles and targets are compared too.

expect_empty:
  - {driver: [helib, nfllib], status: unavailable}

tables:
  - {name: table-1, source: fsfag.table-1}
  - {name: table-1-secure, source: fsfag.table-1-secure}
  - {name: table-2, source: fsfag.table-2}
  - {name: cache, source: fsfag.cache}
  - {name: libraries, source: fsfag.libraries}
  - name: costs
    title: Parameters, times and sizes under each library, at 128 bits on one thread
    where: {driver: *libraries, workload: *programs, target: 128, threads: 1}
    rows: [workload, driver]
    columns: [parameters, security, keygen, encrypt, evaluate, decrypt, evaluation_keys, upload, memory]
    show: false
  - name: threads
    title: Sorting four 4-bit integers in the style depth, by threads
    where: {workload: sort}
    rows: [driver, threads]
    columns: [security, encrypt, evaluate, memory]
  - {name: speed-up, source: threads.speed-up, where: {workload: sort}}
  - name: toys
    title: Vectorial BGV and Smart-Vercauteren, at sizes that protect nothing
    where: {driver: *toys}
    rows: [driver, workload]
    columns: [parameters, security, keygen, encrypt, evaluate, evaluation_keys, upload]
  - {name: verdicts, source: fsfag.verdicts, show: false}
  - {name: tally, source: fsfag.tally}
  - {name: conclusions, source: fsfag.conclusions}

figures:
  - name: libraries
    source: fsfag.libraries
    x: driver
    y: [paper, size, depth]
    overlay: Evaluate
    panels: program
  - name: threads
    title: Sorting four 4-bit integers in the style depth, by threads
    where: {workload: sort}
    x: threads
    y: [evaluate, memory]
    series: driver
