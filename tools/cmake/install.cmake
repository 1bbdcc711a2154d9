# The installed libraries, what else `cmake --install` installs, and the Debian package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Links the objects of the given libraries into NAME-shared and NAME-static, in which only the tbk_
# names are global.
function(tilebake_installed_libraries name export_name)
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  set(exports ${PROJECT_SOURCE_DIR}/tools/cmake/exports.map)
  add_library(${name}-shared SHARED ${objects})
  target_link_libraries(${name}-shared PRIVATE ${name})
  target_link_options(${name}-shared PRIVATE LINKER:--version-script=${exports} LINKER:--as-needed)
  # Before 1.0, each minor release may change the structs.
  set_target_properties(${name}-shared PROPERTIES
                        OUTPUT_NAME ${name} EXPORT_NAME ${export_name} LINK_DEPENDS ${exports}
                        VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

  # Only within one object can a name be local. Weak ones let a program name both libraries.
  add_custom_command(
    OUTPUT ${name}.o
    COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o ${name}.o ${objects}
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=tbk_* --weaken-symbol=tbk_* ${name}.o
    DEPENDS ${ARGN} ${objects}
    COMMAND_EXPAND_LISTS VERBATIM)
  add_library(${name}-static STATIC ${PROJECT_BINARY_DIR}/${name}.o)
  set_target_properties(${name}-static PROPERTIES
                        OUTPUT_NAME ${name} EXPORT_NAME ${export_name}-static LINKER_LANGUAGE C
                        ARCHIVE_OUTPUT_DIRECTORY static)
  target_link_libraries(${name}-static PRIVATE PkgConfig::TILEBAKE_MAP Threads::Threads m)
endfunction()

# The image library calls internal functions of the map library, so it holds both.
# Copying only those functions would give a program two of each lock and cache key.
tilebake_installed_libraries(tilebake tilebake tilebake)
tilebake_installed_libraries(tilebake-image image tilebake-image tilebake)
target_link_libraries(tilebake-image-static PRIVATE PkgConfig::TILEBAKE_IMAGE)

install(DIRECTORY lib/include/tilebake TYPE INCLUDE)
install(FILES README.md TYPE DOC OPTIONAL)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)

if(TARGET tilebake-view)
  set(view_program tilebake-view)
  install(TARGETS tilebake-view)
endif()

# The manual's generator has to run on the machine that builds.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_subdirectory(tools/manual)
endif()

# ---- The CMake package. The static targets have a file of their own, as they need more packages.

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tilebake)
install(TARGETS tilebake-shared tilebake-image-shared tilebake-program EXPORT tilebake-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS tilebake-static tilebake-image-static EXPORT tilebake-static-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT tilebake-targets NAMESPACE tilebake:: DESTINATION ${package_folder})
install(EXPORT tilebake-static-targets NAMESPACE tilebake:: DESTINATION ${package_folder})
configure_file(tools/cmake/tilebake-config.cmake.in tilebake-config.cmake @ONLY)
write_basic_package_version_file(tilebake-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/tilebake-config.cmake
              ${PROJECT_BINARY_DIR}/tilebake-config-version.cmake tools/cmake/TilebakeConvert.cmake
        DESTINATION ${package_folder})

# ---- pkg-config. Paths start at the file's own folder, so the prefix can move.

# Dependencies are given as flags: as requirements, even shared linking would need their headers.
function(tilebake_pkg_config name description requires)
  set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH headers ${folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  list(TRANSFORM CMAKE_C_IMPLICIT_LINK_DIRECTORIES PREPEND -L OUTPUT_VARIABLE needless)
  set(libraries ${ARGN})
  list(REMOVE_ITEM libraries ${needless})
  list(JOIN libraries " " libraries)
  configure_file(tools/cmake/tilebake.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

tilebake_pkg_config(tilebake "Loads, edits and saves 2D game maps" ""
                    ${TILEBAKE_MAP_STATIC_LDFLAGS} -pthread -lm)
tilebake_pkg_config(tilebake-image "${PROJECT_DESCRIPTION}" "tilebake = ${PROJECT_VERSION}"
                    ${TILEBAKE_IMAGE_STATIC_LDFLAGS})

# ---- The Debian package

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/tools/cmake/debian.cmake)
set(CPACK_PACKAGE_CONTACT "The tilebake authors" CACHE STRING "Who maintains the package")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
string(CONCAT CPACK_DEBIAN_PACKAGE_DESCRIPTION
       "A command-line toolkit and a previewer for Tiled, LDtk and CSV maps and their\n"
       "tile sheets, with the C libraries that they are built on.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# For linking the static libraries.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libcjson-dev libexpat1-dev libdeflate-dev libzstd-dev libpng-dev
    zlib1g-dev libjpeg-dev libpixman-1-dev)
list(JOIN CPACK_DEBIAN_PACKAGE_SUGGESTS ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
