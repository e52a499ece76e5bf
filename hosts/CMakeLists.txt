# An adapter for each engine that is there. It is compiled with that engine's flags, and only when linked.
include(${PROJECT_SOURCE_DIR}/cmake/engines.cmake)

foreach(name box2d box2d3 jolt)
  if(NOT CAMBER_ENGINE_${name})
    continue()
  endif()
  add_library(camber_${name} STATIC EXCLUDE_FROM_ALL ${name}.cpp)
  add_library(camber::${name} ALIAS camber_${name})
  camber_target(camber_${name})
  target_include_directories(camber_${name} PUBLIC include)
  target_link_libraries(camber_${name} PUBLIC camber::camber ${CAMBER_ENGINE_${name}})
  set_target_properties(camber_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endforeach()
