find_package(tomlplusplus REQUIRED)
find_package(fmt REQUIRED)

# Turns every file in assets/ into an entry of the table in source.cpp.
file(GLOB assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/cars/*.toml ${PROJECT_SOURCE_DIR}/assets/tracks/*.csv)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets})
set(entries "")
foreach(asset IN LISTS assets)
  cmake_path(GET asset STEM LAST_ONLY name)
  cmake_path(GET asset EXTENSION LAST_ONLY extension)
  file(READ ${asset} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "Asset{\"${name}\", \"${extension}\", \"${bytes}\"},\n")
endforeach()
file(CONFIGURE OUTPUT assets.inc CONTENT "${entries}" @ONLY)

# What every reader needs, camber::levels' too.
add_library(camber_source STATIC source.cpp)
camber_target(camber_source)
target_include_directories(camber_source PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(camber_source PRIVATE camber::camber fmt::fmt)
set_target_properties(camber_source PROPERTIES POSITION_INDEPENDENT_CODE ON)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(source|threads)\\.cpp$")
add_library(camber_io STATIC ${sources})
add_library(camber::io ALIAS camber_io)
camber_target(camber_io)
target_link_libraries(camber_io PUBLIC camber::camber PRIVATE camber_source tomlplusplus::tomlplusplus fmt::fmt)
set_target_properties(camber_io PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(CAMBER_LEVELS)
  set_source_files_properties(scenario_ground.cpp PROPERTIES COMPILE_DEFINITIONS CAMBER_LEVELS)
  target_link_libraries(camber_io PRIVATE camber::levels)
endif()

# A target of its own, so that reading files does not need TBB.
find_package(TBB QUIET)
if(TBB_FOUND)
  add_library(camber_threads STATIC threads.cpp)
  add_library(camber::threads ALIAS camber_threads)
  camber_target(camber_threads)
  target_link_libraries(camber_threads PUBLIC camber::camber PRIVATE TBB::tbb)
  set_target_properties(camber_threads PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # At -O3, GCC wrongly finds an empty array in fmt's formatting of floats.
  set_source_files_properties(telemetry_csv.cpp PROPERTIES COMPILE_OPTIONS "-Wno-array-bounds;-Wno-stringop-overflow")
endif()
