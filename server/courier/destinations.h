/* Where a courier may go. Nothing here touches the network. */
#ifndef MORPION_SERVER_COURIER_DESTINATIONS_H
#define MORPION_SERVER_COURIER_DESTINATIONS_H

#include "server/base/address.h"

enum { HOST_SIZE = 256, ORIGIN_SIZE = HOST_SIZE + 16 };

typedef struct Destinations {
    bool takes_public;
    Networks networks;
    char hosts[MAX_NETWORKS][HOST_SIZE];
    int host_count;
    /* For a list that the operator did not write, and so has not vouched for: only https, on its
     * usual port, and at public addresses. */
    bool is_strict;
} Destinations;

/* From hosts, CIDR blocks and "public", separated by commas. "*.example.org" stands for every host
 * under example.org. */
bool destinations_parse(const char *list, Destinations *destinations);

typedef enum { URL_MAY_PASS, URL_MALFORMED, URL_REFUSED } UrlVerdict;

/* Refuses what can be refused before the name is resolved. Gives the host, unless it is malformed.
 */
UrlVerdict destinations_check_url(const Destinations *destinations, const char *url,
                                  char host[HOST_SIZE]);
/* For each address that the host resolves to. A host that is listed may be anywhere. */
bool destinations_allow(const Destinations *destinations, const char *host, Address address);

typedef struct {
    char host[HOST_SIZE];     /* without an IPv6 address's brackets */
    char origin[ORIGIN_SIZE]; /* as a browser writes it: in lower case, without the usual port */
    bool is_https, has_usual_port;
    bool is_only_origin; /* it has no user, path, query or fragment */
} UrlParts;

/* False unless it is a whole http or https address. */
bool url_read(const char *url, UrlParts *parts);

#endif
