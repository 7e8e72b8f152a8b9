/* A site with an admin, and its moderators. */
#ifndef MORPION_TESTS_STAFF_H
#define MORPION_TESTS_STAFF_H

#include "tests/support/play.h"

#define ADMIN_TOKEN "the-admin-token"

/* As SERVER_TEST, on a server that has that token. */
#define STAFFED_TEST(suite, name)                                                                  \
    SCOPED_TEST(suite, name, Server *server,                                                       \
                server_start((ServerOptions){.flags = {"--admin-token", ADMIN_TOKEN}}))

static inline Client the_admin(const Server *server) {
    return with_token(anonymous(server), ADMIN_TOKEN);
}

static inline Client new_moderator(const Server *server, const char *name) {
    Client player = sign_up(server, name);
    expect_status(
        request(the_admin(server), "PATCH", text("/v1/players/%s", name), "moderator=true"), 200);
    return player;
}

#endif
