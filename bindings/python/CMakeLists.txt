find_package(Python 3.12 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
find_package(nanobind 2.12 CONFIG REQUIRED)
find_package(fmt REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/highway.cmake)

# The environments' logic. It knows nothing of Python, and is built for speed where the bindings are for size.
add_library(camber_races STATIC src/course.cpp src/course_rays.cpp src/races.cpp src/races_view.cpp)
camber_target(camber_races)
target_include_directories(camber_races PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(camber_races PRIVATE camber::camber camber::threads fmt::fmt hwy::hwy)
set_target_properties(camber_races PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

file(GLOB bindings CONFIGURE_DEPENDS src/bind_*.cpp)
nanobind_add_module(camber_python STABLE_ABI NB_SUPPRESS_WARNINGS src/arrays.cpp src/module.cpp src/records.cpp ${bindings})
camber_target(camber_python)
target_link_libraries(camber_python PRIVATE camber_races camber::io camber::measure camber::threads)
set_target_properties(camber_python PROPERTIES OUTPUT_NAME _core)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Or the core would export its functions, and call them through a table.
  target_link_options(camber_python PRIVATE LINKER:--exclude-libs,ALL)
endif()

nanobind_add_stub(camber_python_stub MODULE _core OUTPUT _core.pyi PYTHON_PATH $<TARGET_FILE_DIR:camber_python>
  PATTERN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/stub_patterns.txt DEPENDS camber_python)

install(TARGETS camber_python LIBRARY DESTINATION camber COMPONENT python)
install(TARGETS camber_program RUNTIME DESTINATION camber/bin COMPONENT python)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_core.pyi DESTINATION camber COMPONENT python)
