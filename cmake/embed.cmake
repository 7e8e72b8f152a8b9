# Puts files inside a target, as a table of EmbeddedFile (db/embedded.h) called `table`:
#
#   morpion_embed(TARGET TABLE FOLDER PATTERN [GZIP])
#
# PATTERN is either a wildcard, which is looked for under FOLDER, or a list of names in it. Named
# files need not exist yet, so a custom command of the same directory may make them. With GZIP, each
# file is kept compressed too. The table is written by the build, whenever one of its files changes.
function(morpion_embed target table folder pattern)
  cmake_parse_arguments(EMBED GZIP "" "" ${ARGN})
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  set(names ${pattern})
  if(pattern MATCHES "[*]")
    file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/${pattern})
  endif()
  list(SORT names)
  list(TRANSFORM names PREPEND ${folder}/ OUTPUT_VARIABLE paths)

  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_table.cmake)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${table}.c)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DTABLE=${table} -DFOLDER=${folder} "-DNAMES=${names}"
            -DGZIP=${EMBED_GZIP} -DOUTPUT=${output} -P ${script}
    DEPENDS ${script} ${paths}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
