# One program a folder, made of every C file in it. Further arguments are libraries.
function(morpion_add_bench name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c)
  add_executable(${name} ${sources})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

morpion_add_bench(arena morpion_rules morpion_program)
morpion_add_bench(pairing morpion_rules)
