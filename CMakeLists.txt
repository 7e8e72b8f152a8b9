cmake_minimum_required(VERSION 3.20)
project(morpion VERSION 0.3.0 LANGUAGES C
        DESCRIPTION "A multiplayer server for Ultimate Tic-Tac-Toe and Tempest")

option(MORPION_TESTS "Build the tests, benchmarks and tools" OFF)
option(MORPION_WERROR "Treat compiler warnings as errors" OFF)
set(MORPION_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes
                    -Wvla -Wno-missing-field-initializers -fstack-protector-strong)
if(MORPION_WERROR)
  add_compile_options(-Werror)
endif()
if(MORPION_SANITIZE)
  add_compile_options(-fsanitize=${MORPION_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${MORPION_SANITIZE})
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Headers are included as "folder/name.h". A target sees only the folders that it links, because
# each folder is reached through an include directory of its own: includes point one way.
function(morpion_export_headers target folder)
  set(root ${PROJECT_BINARY_DIR}/include/${folder})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${root}/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC ${root})
endfunction()

# Puts those of a folder's files that match the pattern in the target, as a table of EmbeddedFile
# (db/embedded.h) called `table`.
# With KEPT_UNDER PREFIX, each file has its gzip too, and pages name their scripts and style sheets
# by TABLE_EDITION, a digest of all the files, so that a browser may keep them for good.
function(morpion_embed target table folder pattern)
  cmake_parse_arguments(EMBED "" "KEPT_UNDER" "" ${ARGN})
  set(root ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${root} ${root}/${pattern})
  foreach(name IN LISTS names)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/${name})
    file(SHA1 ${root}/${name} digest)
    string(SHA1 edition "${edition} ${name} ${digest}")
  endforeach()
  string(SUBSTRING ${edition} 0 12 edition)
  set(${table}_EDITION ${edition} PARENT_SCOPE)

  set(code "#include \"db/embedded.h\"\n")
  foreach(name IN LISTS names)
    set(path ${root}/${name})
    string(MAKE_C_IDENTIFIER "file_${name}" symbol)
    set(packed "0, 0")
    if(EMBED_KEPT_UNDER)
      set(copy ${CMAKE_CURRENT_BINARY_DIR}/embedded_file)
      if(name MATCHES "\\.html$")
        file(READ ${path} text)
        string(REGEX REPLACE "\"(${EMBED_KEPT_UNDER})([^\"]*\\.(js|css))\"" "\"\\1${edition}/\\2\""
               text "${text}")
        file(WRITE ${copy} "${text}")
        set(path ${copy})
      endif()
      execute_process(COMMAND gzip -9n INPUT_FILE ${path} OUTPUT_FILE ${copy}.gz
                      RESULT_VARIABLE failure)
      if(failure)
        message(FATAL_ERROR "gzip cannot pack ${name}: ${failure}")
      endif()
      morpion_append_bytes(${symbol}_gz ${copy}.gz)
      set(packed "(const char *)${symbol}_gz, sizeof ${symbol}_gz - 1")
    endif()
    morpion_append_bytes(${symbol} ${path})
    file(SHA1 ${path} digest)
    string(APPEND rows "{\"${name}\", (const char *)${symbol}, sizeof ${symbol} - 1,"
                       " \"\\\"${digest}\\\"\", ${packed}},\n")
  endforeach()
  string(APPEND code "extern const EmbeddedFile ${table}[];\n"
                     "const EmbeddedFile ${table}[] = {\n${rows}{0}};\n")
  file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${table}.c CONTENT "${code}")
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${table}.c)
endfunction()

function(morpion_append_bytes symbol path)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  set(code "${code}static const unsigned char ${symbol}[] = {${bytes}0};\n" PARENT_SCOPE)
endfunction()

add_subdirectory(rules)
add_subdirectory(common)
add_subdirectory(db)
add_subdirectory(api)
add_subdirectory(server)

if(MORPION_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
