# What every reader needs, in camber::io and camber::levels.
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

add_library(camber_source STATIC source.cpp)
camber_target(camber_source)
target_include_directories(camber_source PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
  PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(camber_source PRIVATE camber::camber fmt::fmt)
set_target_properties(camber_source PROPERTIES POSITION_INDEPENDENT_CODE ON)
