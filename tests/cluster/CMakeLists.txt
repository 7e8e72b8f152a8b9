morpion_add_suite(cluster test_support)
set_tests_properties(cluster PROPERTIES LABELS black_box)
