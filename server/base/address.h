/* Clients' addresses, and the proxies that may vouch for them. */
#ifndef MORPION_SERVER_BASE_ADDRESS_H
#define MORPION_SERVER_BASE_ADDRESS_H

#include <netinet/in.h>
#include <stdbool.h>
#include <stdint.h>

enum { MAX_NETWORKS = 32 };

/* An IPv4 address is held in its IPv6 form. */
typedef struct in6_addr Address;

typedef struct {
    struct {
        Address base;
        int bits;
    } items[MAX_NETWORKS];
    int count;
} Networks;

/* From addresses or CIDR blocks, separated by commas. */
bool networks_parse(const char *text, Networks *networks);

bool networks_contain(const Networks *networks, Address address);

bool address_parse(const char *text, Address *address);
Address address_of_socket(const struct sockaddr *peer);
/* Whether it is globally routable. */
bool address_is_public(Address address);

/* The peer, unless it is trusted: then the last address in `forwarded_for` (X-Forwarded-For, or
 * NULL) that is not. Whatever comes before that one, the client could have written itself. */
Address address_of_client(const struct sockaddr *peer, const char *forwarded_for,
                          const Networks *trusted);

/* What one subscriber has: an IPv4 address, or an IPv6 /64. */
Address address_of_subscriber(Address address);
void address_format(Address address, char text[INET6_ADDRSTRLEN]);

/* An owner for fair queues, which is no player's key. */
uint64_t address_as_owner(Address address);

#endif
