cmake_minimum_required(VERSION 3.21)
project(tilebake VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Converts, packs, draws and checks 2D game maps and their art")

option(TILEBAKE_WERROR "Treat warnings as errors" OFF)
option(TILEBAKE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests, which need cmocka" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
else()
  option(TILEBAKE_MAPS_ONLY "Offer tilebake::tilebake alone, and need no image library" OFF)
  # Inside another project, build only what that project uses.
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON) # the shared libraries are linked from the same objects
add_compile_definitions(_GNU_SOURCE)
# The field tables reach typed lists and enums through generic pointers, and pictures must not
# depend on whether the processor fuses multiplying and adding.
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers
                    -fno-strict-aliasing -ffp-contract=off -fno-semantic-interposition
                    $<$<BOOL:${TILEBAKE_WERROR}>:-Werror>)
# Constants are enumerators here, and newer clang warns where one meets a double.
add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion>)
if(TILEBAKE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
set(map_packages libcjson expat libdeflate libzstd)
set(image_packages libpng zlib libdeflate libjpeg pixman-1)
pkg_check_modules(TILEBAKE_MAP REQUIRED IMPORTED_TARGET ${map_packages})
pkg_check_modules(TILEBAKE_HEADERS REQUIRED libxxhash stb)

# Sets `variable` to the C files in the given folders.
function(tilebake_sources variable)
  list(TRANSFORM ARGN APPEND "/*.c" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# What the project's own code includes, beside the public headers.
add_library(tilebake-internal INTERFACE)
target_include_directories(tilebake-internal INTERFACE lib formats)
target_include_directories(tilebake-internal SYSTEM INTERFACE ${TILEBAKE_HEADERS_INCLUDE_DIRS})

tilebake_sources(map_sources lib/base lib/map lib/review lib/scene
                 formats/json formats/tiled formats/c formats/csv formats/ldtk formats/jobs)
add_library(tilebake STATIC ${map_sources})
target_include_directories(tilebake PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib/include>)
target_compile_definitions(tilebake PRIVATE TBKI_RELEASE="${PROJECT_VERSION}")
target_link_libraries(tilebake PRIVATE $<BUILD_INTERFACE:tilebake-internal>
                                       PkgConfig::TILEBAKE_MAP Threads::Threads m)
add_library(tilebake::tilebake ALIAS tilebake)
if(TILEBAKE_MAPS_ONLY)
  return()
endif()

pkg_check_modules(TILEBAKE_IMAGE REQUIRED IMPORTED_TARGET ${image_packages})
tilebake_sources(image_sources lib/image lib/render lib/atlas lib/dungeon
                 formats/image formats/atlas formats/phaser formats/westwood
                 formats/jobs/image formats/jobs/image/*)
add_library(tilebake-image STATIC ${image_sources})
target_link_libraries(tilebake-image PUBLIC tilebake
                      PRIVATE $<BUILD_INTERFACE:tilebake-internal> PkgConfig::TILEBAKE_IMAGE)
add_library(tilebake::image ALIAS tilebake-image)

# Loops over pixels are written for the vectoriser, which -O2 alone hardly uses.
target_compile_options(tilebake-image PRIVATE -ftree-vectorize)

add_subdirectory(tools)
include(tools/cmake/TilebakeConvert.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(tools/cmake/install.cmake)
  add_subdirectory(samples/dungeon-maker)
endif()
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
