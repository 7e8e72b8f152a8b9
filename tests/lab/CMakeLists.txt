morpion_add_suite(lab morpion_lab)
