title: The five papers, at their own parameters and at 128 bits

parts: [hbf, ahmsst, cmnt, fsfag, adglr]

tables:
  - {name: conclusions, source: parts.conclusions}
  - {name: tally, source: parts.tally}
  - {name: verdicts, source: parts.verdicts, show: false}
