# The package's tests and checks, and the Stable-Baselines3 example. Node.js 20 or later must be on PATH.
name: hitgrid
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - gymnasium>=1.1
  - numpy
  - stable-baselines3>=2.6
  - pytorch-cpu
  - matplotlib-base
  - rich
  - tqdm
  - mypy
  - pip
  - psutil
  - pytest
  - ruff
  - setuptools>=77
