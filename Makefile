# make OVERRIDES="scale=paper seed=2" passes Hydra overrides to the pipeline.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
PIP = $(BIN)/python -m pip install --quiet --disable-pip-version-check
export OVERRIDES
# Many containers set this, and then each of hundreds of jobs parses the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: all test test-slow lint browser bench lock

all: $(VENV)/installed
	$(BIN)/snakemake --cores all $(if $(OVERRIDES),--config hydra="$$OVERRIDES")

test: lint browser
	$(BIN)/pytest --numprocesses auto --dist loadfile -m "not slow"

test-slow: $(VENV)/installed-dev
	$(BIN)/pytest -m slow

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The tests use Chromium or Chrome from PATH, or else Playwright's own build.
browser: $(VENV)/installed-dev
	@if command -v chromium || command -v chromium-browser || command -v google-chrome; then :; \
	elif [ "$$(id -u)" = 0 ] && [ -f /etc/debian_version ] && apt-get update -qq \
		&& apt-get install -y -qq chromium; then :; \
	else $(BIN)/playwright install chromium; fi

bench: $(VENV)/installed
	$(PIP) --constraint requirements.txt open_spiel==2.0.2
	$(BIN)/python benchmarks/mcts.py
	$(BIN)/python benchmarks/ticket_to_ride.py
	$(BIN)/python benchmarks/boxoff.py

# Pins every dependency for all supported Pythons. It needs uv.
lock:
	uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
		--no-annotate --no-header -o requirements.txt
	uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
		--no-annotate --no-header --extra dev -c requirements.txt -o requirements-dev.txt

$(VENV)/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"playspace needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(PIP) --no-deps --no-compile -r requirements.txt
	@# Unlike pip, this uses every core, and skips the libraries' own tests.
	-$(BIN)/python -W ignore -m compileall -qq -j 0 -x '/tests/' $(VENV)/lib
	$(PIP) --no-deps -e .
	touch $@

$(VENV)/installed-dev: $(VENV)/installed requirements-dev.txt
	$(PIP) --no-deps --no-compile -r requirements-dev.txt
	touch $@
