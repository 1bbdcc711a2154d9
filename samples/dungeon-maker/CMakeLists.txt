# Makes ../dungeon, and uses nothing but the public API.
add_executable(dungeon-maker main.c art.c describe.c perspective.c)
target_link_libraries(dungeon-maker PRIVATE tilebake-image m)
set_target_properties(dungeon-maker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
