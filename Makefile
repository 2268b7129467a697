PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: install sample test lint benchmark

install: $(INSTALLED)

sample: $(INSTALLED)
	$(BIN)/snakemake --cores all --resources gpu=1 --configfile studies/sample.yaml --quiet rules host
	$(BIN)/propspan detect sample/ptc/dev-articles --model fast -o results/sample/detections.html
	@echo "The fast detector's report on the sample articles is results/sample/detections.html"
	@echo "The study's report is results/sample/report.html. See the runs with $(BIN)/mlflow ui"

test: $(INSTALLED)
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/snakemake --lint

benchmark: $(INSTALLED)
	$(BIN)/pip install --quiet --constraint envs/pins.txt --editable '.[benchmark]'
	$(BIN)/python -m benchmarks $(ONLY)

$(INSTALLED): pyproject.toml envs/pins.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint envs/pins.txt --editable '.[dev]'
	touch $@
