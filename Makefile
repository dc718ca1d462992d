PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
NODE_INSTALLED := node_modules/.package-lock.json

.PHONY: site test lint bench

site: $(INSTALLED)
	$(BIN)/betverdict build --strict

test: $(INSTALLED) $(NODE_INSTALLED)
	npm test
	$(BIN)/pytest

lint: $(INSTALLED) $(NODE_INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run lint

bench: $(INSTALLED)
	$(BIN)/python benchmarks/pricing.py
	$(BIN)/python benchmarks/analyser.py
	node benchmarks/simulator.js

$(INSTALLED): pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.txt --editable ".[dev]"
	touch $@

$(NODE_INSTALLED): package-lock.json
	npm ci --no-audit --no-fund
