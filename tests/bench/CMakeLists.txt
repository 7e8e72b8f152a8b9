# One program a folder, made of every C file under it. Further arguments are libraries.
function(morpion_add_bench name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  add_executable(${name} ${sources})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

morpion_add_bench(pairing morpion_rules)
morpion_add_bench(puzzle_making morpion_rules)
morpion_add_bench(fill morpion_features)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)
morpion_add_bench(bare PkgConfig::MICROHTTPD)

morpion_add_bench(instant)
morpion_add_bench(thinker) # a host builds it; this is for the warnings

morpion_add_bench(speed morpion_api morpion_db m)
add_dependencies(speed morpion fill bare instant)
target_compile_definitions(speed PRIVATE MORPION_PROGRAM="$<TARGET_FILE:morpion>"
                           FILL_PROGRAM="$<TARGET_FILE:fill>" INSTANT_PROGRAM="$<TARGET_FILE:instant>"
                           BARE_PROGRAM="$<TARGET_FILE:bare>"
                           BOARDGAME_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/boardgame")
