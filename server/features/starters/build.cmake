# The linters read starter.c as they do our own C, so they must know how it is compiled.
add_library(starter_c OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/docs/bots/starter.c)

morpion_embed(morpion_features STARTER_FILES ${PROJECT_SOURCE_DIR}/docs/bots [Ss]tarter.*)
