include(${PROJECT_SOURCE_DIR}/cmake/highway.cmake)

file(GLOB sources CONFIGURE_DEPENDS base/*.cpp math/*.cpp parts/*.cpp car/*.cpp ground/*.cpp models/*.cpp world/*.cpp
  world/contacts/*.cpp world/hosts/*.cpp kit/*.cpp)
add_library(camber STATIC ${sources})
add_library(camber::camber ALIAS camber)
camber_target(camber)
target_include_directories(camber PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(camber PRIVATE hwy::hwy)
set_target_properties(camber PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT MSVC)
  target_compile_options(camber PRIVATE -fno-exceptions -fno-rtti)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Or position-independent code could inline none of its own functions.
  target_compile_options(camber PRIVATE -fno-semantic-interposition)
endif()

# These headers are most of what a source compiles. A kernel's source must include Highway itself, once
# for each target.
camber_precompile(camber PRIVATE <hwy/highway.h> <algorithm> <cmath> <functional> <memory>
  <memory_resource> <optional> <span> <string> <unordered_map> <variant> <vector>)
foreach(source ${sources})
  file(STRINGS ${source} kernel REGEX "hwy/foreach_target.h")
  if(kernel)
    set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    if(CAMBER_SANITIZE)
      # Marking the scope of each of a kernel's thousands of temporaries would take most of a test's time.
      # And it has few branches to guide a fuzzer.
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS
        "-fno-sanitize-address-use-after-scope;-fno-sanitize=fuzzer-no-link")
    endif()
  endif()
endforeach()

# It names every model's rules before their sources define them.
set_source_files_properties(models/model.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NOT CAMBER_ALL_SIMD)
  target_compile_definitions(camber PRIVATE HWY_COMPILE_ONLY_STATIC)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # This leaves AVX-512, AVX2, SSE2 (which Highway 1.0 lacks) and scalar. Each further target lengthens
  # the build and would be no faster than one of these. A better target has a lower bit.
  target_compile_definitions(camber PRIVATE HWY_COMPILE_ALL_ATTAINABLE HWY_BROKEN_EMU128=1
    "HWY_DISABLED_TARGETS=((HWY_AVX3-1)|HWY_SSE4|HWY_SSSE3|HWY_EMU128)")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  # A scalable vector cannot be a member of a struct.
  target_compile_definitions(camber PRIVATE HWY_DISABLED_TARGETS=HWY_ALL_SVE)
endif()
