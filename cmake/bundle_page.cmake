# Run by the build for morpion_embed_page. Writes each of the NAMES of FOLDER into the folder OUTPUT.
#
# A script or a style sheet is joined with all that it imports. A digest of these bundles is the
# page's edition, which is written to the file `edition`. The HTML names each bundle as
# /web/EDITION/NAME. That address never gives other bytes, so a browser may keep it for good.
cmake_minimum_required(VERSION 3.20)

set(bundles ${NAMES})
list(FILTER bundles INCLUDE REGEX "\\.(js|css)$")
# Functions keep their names, so that a player's stack trace can be read without a source map.
execute_process(COMMAND ${ESBUILD} ${bundles} --outdir=${OUTPUT} --bundle --format=esm --charset=utf8
                        --minify-whitespace --minify-syntax --log-level=warning
                WORKING_DIRECTORY ${FOLDER} COMMAND_ERROR_IS_FATAL ANY)

foreach(name IN LISTS bundles)
  file(SHA1 ${OUTPUT}/${name} digest)
  string(SHA1 edition "${edition} ${name} ${digest}")
endforeach()
string(SUBSTRING ${edition} 0 12 edition)
file(WRITE ${OUTPUT}/edition ${edition})

foreach(name IN LISTS NAMES)
  if(name MATCHES "\\.html$")
    file(READ ${FOLDER}/${name} html)
    string(REGEX REPLACE "\"/web/([^\"]*\\.(js|css))\"" "\"/web/${edition}/\\1\"" html "${html}")
    file(WRITE ${OUTPUT}/${name} "${html}")
  elseif(NOT name IN_LIST bundles)
    configure_file(${FOLDER}/${name} ${OUTPUT}/${name} COPYONLY)
  endif()
  # A file that is as it was must still look newer than its sources, or make would come back here.
  file(TOUCH ${OUTPUT}/${name})
endforeach()
