name: lexgrid-packaging
channels:
  - conda-forge
dependencies:
  - rattler-build
