PYTHON ?= python3
BIN := .venv/bin
PIP_INSTALL := -m pip install --quiet --quiet --no-compile --disable-pip-version-check --constraint constraints.txt
INSTALL := $(BIN)/python $(PIP_INSTALL) --editable
# RLlib pins an older Gymnasium, so the other trainers get an environment of their own.
TRAINERS := .venv/trainers
LOWEST := .venv/lowest
PYTEST := $(BIN)/pytest -q -n auto --maxprocesses 4

.PHONY: demo lint test test-all test-slow test-wheel test-installed test-trainers test-cluster test-lowest
.PHONY: benchmark benchmark-learning benchmark-race

# Trains for about a minute, in a new folder each time, then evaluates and narrates a bout.
demo: .venv/.installed
	@mkdir -p runs && run=$$(mktemp -d runs/demo-XXXXXX) && set -x && \
	$(BIN)/matclash train folkstyle --recipe demo --out $$run && \
	$(BIN)/matclash eval folkstyle $$run random --games 20000 && \
	$(BIN)/matclash eval folkstyle $$run heuristic --games 20000 --save-replay $$run/bout.yaml && \
	$(BIN)/matclash replay $$run/bout.yaml

test: lint
	$(PYTEST) -m "not slow"

lint: .venv/.installed-dev app/node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm --prefix app run --silent check

test-all: test test-slow test-installed test-trainers test-cluster test-lowest

test-slow: .venv/.installed-dev
	$(PYTEST) -m slow

test-wheel: .venv/.installed-dev
	$(BIN)/pytest -q tests/installed -m "not slow"

test-installed: .venv/.installed-dev
	$(BIN)/pytest -q tests/installed

test-trainers: $(TRAINERS)/.installed
	$(TRAINERS)/bin/pytest -q tests/trainers tests/agents/test_vector_env.py tests/agents/test_mask_keys.py

test-cluster: .venv/.installed-dev .venv/.installed-ray
	$(BIN)/pytest -q tests/cluster

# The tests of `make test`, on the oldest release of each library that pyproject.toml allows.
test-lowest: $(LOWEST)/.installed
	$(LOWEST)/bin/pytest -q -n auto --maxprocesses 4 -m "not slow" $(ARGS)

benchmark: .venv/.installed-benchmarks
	$(BIN)/python benchmarks/speed.py

benchmark-race: .venv/.installed
	$(BIN)/python benchmarks/race.py $(ARGS)

benchmark-learning: $(TRAINERS)/.installed
	$(TRAINERS)/bin/python benchmarks/learning.py $(ARGS)

$(TRAINERS)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(TRAINERS)
	$(TRAINERS)/bin/python $(PIP_INSTALL) --editable ".[rllib,tianshou,torchrl]" pytest
	touch $@

$(LOWEST)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv --clear $(LOWEST)
	$(PYTHON) .ci/lowest_versions.py > $(LOWEST)/lowest.txt
	$(LOWEST)/bin/python $(PIP_INSTALL) --constraint $(LOWEST)/lowest.txt --editable ".[test]"
	touch $@

app/node_modules/.installed: app/package-lock.json
	npm --prefix app ci --no-audit --no-fund --loglevel=error
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/.installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[$*]"
	touch $@
