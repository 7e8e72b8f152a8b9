pkg_check_modules(CRYPTO REQUIRED IMPORTED_TARGET libcrypto>=3.0)
target_link_libraries(morpion_features PUBLIC morpion_courier PRIVATE PkgConfig::CRYPTO)
