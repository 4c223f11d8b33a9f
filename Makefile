# Each target sets up all that it needs. Try: make atlas SOURCE="My Sector.tab"
PYTHON ?= python3
SOURCE ?= content
BIN = .venv/bin
PIP = $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: atlas referee serve test lint bench clean pango chromium bytecode

atlas: pango
	@$(BIN)/atlas build "$(SOURCE)"

referee: pango
	@$(BIN)/atlas build "$(SOURCE)" --referee

serve: bytecode
	@$(BIN)/atlas serve "$(SOURCE)"

test: .venv/installed-dev pango chromium
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal -m "not slow"

lint: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npm run --silent lint

bench: .venv/installed-dev pango chromium
	@$(PIP) mkdocs
	$(BIN)/python -m tests.benchmark $(ROWS)

clean:
	rm -rf .venv node_modules .mypy_cache .pytest_cache .ruff_cache

# Where PYTHONDONTWRITEBYTECODE is set, as in many containers, every command would otherwise compile the package again.
bytecode: .venv/installed
	@$(BIN)/python -m compileall -q atlas

pango: bytecode
	@$(BIN)/python -c "import sys; from atlas.pdf.pango import missing_pango; sys.exit(bool(missing_pango()))" \
		|| sh .ci/install-package pango || true

chromium:
	@test -n "$$ATLAS_CHROMIUM" || command -v chromium >/dev/null || command -v chromium-browser >/dev/null \
		|| command -v google-chrome >/dev/null || sh .ci/install-package chromium || true

.venv/installed: pyproject.toml
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11))" || { \
		echo "Sector Atlas needs Python 3.11 or later. Install it, or name it: make atlas PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c "import ensurepip" 2>/dev/null || sh .ci/install-package venv
	@echo "Setting up .venv. This takes a minute, once."
	@$(PYTHON) -m venv .venv
	@$(PIP) --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	@$(PIP) --editable ".[dev]"
	@touch $@

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || sh .ci/install-package npm
	npm ci --no-audit --no-fund
