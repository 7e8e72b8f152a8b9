# Makes rules/engine/ultimate/weights.c; see train.sh.
add_executable(trainer export.c main.c model.c selfplay.c)
target_include_directories(trainer PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(trainer PRIVATE morpion_rules)
# Lets the compiler reorder sums, and so vectorise them.
set_source_files_properties(model.c PROPERTIES COMPILE_OPTIONS -ffast-math)
