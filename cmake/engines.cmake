# Sets CAMBER_ENGINE_box2d, CAMBER_ENGINE_box2d3 and CAMBER_ENGINE_jolt to the target of each engine that is
# there. One that the including project has made or found comes first.

# Both versions of Box2D install a package and a target of the same name, so each is known by a header.
function(camber_find_box2d name header)
  find_path(CAMBER_${name}_INCLUDE box2d/${header})
  if(NOT CAMBER_${name}_INCLUDE)
    return()
  endif()
  find_library(CAMBER_${name}_LIBRARY NAMES box2d box2dd NO_DEFAULT_PATH PATHS ${CAMBER_${name}_INCLUDE}/..
    PATH_SUFFIXES lib/${CMAKE_SYSTEM_PROCESSOR}-linux-gnu lib lib64)
  set(library ${CAMBER_${name}_LIBRARY})
  if(NOT library)
    return()
  endif()
  set(CMAKE_CURRENT_BINARY_DIR ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_library(camber_found_${name} INTERFACE)
  camber_include_only(camber_found_${name} INTERFACE ${CAMBER_${name}_INCLUDE}/box2d)
  camber_link_only(camber_found_${name} INTERFACE ${library})
  set(CAMBER_ENGINE_${name} camber_found_${name} PARENT_SCOPE)
endfunction()

if(TARGET box2d::box2d)
  set(CAMBER_ENGINE_box2d box2d::box2d)
  set(CAMBER_ENGINE_box2d3 box2d::box2d)
elseif(TARGET box2d)
  set(CAMBER_ENGINE_box2d box2d)
  set(CAMBER_ENGINE_box2d3 box2d)
else()
  camber_find_box2d(box2d b2_world.h)
  camber_find_box2d(box2d3 math_functions.h)
endif()

if(NOT TARGET Jolt AND NOT TARGET Jolt::Jolt)
  find_package(Jolt QUIET GLOBAL)
  if(Jolt_FOUND AND EXISTS ${Jolt_DIR}/../../../conda-meta)
    # conda-forge builds Jolt without its debugging aids, but its CMake target turns them on for us, and
    # Jolt aborts at start-up when the two differ.
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG")
  endif()
endif()
if(TARGET Jolt)
  set(CAMBER_ENGINE_jolt Jolt)
elseif(TARGET Jolt::Jolt)
  set(CAMBER_ENGINE_jolt Jolt::Jolt)
endif()
