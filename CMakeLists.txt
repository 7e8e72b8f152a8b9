cmake_minimum_required(VERSION 3.20)
project(morpion VERSION 0.1.0 LANGUAGES C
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
                      -fno-omit-frame-pointer -g)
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
function(morpion_embed target table folder pattern)
  set(root ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${root} ${root}/${pattern})
  set(code "#include \"db/embedded.h\"\n")
  foreach(name IN LISTS names)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/${name})
    file(READ ${root}/${name} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(MAKE_C_IDENTIFIER "file_${name}" symbol)
    string(APPEND code "static const unsigned char ${symbol}[] = {${bytes}0};\n")
    file(SHA1 ${root}/${name} digest)
    string(APPEND rows "{\"${name}\", (const char *)${symbol}, sizeof ${symbol} - 1,"
                       " \"\\\"${digest}\\\"\"},\n")
  endforeach()
  string(APPEND code "extern const EmbeddedFile ${table}[];\n"
                     "const EmbeddedFile ${table}[] = {\n${rows}{0}};\n")
  file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${table}.c CONTENT "${code}")
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${table}.c)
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
