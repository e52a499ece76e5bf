find_package(fmt REQUIRED)

# The tests and the page of the manual make the same comparisons.
add_library(validation_compare STATIC compare/commonroad.cpp compare/data_table.cpp compare/tires.cpp)
camber_target(validation_compare)
target_include_directories(validation_compare PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(validation_compare PUBLIC CAMBER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(validation_compare PUBLIC camber::io)

camber_test_folder(validation validation_compare)

add_executable(validation_page page/main.cpp page/plot.cpp)
camber_target(validation_page)
target_link_libraries(validation_page PRIVATE validation_compare camber::measure fmt::fmt)
