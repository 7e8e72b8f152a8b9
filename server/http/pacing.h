/* Bulky streams take turns, a few blocks at a time. However many are open, and however fast their
 * clients read, a turn of the loop stays short. */
#ifndef MORPION_SERVER_HTTP_PACING_H
#define MORPION_SERVER_HTTP_PACING_H

#include "server/http/connection.h"

/* Whether it may send a block now. If not, it is suspended until its turn. */
bool pacing_admits(Connection *connection);
void pacing_give_turns(HttpLoop *loop);
/* For an exchange that ends. */
void pacing_forget(Connection *connection);

#endif
