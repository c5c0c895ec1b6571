PYTHON ?= python3
BIN := .venv/bin
# The CPU build; PyPI's default one for Linux brings gigabytes of CUDA libraries.
TORCH_CPU_INDEX := https://download.pytorch.org/whl/cpu

.PHONY: demo test bench

demo: .venv/.base
	$(BIN)/newsloom demo

test: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile

bench: .venv/.bench
	$(BIN)/python benchmarks/run_all.py $(DATA)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.base: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/.torch: | $(BIN)/python
	$(BIN)/pip install -q --no-deps torch==2.13.0+cpu 2>/dev/null \
		|| $(BIN)/pip install -q --no-deps --index-url $(TORCH_CPU_INDEX) torch==2.13.0
	touch $@

.venv/.test: pyproject.toml | .venv/.torch
	$(BIN)/pip install -q -e '.[neural,mcp,parquet,cluster,training,test]'
	touch $@

.venv/.bench: pyproject.toml | .venv/.torch
	$(BIN)/pip install -q -e '.[bench]'
	$(BIN)/python -m compileall -q src
	touch $@
