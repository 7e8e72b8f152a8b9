/* All that a test of the real binary needs:
 *
 *     SERVER_TEST(moves, the_first_may_go_anywhere) {
 *         Match match = match_of_ada_and_bob(server);
 *         expect_json(match_move(match.x, match.id, "e5", 0), 200, "{'turn': 'o'}");
 *     }
 */
#ifndef MORPION_TESTS_HARNESS_H
#define MORPION_TESTS_HARNESS_H

#include "tests/support/docs.h"
#include "tests/support/files.h"
#include "tests/support/play.h"
#include "tests/support/postgres.h"
#include "tests/support/raw.h"

#include <criterion/criterion.h>
#include <string.h>

/* Only there to end a hang, so it is generous enough for a busy machine under a sanitizer. */
#define TEST_TIMEOUT_S 120

/* Criterion ignores failures in .fini, so the final checks run as part of the test itself. */
#define SCOPED_TEST(suite, name, parameter, argument)                                              \
    static void suite##_##name##_body(parameter);                                                  \
    Test(suite, name, .timeout = TEST_TIMEOUT_S, .fini = scope_release) {                          \
        suite##_##name##_body(argument);                                                           \
        scope_run_checks();                                                                        \
        postgres_skip_if_unused();                                                                 \
    }                                                                                              \
    static void suite##_##name##_body(parameter)

/* A test that is given `server`, running on an empty database. */
#define SERVER_TEST(suite, name)                                                                   \
    SCOPED_TEST(suite, name, Server *server, server_start((ServerOptions){0}))

/* A test that starts what it needs by itself. */
#define PROCESS_TEST(suite, name) SCOPED_TEST(suite, name, void, )

#endif
