# Every target sets up .venv first, so they all work on a fresh clone with Python 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Stops with the advice $(2) if the Python $(1) is too old. Any Python can run it, even 2.
check_python = $(1) -c 'import sys; sys.version_info >= (3, 11) or sys.exit( \
	"boardsim needs Python 3.11 or later, but $(1) is %d.%d. $(2)" % sys.version_info[:2])'

.PHONY: demo test test-all lint bench reports generated

demo: $(VENV)/.has-boardsim
	$(BIN)/boardsim run yellowstone master cautious --players 4 --games 10000
	$(BIN)/boardsim ask yellowstone dump-early
	$(BIN)/boardsim report experiments/demo.toml --quick --out out/yellowstone.html

test: $(VENV)/.has-test
	$(BIN)/python -m pytest -n auto --dist worksteal -m "not slow"

test-all: test
	$(BIN)/python -m pytest -n auto --dist worksteal -m slow

# The page's JavaScript is checked too, which needs Node.
lint: $(VENV)/.has-lint node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/tsc
	node_modules/.bin/biome ci

bench: $(VENV)/.has-bench
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/stepping.py
	$(BIN)/python benchmarks/playing.py
	$(BIN)/python benchmarks/judging.py
	$(BIN)/python benchmarks/commands.py
	$(BIN)/python benchmarks/compiler.py

# The files that are written from a game's fields, terms and helpers.
generated: $(VENV)/.has-boardsim
	$(BIN)/python tools/typed_records.py
	$(BIN)/python tools/page_types.py
	$(BIN)/python docs/reference.py

reports: $(VENV)/.has-boardsim
	$(BIN)/python experiments/write_reports.py yellowstone
	$(BIN)/python experiments/write_reports.py parks

node_modules/.installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@

$(BIN)/python:
	@$(call check_python,$(PYTHON),Name a newer one: make PYTHON=python3.12 $(MAKECMDGOALS))
	@# Without ensurepip, as on a bare Debian, venv fails halfway. What it leaves must not pass for finished.
	@test -e $(VENV) && made=$(BIN)/python || made=$(VENV); \
		$(PYTHON) -m venv $(VENV) || { rm -rf "$$made"; exit 1; }

# boardsim alone, or with the extra of that name.
$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	@$(call check_python,$(BIN)/python,Delete $(VENV) and try again.)
	$(BIN)/python -m pip install --quiet --editable "$(if $(filter boardsim,$*),.,.[$*])"
	touch $@
