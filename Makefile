PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test setup train meaning vectors leave-out bench lock

demo: setup  ## Ingest a sample scan into a scratch library, and get a ruling from it
	rm -rf build/demo
	REFEREE_HOME=build/demo $(BIN)/referee ingest docs/orchard.png
	REFEREE_HOME=build/demo $(BIN)/referee "I have 4 pear trees and 3 beehives, how many points?"

test: setup  ## Lint, types and tests
	@sh scripts/system-packages.sh chromium
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q -n 2 -rs

setup: .venv/installed
	@sh scripts/system-packages.sh tesseract

.venv/installed: pyproject.toml requirements.lock
	@PYTHON=$(PYTHON) sh scripts/system-packages.sh python
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@

train: setup  ## Fit all the weights again, and measure the reader; needs ../shared
	$(BIN)/python -m training.train
	$(BIN)/python -m training.measure

meaning: setup  ## Fit the search by meaning again, in half an hour; needs ../shared and the hub
	$(BIN)/python -m pip install --quiet "torch>=2.4"
	$(BIN)/python -m training.meaning

vectors: setup  ## Make the word vectors again; needs the hub. Then `make train`
	$(BIN)/python -m training.vectors

leave-out: .venv/installed  ## Measure the reader on each game, without that game's examples
	$(BIN)/python -m training.measure --leave-out

bench: setup  ## Speed and memory. Optional: SCAN=a French PDF, PDFS=PDFs with text, RULEBOOKS=a folder to ingest first
	$(BIN)/python -m benchmarks.answers $(RULEBOOKS)
	$(BIN)/python -m benchmarks.meaning
	$(BIN)/python -m benchmarks.size
	$(BIN)/python -m benchmarks.growth
	$(BIN)/python -m benchmarks.ocr memory
	$(BIN)/python -m benchmarks.ocr speed $(SCAN)
	$(BIN)/python -m benchmarks.scale
	$(if $(PDFS),$(BIN)/python -m benchmarks.text_pdf $(PDFS))
	$(BIN)/python -m benchmarks.derive $(PDFS)

lock:  ## Pin the dependencies again, for every platform; needs uv
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--group dev --extra semantic pyproject.toml --output-file requirements.lock
