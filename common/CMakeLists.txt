file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(morpion_common STATIC ${sources})
morpion_export_headers(morpion_common common)
