pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Debian's Python, which has the packages that tools/packages installs.
find_program(TILEBAKE_PYTHON python3 HINTS /usr/bin REQUIRED)
get_filename_component(default_shared ${PROJECT_SOURCE_DIR}/../shared ABSOLUTE)
set(TILEBAKE_SHARED ${default_shared} CACHE PATH "The corpus and judges; tests skip without them")

set(test_environment
    TILEBAKE=$<TARGET_FILE:tilebake-program>
    TILEBAKE_SOURCE=${PROJECT_SOURCE_DIR}
    TILEBAKE_BUILD=${PROJECT_BINARY_DIR}
    TILEBAKE_SHARED=${TILEBAKE_SHARED}
    PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support
    PYTHONDONTWRITEBYTECODE=1)

tilebake_sources(support_sources support)
add_library(tilebake-test-support STATIC ${support_sources})
target_include_directories(tilebake-test-support PUBLIC .)
target_link_libraries(tilebake-test-support PUBLIC tilebake-image tilebake-internal PkgConfig::CMOCKA)

# Linked before the library, it makes each piece of an arena an allocation that can fail.
add_library(tilebake-separate-blocks OBJECT ../lib/base/memory.c)
target_compile_definitions(tilebake-separate-blocks PRIVATE TBKI_SEPARATE_BLOCKS)
target_link_libraries(tilebake-separate-blocks PRIVATE tilebake tilebake-internal)
add_subdirectory(fuzz)

# Each FOLDER/NAME_test.c or .py is the test FOLDER/NAME, with the label FOLDER.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c */*_test.py)
if(TILEBAKE_SANITIZE)
  list(FILTER suites EXCLUDE REGEX "^(install|manual)/") # they would find nothing new
endif()
foreach(suite IN LISTS suites)
  string(REGEX REPLACE "_test\\.[a-z]+$" "" name ${suite})
  get_filename_component(folder ${suite} DIRECTORY)
  if(suite MATCHES "\\.c$")
    string(REPLACE "/" "-" target test/${name})
    add_executable(${target} ${suite})
    target_link_libraries(${target} PRIVATE tilebake-fuzz-targets)
    add_test(NAME ${name} COMMAND ${target})
  else()
    add_test(NAME ${name} COMMAND ${TILEBAKE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/${suite})
  endif()
  set_tests_properties(${name} PROPERTIES
                       LABELS ${folder} SKIP_RETURN_CODE 77 ENVIRONMENT "${test_environment}")
endforeach()
target_sources(test-fuzz-allocation PRIVATE fuzz/heap.c)
target_link_libraries(test-faults-library PRIVATE tilebake-separate-blocks)

# Programs that the tests and the benchmark run.
add_executable(bench-load bench/load.c)
target_link_libraries(bench-load PRIVATE tilebake)
add_executable(walk ../samples/walk.c)
target_link_libraries(walk PRIVATE tilebake-image)
if(TARGET tilebake-viewer)
  add_executable(frame-cost bench/frame_cost.c)
  target_link_libraries(frame-cost PRIVATE tilebake-viewer)
endif()
