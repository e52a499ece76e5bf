# Each example is a complete program, and a test that passes when it exits with 0. It runs in the build
# folder beside a copy of the files here, so that what it writes stays out of the source tree.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB data CONFIGURE_DEPENDS *.toml *.csv)

foreach(file ${data})
  configure_file(${file} . COPYONLY)
endforeach()

foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  camber_target(example_${name})
  target_link_libraries(example_${name} PRIVATE camber::io camber::threads)
  add_test(NAME example_${name} COMMAND example_${name})
endforeach()
