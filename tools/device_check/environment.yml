# The oldest PyTorch that the networks are known to build against, in its makers' build for CUDA. `make test-full` checks
# them with it. It takes 5 GB.
name: lexgrid-oldest-torch
channels:
  - conda-forge
dependencies:
  - python=3.13
  - pip=26
  - pip:
      - torch==2.11.0
      - transformers==5.9.0
