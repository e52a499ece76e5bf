find_package(GTest REQUIRED)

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
  add_test(NAME ${folder} COMMAND ${folder}_test)
endfunction()

foreach(folder math car ground models world kit)
  camber_test_folder(${folder})
endforeach()
