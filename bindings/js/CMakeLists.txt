# The npm package's files, in dist/ here. `./dev` in this folder runs it with Emscripten.
cmake_minimum_required(VERSION 3.25)
project(camber_js LANGUAGES CXX)

set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
include(../../cmake/options.cmake)

# ---- Camber and its C API, made small

# The environment's toml++ and fmt are built for the host, so camber::io finds only their headers.
camber_header_only(tomlplusplus $ENV{CONDA_PREFIX}/include/toml++ TOML_FLOAT_CHARCONV=1 TOML_INT_CHARCONV=1)
camber_header_only(fmt $ENV{CONDA_PREFIX}/include/fmt
  FMT_HEADER_ONLY FMT_OPTIMIZE_SIZE=2 FMT_BUILTIN_TYPES=0 FMT_USE_INT128=0)
foreach(library IN ITEMS tomlplusplus fmt)
  target_compile_options(${library} INTERFACE -fwasm-exceptions)
endforeach()

add_compile_options(-msimd128 -fno-c++-static-destructors -fno-threadsafe-statics)
add_compile_definitions(CAMBER_NO_HOST_INTERFACE)
set(CAMBER_IO ON)
set(CAMBER_C ON)
set(CAMBER_HOSTS OFF)
set(CAMBER_UNITY ON)
add_subdirectory(../.. camber EXCLUDE_FROM_ALL)
set_target_properties(camber camber_io camber_source camber_c_static PROPERTIES POSITION_INDEPENDENT_CODE OFF)
# Of camber::io, only cars and tracks are compiled.
get_target_property(readers camber_io SOURCES)
list(FILTER readers INCLUDE REGEX "/(car_(fields|file|writer)|track_[a-z]+|toml_file|csv)\\.cpp$")
set_target_properties(camber_io PROPERTIES SOURCES "${readers}")
target_compile_options(camber_io PRIVATE -include ${CMAKE_CURRENT_SOURCE_DIR}/native/from_chars.h)
target_compile_options(camber_c_static PRIVATE -fno-exceptions -fno-rtti)

# The kernels, which are the sources that are not joined, keep their inlining. So does what else runs for each
# vehicle in each step.
set(hot "/(world_(step|driving|reading)|neighbors|leeway|contact_(body|solver)|manifold|candidates)\\.cpp$")
get_target_property(sources camber SOURCES)
foreach(source IN LISTS sources)
  get_source_file_property(joined ${source} TARGET_DIRECTORY camber UNITY_GROUP)
  if(NOT joined OR source MATCHES ${hot})
    set_source_files_properties(${source} TARGET_DIRECTORY camber PROPERTIES COMPILE_OPTIONS -Os)
  endif()
endforeach()

# At -O1 Emscripten leaves Binaryen's work to scripts/shrink.ts. It expects a Binaryen that conda-forge lacks;
# see environment-binaryen.yml.
add_link_options(-O1 -fwasm-exceptions -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -Wno-version-check)

# ---- The package

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.txt)
file(GLOB typescript CONFIGURE_DEPENDS src/*.ts scripts/*.ts)
file(GLOB_RECURSE c_headers CONFIGURE_DEPENDS ../c/include/*.h)

add_custom_command(OUTPUT ${exports} ${here}/src/generated/structs.ts
  COMMAND node ${here}/scripts/generate-abi.ts ${here}/../c/include ${exports}
  DEPENDS ${typescript} ${c_headers} VERBATIM)
add_custom_target(abi DEPENDS ${exports})

# All of its code is in the libraries. It stands alone: src/module.ts takes the place of Emscripten's loader.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_executable(camber_wasm ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
add_dependencies(camber_wasm abi)
set_target_properties(camber_wasm PROPERTIES OUTPUT_NAME camber SUFFIX .wasm LINK_DEPENDS ${exports})
target_link_libraries(camber_wasm PRIVATE camber::c_static)
target_link_options(camber_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=@${exports})

add_custom_command(OUTPUT ${here}/dist/camber.wasm
  COMMAND node scripts/generate-car-type.ts $<TARGET_FILE:camber_wasm>
  COMMAND ${CMAKE_COMMAND} -E rm -rf dist
  COMMAND tsc --project tsconfig.build.json
  COMMAND node scripts/shrink.ts $<TARGET_FILE:camber_wasm> dist/camber.wasm
  DEPENDS camber_wasm ${typescript} ${here}/src/generated/structs.ts tsconfig.build.json
  WORKING_DIRECTORY ${here} VERBATIM)
add_custom_target(package_files DEPENDS ${here}/dist/camber.wasm)

# ---- The determinism test's scene, from the same objects

add_executable(print_hashes ../../tests/determinism/hashes/print_hashes.cpp ../../tests/determinism/scene.cpp)
target_link_libraries(print_hashes PRIVATE camber::camber)
