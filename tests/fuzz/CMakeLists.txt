# Only `./dev fuzz` builds it. Every build describes it, so that it is linted.
add_executable(camber_fuzz EXCLUDE_FROM_ALL fuzz.cpp)
camber_target(camber_fuzz)
target_include_directories(camber_fuzz PRIVATE .. ${CMAKE_CURRENT_BINARY_DIR}/../c)
target_compile_definitions(camber_fuzz PRIVATE CAMBER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(camber_fuzz PRIVATE camber::c_static camber::levels camber::recording GTest::gmock zstd::libzstd_shared)
target_link_options(camber_fuzz PRIVATE -fsanitize=fuzzer)
