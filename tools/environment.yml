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
  - msgpack-python=1
  - scikit-learn=1
  - scipy=1
  - statsmodels=0.15
  - markdown-it-py=4
  - pandas  # with matplotlib, for bert-score
  - matplotlib-base
  - openpyxl=3  # with odfpy, for the workbooks that pandas writes in tests
  - odfpy=1
  - jsonschema=4
  - tqdm=4
  - pytest=9  # with nbclient and ipykernel, for the tests of the Python package
  - nbclient=0.10
  - ipykernel=7
  - ruff=0.16
  - mypy=1.20
  - pandas-stubs
  - types-tqdm
  - pip=26
  - pip:
      - bert-score==0.3.13
      - gguf==0.17.1
      # conda-forge's builds of these need another protobuf than its PyTorch does.
      - sentencepiece==0.2.1
      - protobuf==6.33.5
      - onnxruntime==1.30.0
      - onnx==1.23.1
