# A project of its own that takes Camber in as a game would, so it needs nothing but Highway.
cmake_minimum_required(VERSION 3.25)
project(print_hashes LANGUAGES CXX)

add_subdirectory(../../.. camber)

add_executable(print_hashes print_hashes.cpp ../scene.cpp)
target_link_libraries(print_hashes PRIVATE camber::camber)
if(EMSCRIPTEN)
  # Emscripten expects a Binaryen that conda-forge lacks; see environment-binaryen.yml.
  target_link_options(print_hashes PRIVATE -sALLOW_MEMORY_GROWTH -Wno-version-check)
endif()
