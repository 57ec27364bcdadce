rule attack:
    """One attack at several sizes. Measurements go to the store, which is no rule's output."""
    output:
        "results/{study}/work/attack/{name}.json",
    log:
        "results/{study}/work/attack/{name}.log",
    wildcard_constraints:
        study="[^/]+",
        name="[^/]+",
    threads: WHOLE_MACHINE
    resources:
        **asked("attack"),
    params:
        **told("attack"),
    shell:
        STEP
