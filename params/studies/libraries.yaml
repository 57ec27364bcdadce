title: The lattice libraries by depth and security

sweeps:
  # Full slots mod 65537.
  - driver: &integers
      - &usual {name: [seal, openfhe, lattigo], scheme: [bfv, bgv]}
      - &ours {name: bgv, scheme: bgv}
      - {name: nfllib, scheme: bfv}
    workload: {name: chain, depth: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], modulus: 65537}
  - driver: *integers
    workload: {name: chain, depth: [1, 2, 4, 7], modulus: 65537}
    security: [192, 256]
  # At 256 bits nfllib would need n = 65536, where 65537 gives no slots.
  - {driver: *integers, workload: &deepest "chain:depth=10,modulus=65537", security: 192}
  - {driver: [*usual, *ours], workload: *deepest, security: 256}
  # HElib's tables for n slots take 8 n^2 bytes, so it runs here only while n is 8192.
  - driver: {name: helib, scheme: bgv}
    workload: {name: chain, depth: [1, 3], modulus: 65537}

  # One bit, with t = 2.
  - driver:
      - {name: [seal, openfhe, lattigo], scheme: [bfv, bgv], t: 2}
      - {name: [bgv, helib], scheme: bgv, t: 2}
      - {name: nfllib, scheme: bfv, t: 2}
    workload: &bits {name: chain, depth: [1, 4, 10], modulus: 2, length: 1}
    security: [128, 192, 256]
  - driver: tfhe
    workload: *bits

  # Single operations, all in one ring.
  - driver:
      - {name: [seal, openfhe, lattigo], scheme: [bfv, bgv], n: 8192, log_q: 200}
      - {name: [bgv, helib], scheme: bgv, n: 8192, log_q: 200}
      - {name: nfllib, scheme: bfv, n: 8192, log_q: 200}
    workload: {name: ops, modulus: 65537}

measure: {processes: 3, seconds: 0.02}

expect_empty:
  - {driver: [helib, nfllib], status: unavailable}

tables:
  - {name: evaluate, source: libraries.evaluate}
  - {name: rings, source: libraries.rings}
  - {name: evaluate-bits, source: libraries.evaluate-bits}
  - {name: rings-bits, source: libraries.rings-bits, show: false}
  - name: slots
    title: Slots at t = 2, for depth 4 at 128 bits
    where: {modulus: 2, depth: 4, target: 128}
    rows: [driver, scheme]
    columns: [parameters, security, slots, evaluate, upload]
  - name: operations
    title: Single operations mod 65537, with n = 8192 and log q = 200 asked of every library
    where: {workload: ops}
    rows: [driver, scheme]
    columns:
      - parameters
      - security
      - slots
      - operations.add
      - operations.mul
      - operations.mul_plain
      - operations.rotate
  - name: costs
    title: Every chain of squarings
    where: {workload: chain}
    rows: [modulus, target, depth, driver, scheme]
    columns:
      [parameters, security, noise_bits, slots, setup, keygen, encrypt, evaluate, decrypt,
       evaluation_keys, upload, download, memory]
    show: false

figures:
  - name: depth
    title: A chain of squarings mod 65537, on one ciphertext
    where: {workload: chain, modulus: 65537}
    x: depth
    y: [evaluate, upload]
    series: [driver, scheme]
    panels: target
  - name: keys
    title: Evaluation keys for a chain of squarings mod 65537
    where: {workload: chain, modulus: 65537}
    x: depth
    y: evaluation_keys
    series: [driver, scheme]
    panels: target
  - name: bits
    title: A chain of squarings mod 2, on one ciphertext
    where: {workload: chain, modulus: 2}
    x: depth
    y: [evaluate, upload]
    series: [driver, scheme]
    panels: target
