pkg_check_modules(CURL REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(LIBPQ REQUIRED IMPORTED_TARGET libpq)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC PkgConfig::CRITERION PkgConfig::JANSSON
                      PRIVATE PkgConfig::CURL PkgConfig::SQLITE PkgConfig::LIBPQ)

target_compile_definitions(test_support PRIVATE MORPION_BINARY="$<TARGET_FILE:morpion>")
target_compile_options(test_support PRIVATE -O0) # as the suites that use it
add_dependencies(test_support morpion)

# Hundreds of these run in a test of something else, so it has the rules without a sanitizer.
if(MORPION_SANITIZE)
  get_target_property(rules_sources morpion_rules SOURCES)
  add_library(plain_rules STATIC ${rules_sources})
  set_target_properties(plain_rules PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # they are linted once
  target_include_directories(plain_rules PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(plain_rules PUBLIC -fno-sanitize=all -O2)
else()
  add_library(plain_rules ALIAS morpion_rules)
endif()
add_executable(leveled programs/leveled.c)
target_link_options(leveled PRIVATE -fno-sanitize=all)
target_link_libraries(leveled PRIVATE plain_rules PkgConfig::JANSSON m)
target_compile_definitions(test_support PUBLIC LEVELED_PROGRAM="$<TARGET_FILE:leveled>")
add_dependencies(test_support leveled)

add_executable(new_site programs/new_site.c)
target_link_libraries(new_site PRIVATE morpion_features)
add_custom_command(TARGET new_site POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E rm -f new_site.db new_site.db-mark
  COMMAND new_site new_site.db)
target_compile_definitions(test_support PRIVATE NEW_SITE="${CMAKE_CURRENT_BINARY_DIR}/new_site.db")
add_dependencies(test_support new_site)

# These are loaded ahead of a sanitizer's runtime, so they are built without one.
foreach(shim time_shift disk_fault checkpoint_stop stalled_resolver)
  add_library(${shim} MODULE preload/${shim}.c)
  target_compile_options(${shim} PRIVATE -fno-sanitize=all)
  target_link_options(${shim} PRIVATE -fno-sanitize=all)
  string(TOUPPER ${shim}_LIBRARY macro)
  target_compile_definitions(test_support PUBLIC ${macro}="$<TARGET_FILE:${shim}>")
  add_dependencies(test_support ${shim})
endforeach()
target_link_libraries(checkpoint_stop PRIVATE PkgConfig::SQLITE)

# Criterion's runner crashes under ThreadSanitizer, so only the server under test is built with it.
if(MORPION_SANITIZE STREQUAL "thread")
  target_compile_options(test_support PUBLIC -fno-sanitize=thread)
  target_link_options(test_support PUBLIC -fno-sanitize=thread)
endif()
