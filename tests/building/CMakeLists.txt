pkg_check_modules(ARCHIVE REQUIRED IMPORTED_TARGET libarchive)

morpion_add_suite(building morpion_programs PkgConfig::ARCHIVE)
# Not all of test_support, some of whose names are those of the rules.
target_sources(test_building PRIVATE ../support/files.c ../support/scope.c)
target_compile_options(test_building PRIVATE -O0) # it needs no speed of its own
