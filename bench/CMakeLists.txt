find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
if(NOT TARGET camber::jolt)
  message(FATAL_ERROR "The benchmark needs Jolt 5.5, and CAMBER_HOSTS")
endif()

# A library of its own, so that Jolt's compiler flags reach nothing else.
add_library(camber_bench_jolt STATIC jolt_fleet.cpp)
camber_target(camber_bench_jolt)
target_link_libraries(camber_bench_jolt PRIVATE camber::jolt)

add_executable(camber_bench
  accuracy_report.cpp c_report.cpp call_report.cpp camber_fleet.cpp camber_reports.cpp camber_scenes.cpp chart.cpp
  heap.cpp host_report.cpp land.cpp main.cpp peer_report.cpp rollback_report.cpp table.cpp timing.cpp)
camber_target(camber_bench)
target_link_libraries(camber_bench PRIVATE camber::c camber::io camber::threads camber_bench_jolt
  CLI11::CLI11 fmt::fmt)

find_path(CAMBER_BULLET_INCLUDE btBulletDynamicsCommon.h PATH_SUFFIXES bullet)
if(CAMBER_BULLET_INCLUDE)
  foreach(part IN ITEMS BulletDynamics BulletCollision LinearMath)
    find_library(CAMBER_${part} ${part} REQUIRED
      HINTS ${CAMBER_BULLET_INCLUDE}/../../lib/${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
    camber_link_only(camber_bench PRIVATE ${CAMBER_${part}})
  endforeach()
  target_include_directories(camber_bench SYSTEM PRIVATE ${CAMBER_BULLET_INCLUDE})
  target_sources(camber_bench PRIVATE bullet_fleet.cpp)
  target_compile_definitions(camber_bench PRIVATE CAMBER_BENCH_BULLET)
else()
  message(STATUS "Bullet was not found, so the benchmark will leave it out")
endif()

if(TARGET camber::box2d)
  target_link_libraries(camber_bench PRIVATE camber::box2d)
  target_sources(camber_bench PRIVATE box2d_fleet.cpp)
  target_compile_definitions(camber_bench PRIVATE CAMBER_BENCH_BOX2D)
else()
  message(STATUS "Box2D 2.4 was not found, so the benchmark will give the 2D models no ratio")
endif()

add_executable(camber_python_twin python_twin.cpp)
camber_target(camber_python_twin)
target_link_libraries(camber_python_twin PRIVATE camber::camber)
