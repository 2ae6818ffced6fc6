# The compiler and libraries. `make` installs them into .toolchain/cpp.
name: lexgrid
channels:
  - conda-forge
dependencies:
  - gxx_linux-64=14
  - sysroot_linux-64=2.28
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - clang-tools=22.1
  - clang-22=22.1  # for the headers that clang-tidy needs
  - libtorch=2.14.1=cpu*
  - libsentencepiece=0.2.1
  - icu=78
  - yaml-cpp=0.8
  - libboost-devel=1.91
  - sqlitecpp=3.3.3
  - nlohmann_json=3.12
  - fmt=12.1
  - cpr=1.14
  - libxgboost=3.4=cpu*
  - libsvm=337
  - gnuplot=6.0
  - python=3.13  # with pip, only to fetch the sources of fastText and Snowball
  - pip=26
  - libzip=1.12
  - pugixml=1.15
  - openssl=3
  - gtest=1.17
  - benchmark=1.9
  - cpp-httplib=0.43
