find_package(GTest REQUIRED)

# GoogleTest's headers are most of what a test file compiles, so every test shares one precompiled copy.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(precompiled_gtest OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
camber_target(precompiled_gtest)
target_link_libraries(precompiled_gtest PRIVATE GTest::gmock_main)
target_precompile_headers(precompiled_gtest PRIVATE <gmock/gmock.h> <filesystem> <random>)

# One program a folder, so that a change relinks and reruns little. A folder that needs more than the
# core library has a CMakeLists.txt that calls this with the libraries.
function(camber_test_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_test ${sources})
  camber_target(${folder}_test)
  target_include_directories(${folder}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${folder}_test PRIVATE CAMBER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${folder}_test PRIVATE camber::camber GTest::gmock_main ${ARGN})
  target_precompile_headers(${folder}_test REUSE_FROM precompiled_gtest)
  add_test(NAME ${folder} COMMAND ${folder}_test --gtest_brief=1)
  if(CAMBER_STRICT)
    set_tests_properties(${folder} PROPERTIES FAIL_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
  endif()
endfunction()

foreach(folder math car ground models world kit)
  camber_test_folder(${folder})
endforeach()
