PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint messages setup

demo: setup
	$(BIN)/foke demo $(if $(PORT),--port $(PORT))

test: lint
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	FOKE_DATA_DIR=.venv/lint FOKE_SANDBOX=1 FOKE_URL= $(BIN)/mypy
	$(BIN)/lint-imports

# Needs GNU gettext. Run it again after translating, to compile the catalogue.
messages: export FOKE_DATA_DIR = .venv/lint
messages: setup
	$(BIN)/foke makemessages --all --no-location --no-obsolete --no-wrap --ignore tests --ignore benchmarks
	$(BIN)/foke compilemessages --ignore .venv

setup: .venv/installed

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "FOKE needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@
