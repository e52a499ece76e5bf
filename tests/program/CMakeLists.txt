find_package(nlohmann_json REQUIRED)

camber_test_folder(program camber::io camber::threads nlohmann_json::nlohmann_json)
add_dependencies(program_test camber_program)
target_compile_definitions(program_test PRIVATE CAMBER_PROGRAM_FILE="$<TARGET_FILE:camber_program>")
