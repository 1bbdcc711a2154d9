# tilebake_convert(<target> INPUTS <file or folder>... DESTINATION <folder> TO <extension>
#                  [OPTIONS <argument>...])
#
# Adds a target, built by default, that runs `tilebake convert` whenever a map, or anything that a
# map uses, has changed. Relative inputs start from the current source folder, and a relative
# destination from the current binary folder.

cmake_policy(VERSION 3.21)

function(tilebake_convert target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DESTINATION;TO" "INPUTS;OPTIONS")
  if(NOT arg_INPUTS OR NOT arg_DESTINATION OR NOT arg_TO OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tilebake_convert(${target}) takes INPUTS, DESTINATION, TO and OPTIONS")
  endif()
  if(TARGET tilebake::program)
    set(program tilebake::program)
  else()
    find_program(TILEBAKE_PROGRAM tilebake REQUIRED)
    set(program "${TILEBAKE_PROGRAM}")
  endif()

  set(inputs)
  foreach(input IN LISTS arg_INPUTS)
    cmake_path(ABSOLUTE_PATH input NORMALIZE)
    list(APPEND inputs "${input}")
  endforeach()
  cmake_path(ABSOLUTE_PATH arg_DESTINATION BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

  # Outputs that would not change keep their times, so a stamp records the run.
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${target}.stamp")
  add_custom_command(
    OUTPUT "${stamp}"
    COMMAND "${program}" convert ${inputs} -o "${arg_DESTINATION}" --to "${arg_TO}" ${arg_OPTIONS}
            --depfile "${stamp}.d" --depfile-target "${stamp}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS "${program}"
    DEPFILE "${stamp}.d"
    COMMENT "Converting the maps of ${target}"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${stamp}")
endfunction()
