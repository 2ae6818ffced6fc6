# docs/guides/installing.md explains these.
TOOLCHAIN ?= conda
DEVICE ?= $(if $(shell grep -s 'libtorch.*cuda' .toolchain/cpp/environment.yml),cuda,cpu)
CUDA ?= 12.9
PYTORCH ?=
PREFIX ?= $(HOME)/.local
INSTALLED_TOOLCHAIN = $(PREFIX)/lib/lexgrid/toolchain
COMPILER ?= $(if $(shell test -x "$(INSTALLED_TOOLCHAIN)/bin/ninja" && echo present),yes,no)
JOBS ?= $(shell nproc)
FUZZ_SECONDS ?= 60
REPRODUCTION_FLAGS ?=

ifneq ($(filter-out cpu cuda,$(DEVICE)),)
$(error DEVICE is cpu or cuda, not $(DEVICE))
endif

ifneq ($(filter-out yes no,$(COMPILER)),)
$(error COMPILER is yes or no, not $(COMPILER))
endif

ENVIRONMENTS := $(CURDIR)/.toolchain
CACHE := $(or $(LEXGRID_CACHE),$(or $(XDG_CACHE_HOME),$(HOME)/.cache)/lexgrid)

ifeq ($(TOOLCHAIN),conda)
CPP_READY := .toolchain/cpp/environment.yml
PYTHON_READY := .toolchain/python/environment.yml
BIN := $(ENVIRONMENTS)/cpp/bin/
PYTHON_BIN := $(ENVIRONMENTS)/python/bin/
TOOLCHAIN_FLAGS := -Wno-author --log-level=ERROR --toolchain "$(CURDIR)/cmake/conda-toolchain.cmake"
endif

ifeq ($(DEVICE),cuda)
RECIPE_EDIT := s/libtorch=.*/libtorch=2.*=cuda*/
# A login node has no GPU to tell conda which CUDA the compute nodes have.
export CONDA_OVERRIDE_CUDA = $(CUDA)
endif

ifneq ($(PYTORCH),)
TORCH_FOLDER := $(shell "$(PYTORCH)" -c 'import torch; print(torch.__path__[0])')
ifeq ($(TORCH_FOLDER),)
$(error $(PYTORCH) cannot import torch)
endif
export CMAKE_PREFIX_PATH := $(TORCH_FOLDER):$(CMAKE_PREFIX_PATH)
endif

FOLDERS := core datasets metrics models lexicon strategies training results harness tests benchmarks examples fuzz tools
SOURCES = $(shell find $(FOLDERS) -name '*.cpp' -o -name '*.c' -o -name '*.h')
ALONE ?= $(FOLDERS)
CTEST = LEXGRID_PYTHON="$(PYTHON_BIN)python3" "$(BIN)ctest" --test-dir build --output-on-failure --no-tests=error
PYTEST = "$(PYTHON_BIN)python3" -m pytest python/tests -ra

.PHONY: build run install conda-package vectors docs reproduction test-data test test-full compile-alone lint format \
        bench fuzz clean always

build: build/build.ninja
	@"$(BIN)cmake" --build build -j $(JOBS) --target lexgrid

run: build
	build/bin/lexgrid run experiments/quickstart.yaml

install: build
ifeq ($(TOOLCHAIN)-$(COMPILER),conda-yes)
	@cmp -s $(CPP_READY) "$(INSTALLED_TOOLCHAIN)/environment.yml" || \
	  tools/install-environment.sh $(CPP_READY) "$(INSTALLED_TOOLCHAIN)"
else ifeq ($(TOOLCHAIN),conda)
	@"$(BIN)python3" tools/install_runtime.py .toolchain/cpp "$(INSTALLED_TOOLCHAIN)" \
	  build/bin/lexgrid build/lib/liblexgrid_backend.so
endif
	"$(BIN)cmake" --install build --prefix "$(PREFIX)"

conda-package: build/build.ninja .toolchain/packaging/environment.yml
	.toolchain/packaging/bin/rattler-build build --recipe packaging/recipe.yaml --channel conda-forge \
	  --output-dir build/conda

vectors: .toolchain/vectors/environment.yml
	@set -e; for model in en_core_web_lg es_core_news_md pt_core_news_md; do \
	  .toolchain/vectors/bin/python3 tools/spacy_vectors.py \
	    .toolchain/vectors/lib/python3.13/site-packages/$$model/*/vocab "$(CACHE)/data/vectors/$$model-centred"; \
	done
	@echo "The word vectors are in $(CACHE)/data/vectors."

docs: build
	build/bin/lexgrid reference > docs/reference/options.md

reproduction: build vectors $(PYTHON_READY)
	"$(PYTHON_BIN)python3" tools/write_tables.py build/bin/lexgrid docs/reproduction.md $(REPRODUCTION_FLAGS)

# The folder gets its name only once it is complete, since the tests take it from then on.
test-data: build/build.ninja
	@"$(BIN)cmake" --build build -j $(JOBS) --target download_test_data
	@test ! -d test-data || mv -T test-data test-data.part
	LEXGRID_DATA= LEXGRID_CACHE=test-data.part build/bin/download_test_data tests/test_data/files.tsv
	@find test-data.part -name '*.lock' -delete
	@mv -T test-data.part test-data

test: build/build.ninja $(PYTHON_READY)
	"$(BIN)cmake" --build build -j $(JOBS) --target tests
	$(CTEST) -j $(JOBS) --label-exclude full
	$(PYTEST) -m "not full"

test-full: build/build.ninja $(PYTHON_READY) vectors .toolchain/llama/environment.yml \
           .toolchain/oldest-torch/environment.yml
	"$(BIN)cmake" --build build -j $(JOBS) --target tests
	$(CTEST)
	$(PYTEST)
	$(MAKE) compile-alone
	$(MAKE) install PREFIX="$(CURDIR)/build/installed" COMPILER=no
	packaging/check-installation.sh build/installed
	$(MAKE) conda-package
	$(MAKE) fuzz

compile-alone: build/build.ninja $(PYTHON_READY)
	"$(BIN)ninja" -C build build.ninja
	"$(PYTHON_BIN)python3" tools/compile_alone.py --jobs $(JOBS) build $(ALONE)

lint: build/build.ninja $(PYTHON_READY)
	@"$(BIN)clang-format" --dry-run --Werror $(SOURCES)
	"$(PYTHON_BIN)ruff" check .
	"$(PYTHON_BIN)ruff" format --check tools examples python
	"$(PYTHON_BIN)mypy" tools examples/python python/lexgrid
	"$(PYTHON_BIN)python3" tools/tidy.py --programs "$(BIN)" --jobs $(JOBS) build $(filter %.cpp,$(SOURCES))

format: $(CPP_READY) $(PYTHON_READY)
	@"$(BIN)clang-format" -i $(SOURCES)
	"$(PYTHON_BIN)ruff" format tools examples python

bench: build $(PYTHON_READY)
	"$(BIN)cmake" --build build -j $(JOBS) --target lexgrid_benchmarks
	build/bin/lexgrid_benchmarks
	"$(PYTHON_BIN)python3" tools/time_sweeps.py build/bin/lexgrid
	"$(PYTHON_BIN)python3" tools/compare_speed.py build/bin/lexgrid
	"$(PYTHON_BIN)python3" tools/compare_startup.py build/bin/lexgrid
	"$(PYTHON_BIN)python3" tools/compare_bertscore.py build/bin/lexgrid
	"$(PYTHON_BIN)python3" tools/compare_likelihood.py build/bin/lexgrid

fuzz: build/build.ninja $(PYTHON_READY) .toolchain/fuzz/environment.yml
	"$(BIN)cmake" -S . -B build/sanitized -G Ninja $(TOOLCHAIN_FLAGS) -DCMAKE_CXX_COMPILER="$(ENVIRONMENTS)/fuzz/bin/clang++"
	"$(BIN)cmake" --build build/sanitized -j $(JOBS) --target lexgrid_fuzz
	PATH="$(ENVIRONMENTS)/fuzz/bin:$$PATH" "$(PYTHON_BIN)python3" tools/fuzz.py build/sanitized/bin/lexgrid_fuzz \
	  build/findings $(FUZZ_SECONDS)

clean:
	rm -rf build

build/build.ninja: $(CPP_READY)
	"$(BIN)cmake" --fresh -S . -B build -G Ninja $(TOOLCHAIN_FLAGS) $(CMAKE_FLAGS)

# It changes only when the recipe or the device does.
.toolchain/cpp.yml: environment.yml always
	@mkdir -p .toolchain
	@sed '$(RECIPE_EDIT)' $< | cmp -s - $@ || sed '$(RECIPE_EDIT)' $< > $@

.toolchain/cpp/environment.yml: .toolchain/cpp.yml
.toolchain/python/environment.yml: tools/environment.yml
.toolchain/llama/environment.yml: tools/llama-environment.yml
.toolchain/vectors/environment.yml: tools/vectors-environment.yml
.toolchain/oldest-torch/environment.yml: tools/device_check/environment.yml
.toolchain/fuzz/environment.yml: fuzz/environment.yml
.toolchain/packaging/environment.yml: packaging/environment.yml

# The copy of the recipe marks an installation as finished.
.toolchain/%/environment.yml:
	@cmp -s $^ $@ || tools/install-environment.sh $^ "$(ENVIRONMENTS)/$*"
	@touch $@
