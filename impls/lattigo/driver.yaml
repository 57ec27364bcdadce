name: lattigo
family: rlwe
summary: Lattigo, BFV and BGV
build:
  environment: ../../workflows/envs/go.yaml
  sources: [../kit-go]
  command: [go, build, -trimpath, -buildvcs=false, -o, "{scratch}/lattigo", .]
  artifacts: ["{scratch}/lattigo"]
  env: {CGO_ENABLED: "0", GOTOOLCHAIN: local, GOWORK: "off"}
start: ["{build}/lattigo"]
template: setup.go.jinja
limits:
  plaintext_bits: 59
ring:
  hybrid: true
  centred: true
  centred_digits: true
  centred_plaintexts: false
  sizing: sizing.py
settings:
  scheme: {choices: [bfv, bgv], default: bfv, help: The scheme}
  secret: {choices: [ternary], default: ternary, help: "The secret's distribution, Lattigo's default"}
  stddev: {choices: [3.2], default: 3.2, help: "The error's standard deviation, Lattigo's default"}
  calls: {choices: [tuned, ordinary], help: "Our adapter's schedule, the default; or the calls that a tutorial would make"}
