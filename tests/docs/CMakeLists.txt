camber_test_folder(docs camber::io)
add_dependencies(docs_test camber_program)
target_compile_definitions(docs_test PRIVATE CAMBER_PROGRAM_DIR="$<TARGET_FILE_DIR:camber_program>")
