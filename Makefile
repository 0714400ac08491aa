PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/.installed
	$(BIN)/anea-graph derive examples/schichtberichte -o codebook.json

test: .venv/.installed-dev
	$(BIN)/pytest

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.installed-dev: pyproject.toml scripts/install-gensim | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	PYTHON=$(BIN)/python scripts/install-gensim
	touch $@ .venv/.installed
