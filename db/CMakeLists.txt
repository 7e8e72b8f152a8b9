pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3>=3.37)
find_path(UTHASH_INCLUDE uthash.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(morpion_db STATIC ${sources})
morpion_export_headers(morpion_db db)
morpion_embed(morpion_db SQLITE_MIGRATIONS migrations/sqlite)
target_include_directories(morpion_db SYSTEM PUBLIC ${UTHASH_INCLUDE})
target_link_libraries(morpion_db PUBLIC morpion_rules PRIVATE PkgConfig::SQLITE)
