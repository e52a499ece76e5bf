# What builds, tests and packages the Python bindings, beside environment.yml's compiler and libraries.
name: camber-python
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - pip
  - wheel
  - patchelf
  - nanobind=2.12
  - scikit-build-core=1.1
  - numpy=2.5
  - gymnasium=1.2
  - ray-core=2.54
  - pytest=9.1
  - mypy=1.20
  - ruff=0.16
