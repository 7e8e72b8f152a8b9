pkg_check_modules(ARCHIVE REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp)
file(GLOB sources CONFIGURE_DEPENDS *.c sandbox/*.c building/*.c)
add_library(morpion_programs STATIC ${sources})
morpion_embed(morpion_programs BUILDING_FILES building/built_in *)
target_link_libraries(morpion_programs PUBLIC morpion_base morpion_db PkgConfig::CURL
                      PRIVATE PkgConfig::ARCHIVE PkgConfig::SECCOMP)

# The sandbox's keeper is a small executable of its own, which morpion carries inside itself. It
# must start at once and need nothing but the C library, so it has no sanitizer.
file(GLOB sources CONFIGURE_DEPENDS sandbox/keeper/*.c)
add_executable(keeper ${sources})
set_target_properties(keeper PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(keeper PRIVATE $<TARGET_PROPERTY:morpion_base,INCLUDE_DIRECTORIES>)
target_compile_options(keeper PRIVATE -fno-sanitize=all)
target_link_options(keeper PRIVATE -fno-sanitize=all -s)
morpion_embed(morpion_programs KEEPER ${CMAKE_CURRENT_BINARY_DIR} keeper)
add_dependencies(morpion_programs keeper)

file(GLOB sources CONFIGURE_DEPENDS bot/*.c host/*.c)
add_library(morpion_bot STATIC ${sources})
target_link_libraries(morpion_bot PUBLIC morpion_programs)

pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS pull/*.c)
add_library(morpion_pull STATIC ${sources})
morpion_embed(morpion_pull PULL_TABLES pull *.sql)
target_link_libraries(morpion_pull PUBLIC morpion_programs PRIVATE PkgConfig::SQLITE PkgConfig::ZLIB)

file(GLOB sources CONFIGURE_DEPENDS arena/*.c)
add_library(morpion_arena STATIC ${sources})
target_link_libraries(morpion_arena PUBLIC morpion_programs)

file(GLOB sources CONFIGURE_DEPENDS ../lab/*.c)
add_library(morpion_lab STATIC ${sources})
morpion_embed(morpion_lab LAB_STYLES ../lab/styles *.css)
target_link_libraries(morpion_lab PUBLIC morpion_programs)
