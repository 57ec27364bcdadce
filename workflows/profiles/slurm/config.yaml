# hegauge run STUDY --profile slurm. Each job's memory, time and cores are predicted by its rule.
executor: slurm
jobs: 16
keep-going: true
rerun-incomplete: true
scheduler: greedy
retries: 2 # A job that ran out of time goes on from the store, with twice as much.
latency-wait: 60
default-resources:
  slurm_extra: "'--exclusive'" # No other job may share a node that is timing.
  nodes: 1
