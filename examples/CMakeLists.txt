# Each example is a complete program, and a test that passes when it exits with 0. It runs in the build
# folder beside a copy of the files here, so that what it writes stays out of the source tree.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB data CONFIGURE_DEPENDS *.toml *.csv *.obj *.tmx)
list(FILTER sources EXCLUDE REGEX "/top_down.cpp$")
if(NOT TARGET camber::levels)
  list(FILTER sources EXCLUDE REGEX "/levels\\.cpp$")
endif()

foreach(file ${data})
  configure_file(${file} . COPYONLY)
endforeach()

foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  camber_target(example_${name})
  target_link_libraries(example_${name} PRIVATE camber::io camber::threads $<TARGET_NAME_IF_EXISTS:camber::levels>)
  add_test(NAME example_${name} COMMAND example_${name})
endforeach()

target_link_libraries(example_ghost_lap PRIVATE camber::recording)

find_package(SDL3 CONFIG QUIET)
if(SDL3_FOUND)
  add_executable(example_top_down top_down.cpp)
  camber_target(example_top_down)
  target_link_libraries(example_top_down PRIVATE camber::io SDL3::SDL3)
  add_test(NAME example_top_down COMMAND example_top_down 30)
  set_tests_properties(example_top_down PROPERTIES ENVIRONMENT SDL_VIDEO_DRIVER=dummy)
else()
  message(STATUS "SDL3 was not found, so the playable example, example_top_down, is not built")
endif()
