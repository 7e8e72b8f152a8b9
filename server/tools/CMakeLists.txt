# Makes rules/engine/*/weights.c; see train.sh. A network's size is fixed when it is compiled.
foreach(game ultimate tempest)
  add_executable(trainer_${game} trainer/main.c trainer/export.c trainer/model.c trainer/selfplay.c
                                 trainer/${game}.c)
  morpion_export_headers(trainer_${game} server)
  target_compile_definitions(trainer_${game} PRIVATE
                             SUBJECT_HEADER="server/tools/trainer/${game}.h")
  target_link_libraries(trainer_${game} PRIVATE morpion_rules)
endforeach()
# Lets the compiler reorder sums, and so vectorise them.
set_source_files_properties(trainer/model.c PROPERTIES COMPILE_OPTIONS -ffast-math)
