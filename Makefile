PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
NODE_INSTALLED := node_modules/.package-lock.json

.PHONY: site quick test lint workflows bench

site: $(INSTALLED)
	$(BIN)/betverdict build --strict

quick: $(INSTALLED)
	$(BIN)/pytest --numprocesses logical -m "not slow"

test: $(INSTALLED) $(NODE_INSTALLED)
	tests/get-tools
	npm test
	$(BIN)/pytest --numprocesses logical

lint: $(INSTALLED) $(NODE_INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run lint

# Debian has no actionlint. It comes from the PATH or, with micromamba, from conda-forge.
workflows: $(INSTALLED)
	@export PATH="$$PATH:.venv/tools/bin"; \
	if ! command -v actionlint >/dev/null && command -v micromamba >/dev/null; then \
	  micromamba create --quiet --yes --prefix "$(CURDIR)/.venv/tools" --channel conda-forge actionlint; fi; \
	if command -v actionlint >/dev/null; then actionlint -verbose; else echo "No actionlint: workflows not checked"; fi

bench: site
	$(BIN)/python benchmarks/kernels.py
	node benchmarks/simulator.js
	node benchmarks/games.js
	node benchmarks/own-plan.js
	node benchmarks/estimates.js
	$(BIN)/python benchmarks/verdicts.py
	$(BIN)/python benchmarks/builds.py
	$(BIN)/python benchmarks/house_and_sites.py

$(INSTALLED): pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.txt --editable ".[dev]"
	touch $@

$(NODE_INSTALLED): package-lock.json
	tests/get-tools node
	npm ci --no-audit --no-fund
