pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3>=3.37)
pkg_check_modules(LIBPQ REQUIRED IMPORTED_TARGET libpq>=14)
find_path(UTHASH_INCLUDE uthash.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(morpion_db STATIC ${sources})
morpion_export_headers(morpion_db db)
morpion_embed(morpion_db MIGRATIONS migrations *.sql)
target_include_directories(morpion_db SYSTEM PUBLIC ${UTHASH_INCLUDE})
target_link_libraries(morpion_db PUBLIC morpion_common morpion_rules
                      PRIVATE PkgConfig::SQLITE PkgConfig::LIBPQ Threads::Threads)
