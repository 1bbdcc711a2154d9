tilebake_sources(manual_sources .)
add_executable(tilebake-manual ${manual_sources})
target_link_libraries(tilebake-manual PRIVATE tilebake-commands tilebake-view-command)

set(manual ${PROJECT_BINARY_DIR}/manual)
add_custom_command(OUTPUT ${manual}/tilebake.md DEPENDS tilebake-manual
                   COMMAND ${CMAKE_COMMAND} -E make_directory ${manual}
                   COMMAND tilebake-manual ${manual}
                   COMMENT "Writing the man pages, completions and command reference" VERBATIM)
add_custom_target(manual ALL DEPENDS ${manual}/tilebake.md)
add_custom_target(reference VERBATIM COMMAND ${CMAKE_COMMAND} -E copy
                  ${manual}/tilebake.md ${PROJECT_SOURCE_DIR}/docs/commands.md)
add_dependencies(reference manual)

foreach(program tilebake ${view_program})
  install(FILES ${manual}/${program}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${manual}/${program}.bash RENAME ${program}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${manual}/_${program} DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endforeach()
