# The RLlib example. ray-core holds RLlib's code, and the packages after it are those that RLlib imports. They are
# listed here because the ray-rllib package, which has no code, pins them to versions that do not always solve.
name: hitgrid-ray
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - gymnasium>=1.1
  - pytorch-cpu
  - pip
  - ray-core=2.54
  - dm-tree
  - lz4
  - ormsgpack
  - pandas
  - pyarrow
  - pydantic
  - scipy
  - tensorboardx
