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

include(cmake/embed.cmake)
include(cmake/page.cmake)

add_subdirectory(rules)
add_subdirectory(common)
add_subdirectory(db)
add_subdirectory(api)
add_subdirectory(server)

if(MORPION_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
