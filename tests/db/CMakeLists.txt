morpion_add_suite(db morpion_db)
