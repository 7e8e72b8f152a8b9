# Bundles the web page in FOLDER, and puts the result inside a target as the table `table`:
#
#   morpion_embed_page(TARGET TABLE FOLDER)
#
# The files at the top of FOLDER are served. Those in its subfolders are only what they import.
function(morpion_embed_page target table folder)
  find_program(ESBUILD esbuild REQUIRED)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*)
  file(GLOB names CONFIGURE_DEPENDS LIST_DIRECTORIES false RELATIVE ${folder} ${folder}/*)
  # An editor's hidden files and backups are no part of the page.
  list(FILTER sources EXCLUDE REGEX "/[.#][^/]*$|~$")
  list(FILTER names EXCLUDE REGEX "^[.#]|~$")

  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bundle_page.cmake)
  set(bundled ${CMAKE_CURRENT_BINARY_DIR}/bundled)
  list(TRANSFORM names PREPEND ${bundled}/ OUTPUT_VARIABLE outputs)
  add_custom_command(
    OUTPUT ${outputs} ${bundled}/edition
    COMMAND ${CMAKE_COMMAND} -DESBUILD=${ESBUILD} -DFOLDER=${folder} "-DNAMES=${names}"
            -DOUTPUT=${bundled} -P ${script}
    DEPENDS ${script} ${sources}
    VERBATIM)
  morpion_embed(${target} ${table} ${bundled} "${names};edition" GZIP)
endfunction()
