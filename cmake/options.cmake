set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

# The settings that every target of ours is compiled with.
function(camber_target name)
  target_compile_features(${name} PUBLIC cxx_std_20)
  if(NOT MSVC)
    # A fused multiply-add rounds differently, and only some processors have one.
    target_compile_options(${name} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic)
  endif()
endfunction()
