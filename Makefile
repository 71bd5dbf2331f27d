PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench samples

run: .venv/.app
	$(BIN)/rootmean

test: .venv/.dev
	$(BIN)/pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

samples: .venv/.app
	$(BIN)/pip install --quiet --editable '.[samples]'
	$(BIN)/python sample_data/make_samples.py

.venv/.app: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --editable .
	touch $@

.venv/.dev: .venv/.app
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
