# Cross-compiles the programs that print hashes, to run under qemu. HEADERS names the folder that holds those
# of Highway, toml++ and fmt.
cmake_minimum_required(VERSION 3.25)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
project(camber_on_arm LANGUAGES CXX)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
add_link_options(-static)

include(../../../cmake/options.cmake)
camber_header_only(hwy ${HEADERS}/hwy HWY_HEADER_ONLY)
camber_header_only(tomlplusplus ${HEADERS}/toml++)
camber_header_only(fmt ${HEADERS}/fmt FMT_HEADER_ONLY)

set(CAMBER_IO ON)
set(CAMBER_ALL_SIMD OFF)
set(CAMBER_HOSTS OFF)
add_subdirectory(../../.. camber EXCLUDE_FROM_ALL)
target_compile_options(camber_io PRIVATE -O0)  # It only reads, and would take longer to build than the core.

add_executable(print_hashes print_hashes.cpp ../scene.cpp)
target_link_libraries(print_hashes PRIVATE camber::camber)
add_executable(print_scenario_hash print_scenario_hash.cpp)
target_link_libraries(print_scenario_hash PRIVATE camber::io)
