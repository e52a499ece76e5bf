# Everything that builds and tests Camber natively. `./dev` creates it in .env/native.
name: camber
channels: [conda-forge, nodefaults]
dependencies:
  - cmake=4.4
  - ninja=1.13
  - cxx-compiler=2.0
  - libhwy=1.4
  - tomlplusplus=3.3
  - cli11=2.7
  - fmt=12.2
  - nlohmann_json=3.12
  - tbb-devel=2023.1
  - assimp=6.0
  - pugixml=1.15
  - libpng=1.6
  - zlib=1.3
  - zstd=1.5
  - sdl3=3.4
  - gtest=1.18
  - jolt-physics=5.5.0
  - clang=22.1
  - clangxx=22.1
  - clang-tools=22.1
  - ccache
  - shellcheck=0.11
