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

file(GLOB_RECURSE sources CONFIGURE_DEPENDS site/*.c)
add_library(morpion_site STATIC ${sources})
target_link_libraries(morpion_site PUBLIC morpion_db morpion_http)

add_subdirectory(features)
add_subdirectory(programs)

file(GLOB sources CONFIGURE_DEPENDS main.c commands/*.c)
add_library(morpion_commands OBJECT ${sources})
target_compile_definitions(morpion_commands PRIVATE MORPION_VERSION="${PROJECT_VERSION}")
target_link_libraries(morpion_commands PUBLIC morpion_arena morpion_bot morpion_lab morpion_features)

add_executable(morpion)
target_link_libraries(morpion PRIVATE morpion_commands)

# By this name, the program is `morpion arena`.
add_custom_target(arena ALL ${CMAKE_COMMAND} -E create_symlink morpion ${PROJECT_BINARY_DIR}/arena)
add_dependencies(arena morpion)

add_subdirectory(packaging)
if(MORPION_TESTS)
  add_subdirectory(tools)
endif()
