PYTHON ?= python3
BIN := .venv/bin
# Set TORCH_INDEX=https://download.pytorch.org/whl/cpu to skip the CUDA libraries on Linux.
TORCH_INDEX ?=

.PHONY: demo test lint install

demo: .venv/.runtime
	$(BIN)/python predict.py -i examples/pan -o out/demo
	@cat out/demo/*/*.xml
	$(BIN)/hsprofile report examples/posts.csv -o out/report.html

test: .venv/.development
	$(BIN)/pytest

lint: .venv/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

install: .venv/.development

.venv/.runtime: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(if $(TORCH_INDEX),$(BIN)/pip install -q --no-deps --index-url $(TORCH_INDEX) $$(grep '^torch==' requirements.txt))
	$(BIN)/pip install -q -r requirements.txt -e .
	touch $@

.venv/.development: .venv/.runtime requirements-dev.txt
	$(BIN)/pip install -q -r requirements.txt -r requirements-dev.txt
	touch $@
