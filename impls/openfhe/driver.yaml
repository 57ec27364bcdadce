name: openfhe
family: rlwe
summary: OpenFHE, BFV and BGV, through its Python wheel
build:
  environment: ../../workflows/envs/openfhe.yaml
  sources: [../kit-python]
start: ["{env}/bin/python", -s, "{folder}/openfhe_driver.py"]
template: setup.py.jinja
limits:
  # BFV decrypts in doubles, and is wrong under a wider modulus.
  plaintext_bits: 48
  threads: true
ring:
  hybrid: true
  centred: true
  centred_plaintexts: false
  sizing: openfhe_sizing/__init__.py
settings:
  scheme: {choices: [bfv, bgv], default: bfv, help: The scheme}
  secret: {choices: [ternary], default: ternary, help: "The secret's distribution, OpenFHE's default"}
  stddev: {choices: [3.19], default: 3.19, help: "The error's standard deviation, OpenFHE's default"}
  calls: {choices: [tuned, ordinary], help: "Our adapter's schedule, the default; or the calls that a tutorial would make"}
