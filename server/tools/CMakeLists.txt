file(GLOB sources CONFIGURE_DEPENDS arena/*.c)
add_executable(arena ${sources})
target_link_libraries(arena PRIVATE morpion_rules morpion_program)

# Makes rules/engine/ultimate/weights.c; see train.sh.
file(GLOB sources CONFIGURE_DEPENDS trainer/*.c)
add_executable(trainer ${sources})
morpion_export_headers(trainer server)
target_link_libraries(trainer PRIVATE morpion_rules)
# Lets the compiler reorder sums, and so vectorise them.
set_source_files_properties(trainer/model.c PROPERTIES COMPILE_OPTIONS -ffast-math)
