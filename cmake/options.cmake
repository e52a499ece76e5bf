set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

if(CAMBER_SANITIZE)
  # The vptr check needs type information, which the core is built without.
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize=vptr -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -g1 -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
elseif(CAMBER_STRICT)
  # Not with the sanitizers, whose extra code makes GCC warn falsely.
  set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
endif()

# The settings that every target of ours is compiled with.
function(camber_target name)
  target_compile_features(${name} PUBLIC cxx_std_20)
  if(NOT MSVC)
    # A fused multiply-add rounds differently, and only some processors have one.
    target_compile_options(${name} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic)
  endif()
endfunction()

# Gives a target one library's headers out of a folder that also holds others, which would shadow the
# compiler's own. The target sees them through a link in a folder with nothing else.
function(camber_include_only target scope headers)
  cmake_path(GET headers FILENAME name)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}_include)
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ${headers} ${folder}/${name} SYMBOLIC)
  target_include_directories(${target} SYSTEM ${scope} ${folder})
endfunction()
