morpion_add_suite(routes morpion_features)

add_custom_target(test_generator)
add_test(NAME generator COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/generator_test.py)
