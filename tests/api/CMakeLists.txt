morpion_add_suite(api morpion_api)
