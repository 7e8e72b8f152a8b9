pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

add_custom_target(suites)
add_custom_target(black_box_suites)

# One Criterion program a folder, made of every C file under it. Further arguments are libraries.
function(morpion_add_suite name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  add_executable(test_${name} ${sources})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(test_${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(test_${name} PRIVATE PkgConfig::CRITERION PkgConfig::JANSSON ${ARGN})
  add_dependencies(suites test_${name})
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

# For a suite that drives the real binary. It needs no speed of its own, and compiles sooner so.
function(morpion_mark_black_box name)
  set_tests_properties(${name} PROPERTIES LABELS black_box)
  target_compile_options(test_${name} PRIVATE -O0)
  add_dependencies(black_box_suites test_${name})
endfunction()

# The same program again, on the database that tests/support/postgres.h describes.
function(morpion_repeat_on_postgresql name)
  add_test(NAME ${name}_on_postgresql COMMAND test_${name})
  set_tests_properties(${name}_on_postgresql PROPERTIES ENVIRONMENT TEST_DATABASE=postgresql)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS folders)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
