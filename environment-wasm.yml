# Compiles the core to WebAssembly and runs it in Node. `.ci/run` creates it in .env/wasm.
name: camber-wasm
channels: [conda-forge, nodefaults]
dependencies:
  - emscripten=4.0.9
  - libhwy=1.4
  - cmake=4.4
  - ninja=1.13
