# `STUDY=cpu dvc repro` runs the study of studies/cpu.yaml, and takes a snapshot of it.
# Each study has pointers of its own, data/<study>.dvc and models/<study>.dvc, and declares its
# metrics in results/<study>/dvc.yaml, so that studies never conflict. See docs/workflow.md.
stages:
  study:
    cmd:
      - snakemake --cores all --resources gpu=1 --configfile "studies/\${STUDY:-cpu}.yaml"
      - dvc add "data/\${STUDY:-cpu}" "models/\${STUDY:-cpu}"
    always_changed: true
