# snakemake --config study=quick      (a shipped name, or a YAML file)
import sys

# Snakemake puts this folder first on the module path. In a checkout, a user's files are here too.
sys.path[:] = [folder for folder in sys.path if folder != str(workflow.current_basedir)]

from hegauge.studies.workflow import planned

plan = planned(config, workflow.is_main_process)

# Snakemake scales a job down to the cores that it has, so such a job always runs alone.
WHOLE_MACHINE = 1024
STEP = (
    "printf %s {params.orders:q} | "
    "{params.python:q} -P -m hegauge.studies.steps {params.step} {log:q}"
)


def told(step, name=None):
    """The params of a job, which is found by its name or else by its wildcards."""
    return {
        "python": lambda _: plan.python,
        "step": step,
        "orders": lambda wildcards: plan.job(step, name or wildcards).orders,
    }


def asked(step):
    """The resources of a job on a cluster. Each new attempt has twice the time."""

    def needs(wildcards):
        return plan.job(step, wildcards).needs

    return {
        "mem_mb": lambda wildcards: needs(wildcards).megabytes,
        "runtime": lambda wildcards, attempt: needs(wildcards).minutes * 2**attempt // 2,
        "cpus_per_task": lambda wildcards: needs(wildcards).cores,
    }


include: "workflows/build.smk"
include: "workflows/measure.smk"
include: "workflows/attack.smk"
include: "workflows/crosscheck.smk"
include: "workflows/report.smk"


rule all:
    default_target: True
    input:
        plan.outputs("verdict"),
