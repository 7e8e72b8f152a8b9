pkg_check_modules(LIBPQ REQUIRED IMPORTED_TARGET libpq)

morpion_add_suite(db morpion_features PkgConfig::LIBPQ)
morpion_repeat_on_postgresql(db)
