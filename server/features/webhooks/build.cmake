target_link_libraries(morpion_features PRIVATE PkgConfig::CURL)
