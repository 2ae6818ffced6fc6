# TOOLCHAIN=none builds with your own compiler and libraries: see docs/building.md.
TOOLCHAIN ?= conda
JOBS ?= $(shell nproc)

CPP_ENV := $(CURDIR)/.toolchain/cpp
PYTHON_ENV := $(CURDIR)/.toolchain/python

ifeq ($(TOOLCHAIN),conda)
CPP_READY := .toolchain/cpp/environment.yml
PYTHON_READY := .toolchain/python/environment.yml
BIN := $(CPP_ENV)/bin/
PYTHON_BIN := $(PYTHON_ENV)/bin/
TOOLCHAIN_FLAGS := -Wno-author --log-level=ERROR --toolchain "$(CURDIR)/cmake/conda-toolchain.cmake"
endif

SOURCES = $(shell find core datasets metrics models strategies training results harness tests benchmarks \
                  -name '*.cpp' -o -name '*.h')
CTEST = LEXGRID_PYTHON="$(PYTHON_BIN)python3" "$(BIN)ctest" --test-dir build --output-on-failure --no-tests=error

.PHONY: build run test test-full lint format bench clean

build: build/build.ninja
	@"$(BIN)cmake" --build build -j $(JOBS) --target lexgrid

run: build
	build/bin/lexgrid run experiments/quickstart.yaml

test: build/build.ninja $(PYTHON_READY)
	"$(BIN)cmake" --build build -j $(JOBS) --target tests
	$(CTEST) -j $(JOBS) --label-exclude full

test-full: build/build.ninja $(PYTHON_READY)
	"$(BIN)cmake" --build build -j $(JOBS) --target tests
	$(CTEST)

lint: build/build.ninja $(PYTHON_READY)
	@"$(BIN)clang-format" --dry-run --Werror $(SOURCES)
	"$(PYTHON_BIN)ruff" check .
	"$(PYTHON_BIN)ruff" format --check tools
	"$(PYTHON_BIN)mypy" tools
	@echo clang-tidy
	@printf '%s\n' $(filter %.cpp,$(SOURCES)) | xargs -P $(JOBS) -n 1 "$(BIN)clang-tidy" --quiet -p build

format: $(CPP_READY) $(PYTHON_READY)
	@"$(BIN)clang-format" -i $(SOURCES)
	"$(PYTHON_BIN)ruff" format tools

bench: build $(PYTHON_READY)
	"$(BIN)cmake" --build build -j $(JOBS) --target lexgrid_benchmarks
	build/bin/lexgrid_benchmarks
	"$(PYTHON_BIN)python3" tools/compare_speed.py build/bin/lexgrid
	"$(PYTHON_BIN)python3" tools/compare_bertscore.py build/bin/lexgrid

clean:
	rm -rf build

build/build.ninja: $(CPP_READY)
	"$(BIN)cmake" --fresh -S . -B build -G Ninja $(TOOLCHAIN_FLAGS) $(CMAKE_FLAGS)

# The copy of the recipe marks an installation as finished.
.toolchain/cpp/environment.yml: environment.yml
	@cmp -s $< $@ || tools/install-environment.sh $< "$(CPP_ENV)"
	@cp $< $@

.toolchain/python/environment.yml: tools/environment.yml
	@cmp -s $< $@ || tools/install-environment.sh $< "$(PYTHON_ENV)"
	@cp $< $@
