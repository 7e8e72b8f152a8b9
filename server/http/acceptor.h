/* A thread that accepts connections and deals them out to the loops. The library's own accepting
 * would leave clients past its limit waiting in silence. */
#ifndef MORPION_SERVER_HTTP_ACCEPTOR_H
#define MORPION_SERVER_HTTP_ACCEPTOR_H

#include "server/http/http.h"

typedef struct Acceptor Acceptor;

/* Borrows all three. Returns NULL and sets errno on failure. */
Acceptor *acceptor_start(int listen_fd, HttpLoop *const *loops, const HttpConfig *config);
/* Shuts the listening socket down, waits for the thread and frees it. */
void acceptor_stop(Acceptor *acceptor);

#endif
