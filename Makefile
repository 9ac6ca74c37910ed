# Every target sets up .venv first, so they all work on a fresh clone with Python 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint bench reports

demo: $(VENV)/.has-test
	$(BIN)/boardsim ask yellowstone dump-early
	$(BIN)/boardsim report yellowstone --quick --out out/yellowstone.html

test: $(VENV)/.has-test
	$(BIN)/python -m pytest -n auto

lint: $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.has-bench
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/commands.py

reports: $(VENV)/.has-test
	for game in yellowstone parks; do \
		$(BIN)/boardsim report experiments/$$game.toml --thorough --save out/$$game --out reports/$$game.md || exit; \
	done

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
