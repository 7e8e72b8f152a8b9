morpion_add_suite(sqlite morpion_db)
