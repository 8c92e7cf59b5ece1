# make OVERRIDES="scale=paper seed=2" passes Hydra overrides to the pipeline.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
PIP = $(BIN)/python -m pip install --quiet --disable-pip-version-check
HAS_BROWSER = command -v chromium || command -v chromium-browser || command -v google-chrome
APT = [ "$$(id -u)" != 0 ] || [ ! -f /etc/debian_version ] \
	|| { apt-get update -qq && apt-get install -y -qq --no-install-recommends $(1); }
export OVERRIDES
# Many containers set this, and then each of hundreds of jobs parses the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: all reports test test-slow test-slurm lint browser chromium tatham bench lock

all: $(VENV)/installed
	$(BIN)/snakemake --cores all $(if $(OVERRIDES),--config hydra="$$OVERRIDES")

# Makes reports/paper again: the studies at paper scale, and a playtest of each modern game.
reports:
	$(MAKE) all OVERRIDES="scale=paper"
	for game in dominion love_letter sushi_go cant_stop hanabi; do \
		$(BIN)/playspace playtest $$game --fresh \
		&& cp playtests/$$game/report.html reports/paper/playtest_$$game.html || exit 1; done

test:
	$(MAKE) --jobs 2 lint chromium
	$(MAKE) browser
	@# A worker more than there are cores, since each often waits for what another is compiling.
	$(BIN)/pytest --numprocesses $$(($$(nproc) + 1)) --maxprocesses 8 --dist loadfile \
		--no-loadscope-reorder --durations 25 -m "not slow and not slurm"

test-slow: $(VENV)/installed-dev
	$(BIN)/pytest -m slow

# Starts a Slurm of its own. docs/clusters.md says what that needs.
test-slurm: $(VENV)/installed-dev
	tests/pipeline/slurm/one_node.sh $(BIN)/pytest -m slurm tests/pipeline/test_cluster.py

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The tests use Chromium or Chrome from PATH, or else Playwright's own build.
browser: $(VENV)/installed-dev chromium
	@$(HAS_BROWSER) || $(BIN)/playwright install chromium

chromium:
	-@$(HAS_BROWSER) || $(call APT,chromium sgt-puzzles)

# Simon Tatham's puzzles are Light Up's peer. What needs them is skipped without them.
tatham:
	-@command -v sgt-lightup || [ -x /usr/games/sgt-lightup ] || $(call APT,sgt-puzzles)

bench: $(VENV)/installed tatham
	$(PIP) --constraint requirements.txt open_spiel==2.0.2 pyminion==0.4.0
	$(BIN)/python benchmarks/waiting.py
	$(BIN)/python benchmarks/warm_starts.py
	$(BIN)/python benchmarks/self_play.py
	$(BIN)/python benchmarks/mcts.py
	$(BIN)/python benchmarks/experts.py
	$(BIN)/python benchmarks/equilibria.py
	$(BIN)/python benchmarks/verdicts.py
	$(BIN)/python benchmarks/planted_cards.py
	$(BIN)/python benchmarks/balancing.py
	$(BIN)/python benchmarks/ticket_to_ride.py
	$(BIN)/python benchmarks/dominion.py
	$(BIN)/python benchmarks/drafts.py
	$(BIN)/python benchmarks/scrabble.py
	$(BIN)/python benchmarks/boxoff.py
	$(BIN)/python benchmarks/lightup.py $(LIGHTUP_CASES)
	$(BIN)/python benchmarks/ice.py
	$(BIN)/python benchmarks/scale.py
	$(BIN)/python benchmarks/logs.py
	$(BIN)/python benchmarks/table.py
	$(BIN)/python benchmarks/rungs.py
	$(BIN)/python benchmarks/ladder.py
	$(BIN)/python benchmarks/estimates.py
	$(BIN)/python benchmarks/pipeline.py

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
	@# pip uses one core, so two share the list. MLflow's three packages overlap, and stay together.
	grep '^[a-m]' requirements.txt | $(PIP) --no-deps --no-compile -r /dev/stdin & first=$$!; \
		grep '^[^a-m]' requirements.txt | $(PIP) --no-deps --no-compile -r /dev/stdin; \
		second=$$?; wait $$first && exit $$second
	@# Unlike pip, this uses every core, and skips the libraries' own tests.
	-$(BIN)/python -W ignore -m compileall -qq -j 0 -x '/tests/' $(VENV)/lib
	$(PIP) --no-deps -e .
	touch $@

$(VENV)/installed-dev: $(VENV)/installed requirements-dev.txt
	$(PIP) --no-deps --no-compile -r requirements-dev.txt
	touch $@
