PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench

# The worked folder has mistakes on purpose, so 1 is the exit code to expect.
demo: .venv/installed
	$(BIN)/proofcheck setup
	$(BIN)/proofcheck check S-M10a --dir examples/demo; test $$? -eq 1

test: .venv/dev-installed
	$(BIN)/proofcheck setup
	$(BIN)/pytest -n 2

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/installed
	$(BIN)/python -m bench $(ARGS)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	$(BIN)/python -m compileall -q checker
	touch $@

.venv/dev-installed: .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
