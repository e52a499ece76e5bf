camber_test_folder(c camber::c camber::io)

# Every function of the headers that returns a status, so that none escapes the random calls.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bindings/c/include/camber/c/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(entries "")
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "CAMBER_API camber_status[ \n]+[a-z0-9_]+" functions "${text}")
  list(TRANSFORM functions REPLACE ".*[ \n](.*)" "function_of(\"\\1\", \\1),\n")
  string(APPEND entries ${functions})
endforeach()
file(CONFIGURE OUTPUT functions.inc CONTENT "${entries}")
target_include_directories(c_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

enable_language(C)
add_executable(example_from_c ${PROJECT_SOURCE_DIR}/examples/from_c.c)
set_target_properties(example_from_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(example_from_c PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-Wall -Wextra -Wpedantic>)
target_link_libraries(example_from_c PRIVATE camber::c)
add_test(NAME example_from_c COMMAND example_from_c)

if(LINUX)
  # conda's linker looks for a library's own libraries only under its system root. The loader finds them.
  target_link_options(example_from_c PRIVATE LINKER:--allow-shlib-undefined)

  add_test(NAME c_exports COMMAND ${CMAKE_NM} --dynamic --defined-only $<TARGET_FILE:camber_c>)
  set_tests_properties(c_exports PROPERTIES PASS_REGULAR_EXPRESSION "^([0-9a-f]+ T camber_[a-z0-9_]+\n)+$")
endif()
