# Each target sets up what it needs: the virtual environment in .venv, and any system libraries.
# PYTHON=/path/to/python chooses the interpreter of a new environment.

BIN := .venv/bin
SETUP := sh .ci/venv.sh
SYSTEM := sh .ci/system.sh

# macOS does not look among Homebrew's libraries, and drops this variable if make exports it.
ifeq ($(shell uname -s),Darwin)
RUN := DYLD_FALLBACK_LIBRARY_PATH="$$(brew --prefix 2>/dev/null)/lib:/usr/local/lib:/usr/lib"
endif

# Tests start many processes, and without bytecode each compiles the whole program.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: sample test lint validate installs bench gallery messages clean
# Two pips must not write to one environment at once.
.NOTPARALLEL:

# The sample issue, into build/.
sample:
	@$(SETUP)
	@$(RUN) $(SYSTEM) pango
	@echo "Building the sample magazine. Later builds set only what has changed."
	$(RUN) $(BIN)/hexpress build

# ARGS goes to pytest: make test ARGS="tests/source -k yaml"
# With worksteal a file stays with one worker where it can, so its fixtures are built once.
test:
	@$(SETUP) test
	@$(RUN) $(SYSTEM) pango poppler chromium ghostscript
	@sh .ci/specs.sh
	@echo "Running the tests on every core. The whole suite takes some minutes."
	$(RUN) $(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

# The sample's screen edition, by an outside validator.
validate: sample
	sh .ci/verapdf.sh build/1-3.pdf

# Fresh installs, with micromamba. ONLY names some of the steps in .ci/installs.sh.
installs:
	sh .ci/installs.sh $(ONLY)

lint:
	@$(SETUP) lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/lint-imports

# See docs/performance.md for ISSUE, PAGES, RUNS, AGAINST and ONLY.
bench:
	@$(SETUP) bench
	@$(RUN) $(SYSTEM) pango chromium
	$(RUN) $(BIN)/python -m tests.benchmarks $(ONLY) $(if $(ISSUE),--issue "$(ISSUE)") \
		$(if $(PAGES),--pages $(PAGES)) $(if $(RUNS),--runs $(RUNS)) \
		$(if $(AGAINST),--against "$(AGAINST)")

# The pictures of docs/gallery.md. ONLY names the articles to draw again.
gallery:
	@$(SETUP)
	@$(RUN) $(SYSTEM) pango
	$(RUN) $(BIN)/python -m tests.gallery.draw $(ONLY)

# docs/messages.md, from pipeline/support/codes.py.
messages:
	@$(SETUP)
	$(BIN)/python -m tests.codes.write_docs

# Outputs and caches. The virtual environment stays.
clean:
	rm -rf build/* dist .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache
	find pipeline tests -name __pycache__ -prune -exec rm -rf {} +
