title: The delegation of P-256 by Aguilar-Melchor et al., at their dimension and at 128 bits

sweeps:
  - driver: {name: bgv, n: 1024}
    workload:
      - {name: p256, window: 8, depth: [2, 4, 6, 8, 10], length: 1024}
      - {name: p256, window: 16, depth: [2, 4, 6, 8], length: 1024}
      - {name: p256, window: 32, depth: [2, 4, 6], length: 1024}
    allow_below_target: true
  # The deeper rows take gigabytes and minutes each. adglr-full has the paper's choice among them.
  - driver: bgv
    workload: {name: p256, window: [8, 16, 32], depth: [2, 4]}

full: adglr-full
stored: ../../results/reference/adglr-full

measure: {processes: 1}
group_by: []  # One group, so that the client builds each table once.

tables:
  - {name: table-1, source: adglr.table-1}
  - {name: table-2, source: adglr.table-2}
  - {name: table-3, source: adglr.table-3}
  - {name: table-3-secure, source: adglr.table-3-secure}
  - {name: per-scalar, source: adglr.per-scalar}
  - {name: throughput, source: adglr.throughput}
  - {name: alternatives, source: adglr.alternatives}
  - {name: verdicts, source: adglr.verdicts, show: false}
  - {name: tally, source: adglr.tally}
  - {name: conclusions, source: adglr.conclusions}

figures:
  - name: time-traffic
    title: Time against traffic for one scalar. The number beside a point is its depth
    source: adglr.per-scalar
    x: traffic
    y: [evaluate, client]
    series: window
    panels: ring
    x_scale: log
    y_scale: log
