rule build:
    """One variant of one driver, in the cache. A missing toolchain is a receipt, not an error."""
    output:
        plan.receipt,
    log:
        plan.work / "build-{name}.log",
    wildcard_constraints:
        name="[^/]+",
    localrule: True
    threads: WHOLE_MACHINE
    params:
        **told("build"),
    shell:
        STEP
