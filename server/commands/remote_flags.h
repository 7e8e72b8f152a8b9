/* The flags of the commands that call on a server. */
#ifndef MORPION_SERVER_COMMANDS_REMOTE_FLAGS_H
#define MORPION_SERVER_COMMANDS_REMOTE_FLAGS_H

#include "server/commands/command.h"

#define SERVER_FLAG                                                                                \
    { "server", "URL", "the server's address", "http://127.0.0.1:8080" }

/* A site's address without a trailing slash, which the caller frees. NULL has told the user why. */
char *remote_flags_address(const Arguments *arguments, const char *flag);
/* That of --server. */
char *remote_flags_server(const Arguments *arguments);
/* Whether --token, if it is given, can be one. False has told the user why. */
bool remote_flags_check_token(const Arguments *arguments);

#endif
