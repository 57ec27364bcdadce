# Snakemake finds this through the link `profiles` beside the Snakefile.
cores: all
keep-going: true
rerun-incomplete: true
scheduler: greedy # Nearly every job takes the whole machine, so there is nothing to optimise.
