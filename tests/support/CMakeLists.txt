pkg_check_modules(CURL REQUIRED IMPORTED_TARGET libcurl)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC PkgConfig::CRITERION PkgConfig::JANSSON
                      PRIVATE PkgConfig::CURL)

target_compile_definitions(test_support PRIVATE MORPION_BINARY="$<TARGET_FILE:morpion>")
add_dependencies(test_support morpion)

# It is loaded ahead of a sanitizer's runtime, so it is built without one.
add_library(time_shift MODULE preload/time_shift.c)
target_compile_options(time_shift PRIVATE -fno-sanitize=all)
target_link_options(time_shift PRIVATE -fno-sanitize=all)
target_compile_definitions(test_support PRIVATE TIME_SHIFT_LIBRARY="$<TARGET_FILE:time_shift>")
add_dependencies(test_support time_shift)

# Criterion's runner crashes under ThreadSanitizer, so only the server under test is built with it.
if(MORPION_SANITIZE STREQUAL "thread")
  target_compile_options(test_support PUBLIC -fno-sanitize=thread)
  target_link_options(test_support PUBLIC -fno-sanitize=thread)
endif()
