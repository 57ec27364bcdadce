name: dghv
family: integer
experimental: true
summary: FHE over the integers, with the short keys of Coron, Mandal, Naccache and Tibouchi, on GMP
extends: ../kit-gmp/base.yaml
limits:
  plaintexts: [2]
  threads: true
settings:
  key_form:
    choices: [quadratic, linear]
    default: quadratic
    help: Publish 2 beta integers and encrypt with their products, or publish all beta^2
  layout:
    choices: [safe, paper]
    default: safe
    help: Give each box of the secret key its own selectors, or share them, which leaks the key
operations: [expand, recrypt]
