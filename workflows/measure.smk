rule measure:
    """One comparison group. Samples go to the store, which is no rule's output."""
    input:
        lambda wildcards: plan.job("measure", wildcards).inputs,
    output:
        "results/{study}/work/measure/{name}.json",
    log:
        "results/{study}/work/measure/{name}.log",
    wildcard_constraints:
        study="[^/]+",
        name="[^/]+",
    threads: WHOLE_MACHINE
    resources:
        **asked("measure"),
    params:
        **told("measure"),
    shell:
        STEP
