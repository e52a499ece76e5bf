# Builds and tests the npm package. `bindings/js/dev` creates it in .env/wasm.
name: camber-wasm
channels: [conda-forge, nodefaults]
dependencies:
  - emscripten=4.0.9
  - nodejs=26
  - libhwy=1.4
  - tomlplusplus=3.3
  - fmt=12.2
  - cmake=4.4
  - ninja=1.13
  - ccache
