# The features, each a folder that exports NAME_FEATURE. They hear of an event in this order, and
# `morpion copy` takes their tables in it.
set(MORPION_FEATURES
    ratings # before webhooks, whose message about a match has its change of ratings
    webhooks # before tournaments, so that a game's end is announced before what follows from it
    erasure # before annulments, which ask it for the names of a player who is being removed
    annulments
    computer
    puzzles
    tournaments
    submissions
    hosts
    class_lists
    slips
    rosters
    grades
    follows
    blocks
    moderation
    reports
    push
    sync
    histories
    starters
    page
)
set(MORPION_FEATURES ${MORPION_FEATURES} CACHE INTERNAL "")

add_library(morpion_features STATIC ${CMAKE_CURRENT_BINARY_DIR}/list.c)
target_link_libraries(morpion_features PUBLIC morpion_site)

foreach(name IN LISTS MORPION_FEATURES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  target_sources(morpion_features PRIVATE ${sources})
  include(${name}/build.cmake OPTIONAL) # for one that needs more than its C files
  string(TOUPPER ${name}_FEATURE table)
  string(APPEND declarations "extern const Feature ${table};\n")
  string(APPEND addresses "&${table}, ")
endforeach()

file(CONFIGURE OUTPUT list.c CONTENT "#include \"server/features/list.h\"
${declarations}const Feature *const FEATURES[] = {${addresses}NULL};
")
