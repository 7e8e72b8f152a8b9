morpion_add_suite(http morpion_http)
