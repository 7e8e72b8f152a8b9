/* The libraries of preload/, which a test steers from outside the server. */
#ifndef MORPION_TESTS_SHIM_H
#define MORPION_TESTS_SHIM_H

#include "tests/support/server.h"

/* Sets the options' environment so that the server loads `library`, and returns `size` zeroed
 * bytes that it shares with the test. */
void *shim_attach(ServerOptions *options, const char *library, size_t size);

#endif
