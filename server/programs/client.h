/* Requests to the server, for one thread. A bot and a host both make theirs so. */
#ifndef MORPION_SERVER_PROGRAMS_CLIENT_H
#define MORPION_SERVER_PROGRAMS_CLIENT_H

#include <jansson.h>
#include <stdatomic.h>

#include "api/unicode.h"

typedef struct Client Client;

/* What it points to must outlive the client. */
typedef struct {
    const char *server; /* a URL without a trailing slash */
    const char *token, *agent;
    const char *prefix;      /* of its lines on standard error */
    int stop;                /* an eventfd that is never read: once written, every wait ends */
    atomic_bool *has_failed; /* set when the token is refused, which also writes `stop` */
    int timeout_s;           /* for a whole request; 0 for the usual */
} ClientSettings;

typedef struct {
    long status;  /* 0 without a whole answer */
    json_t *body; /* the client's until its next request; NULL unless it is JSON */
} Answer;

Client *client_new(ClientSettings settings);
void client_free(Client *client);

/* One attempt. A `body` makes it a POST. */
Answer client_try(Client *client, const char *path, const char *body);
/* The same as its last, which stopping does not cut short. */
void client_send_parting(Client *client, const char *path, const char *body);
void client_delete_parting(Client *client, const char *path);
/* Repeats the request, which must be safe to repeat, through lost answers, 429 and 5xx. The status
 * is 0 only if the client is stopping, which a 401 makes it do. */
Answer client_request(Client *client, const char *path, const char *body);
/* The same for a file, which may take as long as it keeps coming. Its bytes are the client's until
 * the next request. */
Answer client_download(Client *client, const char *path, Span *bytes);

typedef struct {
    void (*opened)(void *context); /* on each connection, before its first line */
    void (*line)(void *context, const char *line);
    void *context;
} Listener;

/* Reads an endless answer, reconnecting until the client stops or is refused for good. */
Answer client_listen(Client *client, const char *path, const Listener *listener);

/* What went wrong with the last request, in words. */
const char *client_trouble(const Client *client);
bool client_may_retry(Answer answer);
bool client_is_stopping(const Client *client);

#endif
