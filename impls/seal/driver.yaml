name: seal
family: rlwe
summary: Microsoft SEAL, BFV and BGV, through seal-python
build:
  python_modules: {seal: seal-python}
start: ["{python}", "{folder}/seal_driver.py"]
template: setup.py.jinja
ring: {sizing: sizing.py}
limits:
  plaintext_bits: 60
settings:
  scheme: {choices: [bfv, bgv], default: bfv, help: The scheme}
  secret: {choices: [ternary], default: ternary, help: "The secret's distribution, fixed in SEAL"}
  stddev: {choices: [3.2], default: 3.2, help: "The error's standard deviation, fixed in SEAL"}
  calls: {choices: [tuned, ordinary], help: "Our adapter's schedule, the default; or the calls that a tutorial would make"}
