# The jobs' environment under `--sdm conda`.
channels:
  - conda-forge
dependencies:
  - python=3.14
  - pip
  - pip:
      # Snakemake builds from a copy of this file in .snakemake/conda.
      - --constraint ../../envs/pins.txt
      - --editable ../..[pipeline]
