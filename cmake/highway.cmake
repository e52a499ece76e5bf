# Provides hwy::hwy, unless the project that includes Camber has done so.
if(TARGET hwy::hwy)
  return()
endif()

if(EMSCRIPTEN)
  # WebAssembly has one instruction set and so no dispatch: the headers of any Highway will do.
  find_path(CAMBER_HIGHWAY_INCLUDE hwy/highway.h HINTS $ENV{CONDA_PREFIX}/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  add_library(camber_highway INTERFACE)
  add_library(hwy::hwy ALIAS camber_highway)
  camber_include_only(camber_highway INTERFACE ${CAMBER_HIGHWAY_INCLUDE}/hwy)
  target_compile_options(camber_highway INTERFACE -msimd128)
  target_compile_definitions(camber_highway INTERFACE HWY_COMPILE_ONLY_STATIC HWY_HEADER_ONLY)
else()
  find_package(hwy REQUIRED)
endif()
