cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
set(CAMBER_GIT_URL "" CACHE STRING "Where Camber's repository is")

include(FetchContent)
FetchContent_Declare(camber GIT_REPOSITORY ${CAMBER_GIT_URL} GIT_TAG main)
FetchContent_MakeAvailable(camber)
add_executable(game game.cpp)
target_link_libraries(game PRIVATE camber::camber)
