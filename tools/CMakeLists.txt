set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

tilebake_sources(cli_sources cli)
add_library(tilebake-cli STATIC ${cli_sources})
target_include_directories(tilebake-cli PUBLIC .)
target_link_libraries(tilebake-cli PUBLIC tilebake-image tilebake-internal)

tilebake_sources(command_sources tilebake)
add_executable(tilebake-program ${command_sources})
set_target_properties(tilebake-program PROPERTIES OUTPUT_NAME tilebake EXPORT_NAME program)
target_link_libraries(tilebake-program PRIVATE tilebake-cli)
add_executable(tilebake::program ALIAS tilebake-program)
