morpion_embed(morpion_features WEB_FILES ../web * KEPT_UNDER /web/)
set_source_files_properties(page/routes.c PROPERTIES
                            COMPILE_DEFINITIONS WEB_EDITION="${WEB_FILES_EDITION}")
