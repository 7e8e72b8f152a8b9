/* Where every request begins: finding its route, its caller and its fields. */
#ifndef MORPION_SERVER_ROUTES_ROUTER_H
#define MORPION_SERVER_ROUTES_ROUTER_H

#include "server/http/http.h"
#include "server/routes/calls/route.h"

enum { ROUTER_MAX_BODY_SIZE = 64 * 1024 };

/* Each resource's table, then NULL. */
extern const Route *const ROUTE_TABLES[];

/* The transport's handler; `service` is a Service. */
void router_handle(void *service, HttpExchange *exchange);

/* The transport's `large_body_size`. */
size_t router_large_body_size(const char *path);

#endif
