# The oldest PyTorch that the networks are known to build against. `make test-full` checks them with it.
name: lexgrid-oldest-torch
channels:
  - conda-forge
dependencies:
  - python=3.13
  - pytorch=2.11=cpu*
  - transformers=5.9
