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
  if(CAMBER_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
  endif()
elseif(CAMBER_STRICT)
  # Not with the sanitizers, whose extra code makes GCC warn falsely.
  set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
endif()

# For a target whose sources share most of their headers. Joined sources have no need of it.
function(camber_precompile target)
  if(NOT CAMBER_UNITY)
    target_precompile_headers(${target} ${ARGN})
  endif()
endfunction()

# Headers are most of what a source compiles, so a folder's sources are joined into one. Their private names
# must differ. A kernel stays apart, as Highway includes its source once for each instruction set.
function(camber_join_sources target)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(LENGTH sources count)
  if(count LESS 2)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    file(STRINGS ${source} kernel REGEX "hwy/foreach_target.h")
    if(NOT kernel)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# The settings that every target of ours is compiled with.
function(camber_target name)
  target_compile_features(${name} PUBLIC cxx_std_20)
  if(CAMBER_UNITY)
    camber_join_sources(${name})
  endif()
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

# Likewise for a library. The system's others must not mix with a conda environment's, and linking a copy keeps
# their folder off the run path.
function(camber_link_only target scope library)
  if(library MATCHES "^/usr/lib.*\\.so$")
    cmake_path(GET library FILENAME name)
    configure_file(${library} ${CMAKE_CURRENT_BINARY_DIR}/${name} COPYONLY)
    set(library ${CMAKE_CURRENT_BINARY_DIR}/${name})
  endif()
  target_link_libraries(${target} ${scope} ${library})
endfunction()

# For a cross build: lets find_package find a library as its headers alone, with some definitions.
function(camber_header_only name headers)
  add_library(${name} INTERFACE)
  add_library(${name}::${name} ALIAS ${name})
  file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${name}-config.cmake)
  camber_include_only(${name} INTERFACE ${headers})
  target_compile_definitions(${name} INTERFACE ${ARGN})
endfunction()
