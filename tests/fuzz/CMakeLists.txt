# One libFuzzer target a file in targets/. `./run fuzz` links them; any other build only compiles
# them, for the warnings and the linters.
add_library(fuzz_support OBJECT fuzz.c)
target_include_directories(fuzz_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(fuzz_support PUBLIC morpion_features)

add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS targets/*.c)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  if(MORPION_SANITIZE MATCHES "fuzzer")
    add_executable(fuzz_${name} ${source})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${source})
  endif()
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
