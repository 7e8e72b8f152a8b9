pkg_check_modules(CURL REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)

file(GLOB sources CONFIGURE_DEPENDS base/*.c)
add_library(morpion_base STATIC ${sources})
morpion_export_headers(morpion_base server)
target_link_libraries(morpion_base PUBLIC morpion_api Threads::Threads PkgConfig::SODIUM)

file(GLOB sources CONFIGURE_DEPENDS http/*.c)
add_library(morpion_http STATIC ${sources})
target_link_libraries(morpion_http PUBLIC morpion_base PRIVATE PkgConfig::MICROHTTPD)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS site/*.c)
add_library(morpion_site STATIC ${sources})
target_link_libraries(morpion_site PUBLIC morpion_base morpion_db)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS routes/*.c)
add_library(morpion_routes STATIC ${sources})
morpion_embed(morpion_routes WEB_FILES web *)
target_link_libraries(morpion_routes PUBLIC morpion_site morpion_http)

# Apart from the rest of bot/, so that benchmarks can run a program without any library.
add_library(morpion_program STATIC bot/program.c)
morpion_export_headers(morpion_program server)

file(GLOB sources CONFIGURE_DEPENDS bot/*.c)
list(FILTER sources EXCLUDE REGEX "/program\\.c$")
add_library(morpion_bot STATIC ${sources})
target_link_libraries(morpion_bot PUBLIC morpion_base morpion_program PkgConfig::CURL)

file(GLOB sources CONFIGURE_DEPENDS main.c commands/*.c)
add_library(morpion_commands OBJECT ${sources})
target_compile_definitions(morpion_commands PRIVATE MORPION_VERSION="${PROJECT_VERSION}")
target_link_libraries(morpion_commands PUBLIC morpion_bot morpion_routes)

add_executable(morpion)
target_link_libraries(morpion PRIVATE morpion_commands)

add_subdirectory(packaging)
if(MORPION_TESTS)
  add_subdirectory(tools)
endif()
