find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Jolt REQUIRED)

# conda-forge builds Jolt without its debugging aids, but its CMake target turns them on for us, and
# Jolt aborts at start-up when the two differ.
get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
list(FILTER definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG")

# A library of its own, so that Jolt's compiler flags reach nothing else.
add_library(camber_bench_jolt STATIC jolt_fleet.cpp)
camber_target(camber_bench_jolt)
target_link_libraries(camber_bench_jolt PRIVATE Jolt::Jolt)

add_executable(camber_bench
  camber_fleet.cpp camber_reports.cpp heap.cpp main.cpp peer_report.cpp rollback_report.cpp table.cpp timing.cpp)
camber_target(camber_bench)
target_link_libraries(camber_bench PRIVATE camber::camber camber::threads camber_bench_jolt CLI11::CLI11 fmt::fmt)

# Box2D 2.4 comes from the system, whose other headers and libraries must not mix with a conda
# environment's. So the library is linked from a copy, which keeps its folder off the run path.
find_package(box2d 2.4...<3 QUIET PATHS /usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-gnu/cmake)
if(box2d_FOUND)
  get_target_property(includes box2d::box2d INTERFACE_INCLUDE_DIRECTORIES)
  get_target_property(library box2d::box2d LOCATION)
  configure_file(${library} libbox2d.so COPYONLY)
  camber_include_only(camber_bench PRIVATE ${includes}/box2d)
  target_link_libraries(camber_bench PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/libbox2d.so)
  target_sources(camber_bench PRIVATE box2d_fleet.cpp)
  target_compile_definitions(camber_bench PRIVATE CAMBER_BENCH_BOX2D)
else()
  message(STATUS "Box2D 2.4 was not found, so the benchmark will give the 2D models no ratio")
endif()

add_executable(camber_python_twin python_twin.cpp)
camber_target(camber_python_twin)
target_link_libraries(camber_python_twin PRIVATE camber::camber)
