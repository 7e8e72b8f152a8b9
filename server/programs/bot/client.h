/* Requests to the server, for one thread. Every wait ends when the bot stops. */
#ifndef MORPION_SERVER_PROGRAMS_BOT_CLIENT_H
#define MORPION_SERVER_PROGRAMS_BOT_CLIENT_H

#include "server/programs/bot/account.h"

typedef struct Client Client;

typedef struct {
    long status;  /* 0 without a whole answer */
    json_t *body; /* the client's until its next request; NULL unless it is JSON */
} Answer;

Client *client_new(Bot *bot);
void client_free(Client *client);

/* One attempt. A `body` makes it a POST. */
Answer client_try(Client *client, const char *path, const char *body);
/* The same as its last, which the bot's stopping does not cut short. */
void client_send_parting(Client *client, const char *path, const char *body);
/* Repeats the request, which must be safe to repeat, through lost answers, 429 and 5xx. The status
 * is 0 only if the bot is stopping, which a 401 makes it do. */
Answer client_request(Client *client, const char *path, const char *body);

typedef struct {
    void (*opened)(void *context); /* on each connection, before its first line */
    void (*line)(void *context, const char *line);
    void *context;
} Listener;

/* Reads an endless answer, reconnecting until the bot stops or is refused for good. */
Answer client_listen(Client *client, const char *path, const Listener *listener);

/* What went wrong with the last request, in words. */
const char *client_trouble(const Client *client);
bool client_may_retry(Answer answer);
bool client_is_stopping(const Client *client);

#endif
