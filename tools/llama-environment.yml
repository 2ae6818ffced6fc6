# A real server for the test of the chat generator. `make test-full` installs it into .toolchain/llama.
name: lexgrid-llama
channels:
  - conda-forge
dependencies:
  - llama.cpp=*=cpu*
