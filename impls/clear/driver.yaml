name: clear
family: clear
experimental: true
summary: No encryption; the cost of the computation itself
build:
  requires: [cargo]
  sources: [../Cargo.toml, ../Cargo.lock, ../kit-rust]
  command: [cargo, build, --release, --locked, --package, "{name}", --target-dir, "{scratch}"]
  artifacts: ["{scratch}/release/{name}"]
start: ["{build}/{name}"]
limits:
  plaintexts: any
  threads: true
settings: {}
operations: []
