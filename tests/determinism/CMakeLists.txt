camber_test_folder(determinism camber::threads)

add_executable(print_hashes standalone/print_hashes.cpp scene.cpp)
camber_target(print_hashes)
target_link_libraries(print_hashes PRIVATE camber::camber)
