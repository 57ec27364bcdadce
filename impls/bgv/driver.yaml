name: bgv
family: rlwe
experimental: true
summary: Our own leveled BGV, for plaintext moduli of up to 1024 bits
build:
  requires: [cargo]
  sources: [../Cargo.toml, ../Cargo.lock, ../kit-rust]
  command: [cargo, build, --release, --locked, --package, "{name}", --target-dir, "{scratch}"]
  artifacts: ["{scratch}/release/{name}"]
  variants:
    avx2: {when: {avx512: false}, arguments: [--no-default-features]}
start: ["{build}/{name}"]
limits:
  plaintext_bits: 1024
  threads: true
# Primes of up to 50 bits suit IFMA in the transform, and doubles in the other loops.
ring:
  prime_bits: 50
  hybrid: true
  levels: true
  centred: true
  centred_digits: true
  half_slots: true
  sizing: sizing.py
settings:
  scheme: {choices: [bgv], default: bgv, help: The scheme}
  secret: {choices: [ternary], default: ternary, help: "The secret's distribution"}
  stddev: {choices: [3.2], default: 3.2, help: "The error's standard deviation"}
  cache:
    default: true
    help: Keep a ciphertext's rescaled versions while it lives
  parallel:
    choices: [both, gates, key-switching]
    default: both
    help: "Where further threads work: on independent gates, inside an operation, or both"
  avx512:
    default: true
    help: Use AVX-512 where the processor has it; turn it off to time the path of one that has not
