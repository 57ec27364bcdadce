# Which files these write depends on the study, so each study has rules of its own.
#   aggregate: records with today's security, their tidy CSV, the attacks' fits, and the tables
#   plot:      the figures
#   page:      report.html
#   verdict:   fails on a wrong or crashed cell, an unexplained difference, or if no cell is ok
# All but the page have a stamp for their first output.
for step in ("aggregate", "plot", "page", "verdict"):
    for name, job in plan.jobs[step].items():

        rule:
            name:
                f"{step}_{name}"
            input:
                job.inputs,
            output:
                job.outputs if step == "page" else [touch(job.outputs[0]), *job.outputs[1:]],
            log:
                f"results/{name}/work/{step}.log",
            localrule: True
            params:
                **told(step, name),
            shell:
                STEP


rule output:
    """All that a study writes. `hegauge run` asks for this, and gives the verdict itself."""
    input:
        [job.inputs for job in plan.jobs["verdict"].values()],
