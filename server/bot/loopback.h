/* Whether a server is on this machine, going by its URL alone. */
#ifndef MORPION_SERVER_BOT_LOOPBACK_H
#define MORPION_SERVER_BOT_LOOPBACK_H

#include <stdbool.h>

bool url_is_loopback(const char *url);

#endif
