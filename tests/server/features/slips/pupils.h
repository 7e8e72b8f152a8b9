/* A class of two, Ada and Bob, whom a teacher has enrolled. */
#ifndef MORPION_TESTS_SERVER_FEATURES_SLIPS_PUPILS_H
#define MORPION_TESTS_SERVER_FEATURES_SLIPS_PUPILS_H

#include "tests/server/features/webhooks/receiver.h"
#include "tests/support/tournaments.h"

/* `settings` are members of the request that creates their tournament. */
Tournament class_open(Client teacher, const char *settings);
/* Sends their list, which makes the accounts Ada and Bob or recognises them. */
Reply *class_enrol(Tournament cup);
Reply *slip_ask(Tournament cup, const char *player);
/* The same, requiring 201. */
Reply *slip_give(Tournament cup, const char *player);
Reply *code_send(const Server *server, const char *code);
/* The holder of the answer's `token`. */
Client holder_of(const Server *server, const Reply *reply);

#endif
