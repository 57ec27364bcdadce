rule crosscheck:
    """Our claims before SageMath, whose environment is made in the cache on first use."""
    output:
        "results/{study}/work/crosscheck/{name}.json",
    log:
        "results/{study}/work/crosscheck/{name}.log",
    wildcard_constraints:
        study="[^/]+",
        name="[^/]+",
    localrule: True
    params:
        **told("crosscheck"),
    shell:
        STEP
