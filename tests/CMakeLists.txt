pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

# Every suite is a test of CTest's, and is built by the target test_NAME. scripts/test.sh runs them.
# One that is labelled `slow` is left to `./run check`.
# A feature's own tests are in the suite's features/NAME/, and go when it leaves the list.

add_compile_definitions(SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One Criterion program a folder, made of every C file under it. Further arguments are libraries.
function(morpion_add_suite name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
  list(FILTER sources EXCLUDE REGEX "^features/")
  foreach(feature IN LISTS MORPION_FEATURES)
    file(GLOB own CONFIGURE_DEPENDS features/${feature}/*.c)
    list(APPEND sources ${own})
  endforeach()
  add_executable(test_${name} ${sources})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(test_${name} PRIVATE PkgConfig::CRITERION PkgConfig::JANSSON ${ARGN})
  # Tests need no speed of their own, and compile in half the time so. What they test is optimised.
  target_compile_options(test_${name} PRIVATE -O0)
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

# For a suite that drives the real binary.
function(morpion_mark_black_box name)
  set_tests_properties(${name} PROPERTIES LABELS black_box)
endfunction()

# The same program again, on the database that tests/support/postgres.h describes.
function(morpion_repeat_on_postgresql name)
  add_test(NAME ${name}_on_postgresql COMMAND test_${name})
  set_tests_properties(${name}_on_postgresql PROPERTIES ENVIRONMENT TEST_DATABASE=postgresql)
endfunction()

# A folder's *.test.js, which Node runs against the real binary.
function(morpion_add_node_suite name folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.test.js)
  foreach(feature IN LISTS MORPION_FEATURES)
    file(GLOB own CONFIGURE_DEPENDS ${folder}/features/${feature}/*.test.js)
    list(APPEND files ${own})
  endforeach()
  # Left to itself, Node would keep a core free. The one more takes up what the others leave idle.
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  math(EXPR at_once "${cores} + 1")
  add_custom_target(test_${name})
  add_dependencies(test_${name} test_support)
  add_test(NAME ${name}
           COMMAND ${CMAKE_COMMAND} -E env MORPION_BINARY=$<TARGET_FILE:morpion>
                   node --test --test-reporter=tap --test-concurrency=${at_once} ${files})
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS folders)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

morpion_add_node_suite(promises web/promises)
morpion_add_node_suite(simulation simulation)
# Nearly all that it allocates dies young, so a larger nursery spares the collector much copying.
set_tests_properties(simulation PROPERTIES ENVIRONMENT NODE_OPTIONS=--max-semi-space-size=64)
morpion_add_node_suite(web web)
morpion_add_node_suite(firefox web/firefox)
morpion_add_node_suite(webkit web/webkit)

# These tests have a smaller size in their own suites.
add_test(NAME server_at_full_size COMMAND test_server --filter host_class/*)
add_test(NAME web_at_full_size
         COMMAND ${CMAKE_COMMAND} -E env MORPION_BINARY=$<TARGET_FILE:morpion>
                 node --test --test-reporter=tap ${CMAKE_CURRENT_SOURCE_DIR}/web/reference.test.js)
set_tests_properties(server_at_full_size web_at_full_size PROPERTIES ENVIRONMENT TEST_SIZE=full)

set_tests_properties(firefox webkit server_at_full_size web_at_full_size PROPERTIES LABELS slow)
