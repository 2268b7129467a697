#!/usr/bin/env bash
# Builds envs/propspan.yaml and runs the sample study in it. Needs `make install`, and conda on PATH.
set -euo pipefail
project=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cd "$work"
cp -r "$project"/{Snakefile,config.yaml,pyproject.toml,README.md,rules,studies,profiles,envs,sample,src} .
find src -name __pycache__ -prune -exec rm -r {} +
unset PYTHONDONTWRITEBYTECODE
"$project/.venv/bin/snakemake" --sdm conda --cores all --configfile studies/sample.yaml "$@"

# Python caches what it imports, so this shows that the jobs ran the copy installed by conda.
ls src/propspan/workflow/__pycache__/code.*.pyc results/sample/tables/overview.md
echo "The sample study ran in the conda environment."
