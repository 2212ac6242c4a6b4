PYTHON ?= python3
BIN := .venv/bin
PORT ?= 8000
TORCH := $(shell grep -o 'torch==[0-9.]*' pyproject.toml)

.PHONY: run test lint models messages

run: .venv/installed
	$(BIN)/twin serve --demo --port $(PORT)

test: .venv/installed-dev
	$(BIN)/pytest $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# On Linux pip would take a CUDA build of several GB. Where it knows no CPU build, uv fetches that from PyTorch.
models: .venv/installed
	$(BIN)/pip install --quiet '$(TORCH)+cpu' 2>/dev/null || \
		{ $(BIN)/pip install --quiet uv && $(BIN)/uv pip install --python $(BIN)/python --torch-backend cpu '$(TORCH)'; }
	$(BIN)/pip install --quiet --editable '.[export]'
	$(BIN)/twin models

# The compiled file is committed, so that users need no gettext.
messages:
	msgfmt --check-format -o agent/locale/nl/LC_MESSAGES/django.mo agent/locale/nl/LC_MESSAGES/django.po

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed
