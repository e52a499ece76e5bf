# Emscripten's package pins a Binaryen too old for -O3, so a newer one lives apart, in .env/binaryen.
name: camber-binaryen
channels: [conda-forge, nodefaults]
dependencies:
  - binaryen=121
