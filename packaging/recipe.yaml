# For rattler-build: see `make conda-package`. The versions are those of environment.yml.
package:
  name: lexgrid
  version: 0.1.0

source:
  - path: ..
  # A package's build may not download, so these are the copies that `make` has fetched and checked.
  - {path: ../build/downloads/fasttext-0.9.3, target_directory: fasttext, use_gitignore: false}
  - {path: ../build/downloads/PyStemmer-2.0.1, target_directory: snowball, use_gitignore: false}

build:
  script:
    - cmake -S . -B package-build -G Ninja ${CMAKE_ARGS} -DCMAKE_INSTALL_PREFIX=$PREFIX -DBUILD_TESTING=OFF
      -DFASTTEXT_SOURCE=$SRC_DIR/fasttext -DSNOWBALL_SOURCE=$SRC_DIR/snowball
    - cmake --build package-build -j $CPU_COUNT
    - cmake --install package-build
    - $PYTHON -m pip install --no-deps --no-build-isolation ./python

requirements:
  build: [gxx_linux-64 14.*, sysroot_linux-64 2.28.*, cmake 4.4.*, ninja]
  host:
    - libtorch ==2.14.1 cpu*
    - libsentencepiece 0.2.1.*
    - icu 78.*
    - yaml-cpp 0.8.*
    - libboost-devel 1.91.*
    - sqlitecpp 3.3.3.*
    - nlohmann_json 3.12.*
    - fmt 12.1.*
    - cpr 1.14.*
    - libxgboost 3.4.* cpu*
    - libsvm 337.*
    - libzip 1.12.*
    - pugixml 1.15.*
    - openssl 3.*
    - python 3.13.*
    - pip
    - flit-core
  run:
    - libtorch 2.14.1.*
    - libsentencepiece 0.2.1.*
    - sqlitecpp 3.3.3.*
    - cpr 1.14.*
    - libxgboost 3.4.* cpu*
    - libsvm 337.*
    - gnuplot 6.0.*
    - python 3.13.*
    - pandas >=2.1
    - tqdm >=4.60

tests:
  - script:
      - lexgrid --version
      - lexgrid run quickstart --dry-run
      - python -c "import lexgrid; assert len(lexgrid.dataset('sample')) == 30"

about:
  summary: A harness for lexical-simplification research
  license: MIT
  license_file: LICENSE
