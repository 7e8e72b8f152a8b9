/* Closing on a client that may still be sending. A plain close would answer its bytes with a
 * reset, which can destroy the refusal before it is read. */
#ifndef MORPION_SERVER_HTTP_LINGER_H
#define MORPION_SERVER_HTTP_LINGER_H

#include "server/http/loop.h"

/* Any thread. Takes the socket, ends its output, and discards its input for a short while. */
void linger_close(HttpLoop *loop, int fd);
/* Closes at once all that still linger. */
void lingers_close(HttpLoop *loop);

#endif
