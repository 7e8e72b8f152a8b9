add_custom_target(test_layout)
add_test(NAME layout COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/layout.py)
