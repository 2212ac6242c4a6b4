PYTHON ?= python3
BIN := .venv/bin
PORT ?= 8000
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

# Tests start the twin many times, which without bytecode takes far longer.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow lint models

run: .venv/installed
	$(BIN)/twin serve --demo --port $(PORT)

test: .venv/installed-dev
	$(PYTEST) $(ARGS)

test-slow: .venv/installed-dev
	$(PYTEST) -m 'slow and not (models or install or live)' $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

models: .venv/installed
	$(BIN)/twin models

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed
