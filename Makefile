PYTHON ?= python3
BIN := .venv/bin
PIP_INSTALL := -m pip install --quiet --quiet --disable-pip-version-check --constraint constraints.txt
INSTALL := $(BIN)/python $(PIP_INSTALL) --editable
# RLlib pins an older Gymnasium, so the other trainers get an environment of their own.
TRAINERS := .venv/trainers

.PHONY: demo test test-trainers test-cluster test-installed benchmark benchmark-learning benchmark-race

# Trains for about a minute, in a new folder each time, then evaluates and narrates a bout.
demo: .venv/.installed
	@mkdir -p runs && run=$$(mktemp -d runs/demo-XXXXXX) && set -x && \
	$(BIN)/matclash train folkstyle --recipe demo --out $$run && \
	$(BIN)/matclash eval folkstyle $$run random --games 20000 && \
	$(BIN)/matclash eval folkstyle $$run heuristic --games 20000 --save-replay $$run/bout.yaml && \
	$(BIN)/matclash replay $$run/bout.yaml

test: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto --maxprocesses 4 -m 'not slow'

# Too slow for `make test`. A pass is noted in .ci/passed/: commit that, and CI need not repeat it.
test-trainers: $(TRAINERS)/.installed
	$(PYTHON) .ci/passed.py trainers $(TRAINERS)/bin/pytest -q tests/trainers \
		tests/agents/test_vector_env.py tests/agents/test_mask_keys.py

test-cluster: .venv/.installed-dev .venv/.installed-ray
	$(PYTHON) .ci/passed.py cluster $(BIN)/pytest -q tests/cluster

test-installed: .venv/.installed-dev
	$(PYTHON) .ci/passed.py installed $(BIN)/pytest -q tests/installed

benchmark: .venv/.installed-benchmarks
	$(BIN)/python benchmarks/speed.py

benchmark-learning benchmark-race: benchmark-%: $(TRAINERS)/.installed
	$(TRAINERS)/bin/python benchmarks/$*.py $(ARGS)

$(TRAINERS)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(TRAINERS)
	$(TRAINERS)/bin/python $(PIP_INSTALL) --editable ".[rllib,tianshou,torchrl]" pytest
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/.installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[$*]"
	touch $@
