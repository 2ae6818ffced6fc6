# The compiler for `make fuzz`. The libraries are those of the main toolchain.
name: lexgrid-fuzz
channels:
  - conda-forge
dependencies:
  - clangxx=22.1
  - compiler-rt=22.1
  - llvm-tools=22.1  # to name the frames of a finding
  - gxx_linux-64=14
  - sysroot_linux-64=2.28
