morpion_embed_page(morpion_features WEB_FILES ${PROJECT_SOURCE_DIR}/server/web)
