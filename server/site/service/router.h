/* Where every request begins: finding its route, its caller and its fields. */
#ifndef MORPION_SERVER_SITE_SERVICE_ROUTER_H
#define MORPION_SERVER_SITE_SERVICE_ROUTER_H

#include "server/http/http.h"
#include "server/site/calls/route.h"

enum { ROUTER_MAX_BODY_SIZE = 64 * 1024 };

/* The transport's handler; `service` is a Service. */
void router_handle(void *service, HttpExchange *exchange);

/* The transport's `large_body_size`. */
size_t router_large_body_size(const char *path);

#endif
