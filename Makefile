PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
SLIM ?= .venv-slim

.PHONY: demo test test-torch icons judge lint net reader reader-fonts

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --prefer-binary --editable ".[dev]"
	touch $@

# Only what `classic infer` imports.
$(SLIM)/.installed: pyproject.toml
	$(PYTHON) -m venv $(SLIM)
	$(SLIM)/bin/pip install --quiet --prefer-binary numpy opencv-python-headless pillow click tqdm
	$(SLIM)/bin/pip install --quiet --no-deps --editable .
	touch $@

demo: $(SLIM)/.installed
	$(SLIM)/bin/classic infer examples/screens/Thunar/preferences-tab1-light-1x.png --format tree --overlay out/overlay.png

test: $(VENV)/.installed
	$(BIN)/pytest -q

lint: $(VENV)/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.PHONY: corpus
CORPUS ?= $(HOME)/.cache/classic/corpus
corpus: $(VENV)/.installed
	$(BIN)/python -m tools.corpus $(CORPUS) $(APPS)

reader-fonts:
	apt-get install --no-install-recommends $$(cat tools/reader/debian-packages.txt)

reader: $(VENV)/.installed
	$(BIN)/pip install --quiet --editable ".[train]"
	$(BIN)/python -m tools.reader.train $(FLAGS)

test-torch: $(VENV)/.installed
	$(BIN)/pip install --quiet --editable ".[yolo,blip]" onnx
	$(BIN)/pytest -q -m torch

icons: $(VENV)/.installed
	$(BIN)/pip install --quiet --editable ".[train]"
	$(BIN)/python -m tools.icons.build

# The folders of labelled screens that the judge and the network are fitted to.
SCREENS ?= $(CORPUS)
DRAWN = --drawn out/drawn/screens --drawn out/drawn/toolkits
FACES = --font Inter --font Inter --font "DejaVu Sans" --font "Liberation Sans" --font Roboto --font "Open Sans"

out/drawn/.done: $(VENV)/.installed
	$(BIN)/python -m tools.screens out/drawn/screens --count 400 --seed 1000 $(FACES)
	$(BIN)/python -m tools.toolkits out/drawn/toolkits --count 48 --seed 1000
	touch $@

judge: out/drawn/.done
	$(BIN)/python -m tools.judge $(SCREENS) $(DRAWN) --ship

net: out/drawn/.done
	$(BIN)/pip install --quiet --editable ".[train]"
	$(BIN)/python -m tools.net $(SCREENS) $(DRAWN) $(FLAGS)
