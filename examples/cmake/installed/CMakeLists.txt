cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

find_package(camber REQUIRED COMPONENTS io)
add_executable(game ../../first_car.cpp)
target_link_libraries(game PRIVATE camber::camber camber::io)
