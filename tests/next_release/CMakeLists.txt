# The server as a later release might be: this folder's list of games takes the place of the real.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/server/commands/*.c)
add_executable(morpion_next registry.c ${PROJECT_SOURCE_DIR}/server/main.c ${sources})
target_compile_definitions(morpion_next PRIVATE MORPION_VERSION="next")
target_link_libraries(morpion_next PRIVATE morpion_bot morpion_routes)
