pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)

morpion_add_suite(server test_support PkgConfig::SQLITE)
target_compile_definitions(test_server PRIVATE PROJECT_VERSION="${PROJECT_VERSION}")
set_tests_properties(server PROPERTIES LABELS black_box)
morpion_repeat_on_postgresql(server)
