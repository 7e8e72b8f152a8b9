morpion_add_suite(site morpion_site)
