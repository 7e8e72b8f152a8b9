pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)

morpion_add_suite(server test_support PkgConfig::SQLITE)
target_compile_definitions(test_server PRIVATE PROJECT_VERSION="${PROJECT_VERSION}")
add_dependencies(test_server morpion_next)
morpion_mark_black_box(server)
morpion_repeat_on_postgresql(server)
set_tests_properties(server_on_postgresql PROPERTIES LABELS slow)
