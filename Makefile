PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: site test lint bench

site: $(INSTALLED)
	$(BIN)/betverdict build --strict

test: $(INSTALLED)
	$(BIN)/pytest

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(INSTALLED)
	$(BIN)/python benchmarks/pricing.py

$(INSTALLED): pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.txt --editable ".[dev]"
	touch $@
