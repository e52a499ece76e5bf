# find_package(camber) gives camber::camber. COMPONENTS names the other libraries that are wanted, and finds
# what those need.
include(CMakeFindDependencyMacro)
set(camber_io_needs tomlplusplus fmt)
set(camber_levels_needs assimp fmt PNG pugixml ZLIB zstd)
set(camber_measure_needs fmt)
set(camber_threads_needs TBB)

find_dependency(hwy)
include(${CMAKE_CURRENT_LIST_DIR}/camber-targets.cmake)
if(TARGET camber::levels)  # Scenario files can name levels.
  list(APPEND camber_io_needs ${camber_levels_needs})
endif()
set(camber_recording_needs ${camber_io_needs} zstd)
foreach(camber_part IN LISTS camber_FIND_COMPONENTS)
  if(NOT TARGET camber::${camber_part})
    set(camber_FOUND FALSE)
    set(camber_NOT_FOUND_MESSAGE "camber::${camber_part} is not installed; build Camber with it.")
    return()
  endif()
  foreach(camber_need IN LISTS camber_${camber_part}_needs)
    find_dependency(${camber_need})
  endforeach()
endforeach()
