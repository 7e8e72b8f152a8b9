/* Exchanges that wait for a moment without being suspended, which would take the socket out of the
 * library's epoll set and put it back. The library then asks after them in each pass, always claims
 * to have work left, and may close their connection before they are answered. */
#ifndef MORPION_SERVER_HTTP_STANDBY_H
#define MORPION_SERVER_HTTP_STANDBY_H

#include "server/http/connection.h"

/* Inside the library's handler, in place of a suspension. */
void standby_begin(Connection *connection);
/* Harmless if it is not standing by. */
void standby_end(Connection *connection);
/* Inside the handler's further calls. It suspends one that has waited too long. */
void standby_check(Connection *connection);

/* The library has ended the request of one that is unanswered. The connection's memory then stays
 * until standby_drop_orphan, which follows its answer. */
void standby_make_orphan(Connection *connection);
void standby_drop_orphan(Connection *connection);

#endif
