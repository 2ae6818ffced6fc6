# The reference implementations that tests and benchmarks compare with, and the Python linters.
# `make` installs them into .toolchain/python. lexgrid itself needs none of this.
name: lexgrid-tools
channels:
  - conda-forge
dependencies:
  - python=3.13
  - pytorch=2.14.1=cpu*
  - transformers=5.9
  - tokenizers=0.22
  - ruff=0.16
  - mypy=1.20
