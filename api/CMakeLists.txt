pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(ICU REQUIRED IMPORTED_TARGET icu-uc icu-i18n)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
find_library(CSV_LIBRARY csv REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(morpion_api STATIC ${sources})
morpion_export_headers(morpion_api api)
# server/CMakeLists.txt generates these, since it knows the features.
morpion_embed(morpion_api API_DESCRIPTION ${PROJECT_BINARY_DIR}/generated openapi.json GZIP)
target_include_directories(morpion_api PUBLIC ${PROJECT_BINARY_DIR}/generated)
# The views name the store's records, but cannot call it: they get its headers and not its code.
target_include_directories(morpion_api PUBLIC ${PROJECT_BINARY_DIR}/include/db)
target_link_libraries(morpion_api PUBLIC morpion_common morpion_rules PkgConfig::JANSSON
                      PRIVATE PkgConfig::ICU PkgConfig::SODIUM ${CSV_LIBRARY})
