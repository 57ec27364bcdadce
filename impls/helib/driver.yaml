name: helib
family: rlwe
summary: HElib's BGV, from a copy that you have installed
extends: ../kit-cpp/base.yaml
build:
  libraries:
    helib:
      files: ["lib*/libhelib.*", "lib/*-linux-gnu/libhelib.*"]
      title: HElib 2.2 or later
# HElib opens helib.log in the current folder as it loads.
start: [env, -C, "{build}", ./driver]
template: setup.cpp.jinja
limits:
  plaintext_bits: 59
ring:
  sizing: sizing.py
settings:
  scheme: {choices: [bgv], default: bgv, help: The scheme}
  stddev: {choices: [3.2], default: 3.2, help: "HElib's own; it multiplies this by the root of an odd m"}
  calls: {choices: [tuned, ordinary], help: "Our adapter's schedule, the default; or the calls that a tutorial would make"}
  c: {min: 1, max: 64, help: "Digits in key switching; by default the fewest, from 2, that are secure"}
