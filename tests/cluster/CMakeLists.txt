morpion_add_suite(cluster test_support)
morpion_mark_black_box(cluster)
target_compile_definitions(test_cluster PRIVATE NEXT_RELEASE="$<TARGET_FILE:morpion_next>")
add_dependencies(test_cluster morpion_next)
