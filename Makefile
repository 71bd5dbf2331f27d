PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench samples

run: .venv/.app
	$(BIN)/rootmean

test: .venv/.dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --ignore tests/browser
	$(BIN)/pytest tests/browser

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/.dev .venv-evidently/.ready
	$(BIN)/pip install --quiet --editable '.[bench]'
	$(BIN)/python -m benchmarks $(ONLY)

samples: .venv/.app
	$(BIN)/pip install --quiet --editable '.[samples]'
	$(BIN)/python sample_data/make_samples.py

.venv/.app: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

# Evidently needs pandas 2, which has no build for Python 3.15, so it has an environment of its own.
.venv-evidently/.ready:
	python3.14 -m venv .venv-evidently
	.venv-evidently/bin/pip install --quiet 'evidently>=0.7,<0.8' 'pandas<3'
	touch $@

.venv/.dev: .venv/.app
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
