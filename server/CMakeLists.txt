pkg_check_modules(CURL REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)

file(GLOB sources CONFIGURE_DEPENDS base/*.c)
add_library(morpion_base STATIC ${sources})
morpion_export_headers(morpion_base server)
target_link_libraries(morpion_base PUBLIC morpion_api Threads::Threads PkgConfig::SODIUM
                      PRIVATE PkgConfig::ZLIB)

file(GLOB sources CONFIGURE_DEPENDS http/*.c)
add_library(morpion_http STATIC ${sources})
target_link_libraries(morpion_http PUBLIC morpion_base PRIVATE PkgConfig::MICROHTTPD)

file(GLOB sources CONFIGURE_DEPENDS courier/*.c)
add_library(morpion_courier STATIC ${sources})
target_link_libraries(morpion_courier PUBLIC morpion_base PRIVATE PkgConfig::CURL)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS site/*.c)
add_library(morpion_site STATIC ${sources})
target_link_libraries(morpion_site PUBLIC morpion_db morpion_http)

add_subdirectory(features)
add_subdirectory(programs)

# Joins the parts of the API's description, and makes the tables of routes from them: see
# docs/routes.md. It is done while configuring, so that an editor or a linter finds the headers.
find_program(PYTHON python3 REQUIRED)
list(TRANSFORM MORPION_FEATURES PREPEND server/features/ OUTPUT_VARIABLE folders)
foreach(folder api server/site/players server/site/matches ${folders} server/site/service)
  file(GLOB part CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
       ${PROJECT_SOURCE_DIR}/${folder}/openapi.json)
  list(APPEND parts ${part})
endforeach()
execute_process(COMMAND ${PYTHON} -B api/generator/generate.py ${PROJECT_BINARY_DIR}/generated ${parts}
                WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
file(GLOB generator ${PROJECT_SOURCE_DIR}/api/generator/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${generator})
foreach(part IN LISTS parts)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${part})
  string(REGEX MATCH "api|site|features" library ${part}) # the first of them in its path
  cmake_path(REPLACE_EXTENSION part .c)
  target_sources(morpion_${library} PRIVATE ${PROJECT_BINARY_DIR}/generated/${part})
endforeach()

file(GLOB sources CONFIGURE_DEPENDS main.c commands/*.c)
add_library(morpion_commands OBJECT ${sources})
target_compile_definitions(morpion_commands PRIVATE MORPION_VERSION="${PROJECT_VERSION}")
target_link_libraries(morpion_commands PUBLIC morpion_arena morpion_bot morpion_lab morpion_pull
                      morpion_features)

add_executable(morpion)
target_link_libraries(morpion PRIVATE morpion_commands)

add_subdirectory(packaging)
if(MORPION_TESTS)
  add_subdirectory(tools)
endif()
