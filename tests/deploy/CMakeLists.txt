# package.sh builds it from the installed files. This is for the warnings and the linters.
add_library(outsider OBJECT outsider.c)
target_link_libraries(outsider PRIVATE morpion_rules)
