# The server as a later release might be: this folder's list of games takes the place of the real.
add_executable(morpion_next registry.c)
target_link_libraries(morpion_next PRIVATE morpion_commands)
