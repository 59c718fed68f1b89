# Every target makes the environment that it needs, in .venv.
PYTHON ?= python3
VENV ?= .venv
RUN = $(VENV)/bin/python

.PHONY: demo test test-live lint docs record vignettes benchmarks

demo: $(VENV)/.has-package
	$(RUN) -m rstyle

test: $(VENV)/.has-test
	$(RUN) -m pytest -n auto --dist worksteal -m "not live_r" $(PYTEST_ARGS)

lint: $(VENV)/.has-dev
	$(RUN) -m ruff check .
	$(RUN) -m ruff format --check .
	$(RUN) -m mypy

docs: $(VENV)/.has-dev
	$(RUN) -m mkdocs build --strict

vignettes: $(VENV)/.has-test
	$(RUN) -m vignettes.build

# The next three need R: see docs/development.md.
test-live: $(VENV)/.has-test
	$(RUN) -m pytest -n auto --dist worksteal -m live_r $(PYTEST_ARGS)

record: $(VENV)/.has-package
	$(RUN) -m oracle.record

benchmarks: $(VENV)/.has-benchmark
	$(RUN) -m benchmarks

$(RUN):
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-package: pyproject.toml | $(RUN)
	$(RUN) -m pip install --quiet --editable .
	touch $@

$(VENV)/.has-%: pyproject.toml | $(RUN)
	$(RUN) -m pip install --quiet --editable ".[$*]"
	touch $@
