add_library(tilebake-fuzz-targets STATIC images.c jobs.c maps.c seeds.c trial.c westwood.c)
target_link_libraries(tilebake-fuzz-targets PUBLIC tilebake-test-support)

# Only `run` builds it, with clang.
add_executable(tilebake-fuzzer EXCLUDE_FROM_ALL fuzzer.c mutator.c)
target_link_libraries(tilebake-fuzzer PRIVATE tilebake-fuzz-targets)
target_link_options(tilebake-fuzzer PRIVATE -fsanitize=fuzzer)

tilebake_sources(command_sources ${PROJECT_SOURCE_DIR}/tools/tilebake)
add_executable(tilebake-failing failing.c heap.c ${command_sources})
target_link_options(tilebake-failing PRIVATE -Wl,--wrap=main)
target_include_directories(tilebake-failing PRIVATE ..)
target_link_libraries(tilebake-failing PRIVATE tilebake-separate-blocks tilebake-cli)
