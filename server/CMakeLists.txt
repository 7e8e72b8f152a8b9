pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)

file(GLOB sources CONFIGURE_DEPENDS base/*.c)
add_library(morpion_base STATIC ${sources})
morpion_export_headers(morpion_base server)
target_link_libraries(morpion_base PUBLIC morpion_api Threads::Threads PkgConfig::SODIUM)

file(GLOB sources CONFIGURE_DEPENDS http/*.c)
add_library(morpion_http STATIC ${sources})
target_link_libraries(morpion_http PUBLIC morpion_base PRIVATE PkgConfig::MICROHTTPD)
