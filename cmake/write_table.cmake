# Run by the build for morpion_embed. Writes OUTPUT, a C file that holds the NAMES of FOLDER as TABLE.
cmake_minimum_required(VERSION 3.20)

# Adds an array to `code`: the file's bytes, and then a NUL.
function(append_array symbol path)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  set(code "${code}static const unsigned char ${symbol}[] = {${bytes}0};\n" PARENT_SCOPE)
endfunction()

set(code "#include \"db/embedded.h\"\n")
foreach(name IN LISTS NAMES)
  set(path ${FOLDER}/${name})
  string(MAKE_C_IDENTIFIER "file_${name}" symbol)
  append_array(${symbol} ${path})
  set(packed "0, 0")
  if(GZIP)
    # -n leaves the date out, so that the same sources give the same binary.
    execute_process(COMMAND gzip -9n INPUT_FILE ${path} OUTPUT_FILE ${OUTPUT}.gz
                    COMMAND_ERROR_IS_FATAL ANY)
    append_array(${symbol}_gz ${OUTPUT}.gz)
    set(packed "(const char *)${symbol}_gz, sizeof ${symbol}_gz - 1")
  endif()
  file(SHA1 ${path} digest)
  string(APPEND rows "{\"${name}\", (const char *)${symbol}, sizeof ${symbol} - 1,"
                     " \"\\\"${digest}\\\"\", ${packed}},\n")
endforeach()
file(WRITE ${OUTPUT} "${code}extern const EmbeddedFile ${TABLE}[];\n"
                     "const EmbeddedFile ${TABLE}[] = {\n${rows}{0}};\n")
