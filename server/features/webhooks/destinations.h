/* Where webhooks may go. Nothing here touches the network. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_DESTINATIONS_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_DESTINATIONS_H

#include "api/problem.h"
#include "server/base/address.h"

enum { HOST_SIZE = 256 };

typedef struct Destinations {
    bool takes_public;
    Networks networks;
    char hosts[MAX_NETWORKS][HOST_SIZE];
    int host_count;
} Destinations;

/* From hosts, CIDR blocks and "public", separated by commas. */
bool destinations_parse(const char *list, Destinations *destinations);

/* Refuses what can be refused before the name is resolved, and gives the host. */
bool destinations_check_url(const Destinations *destinations, const char *url, char host[HOST_SIZE],
                            Problem *problem);
/* For each address that the host resolves to. A host that is listed may be anywhere. */
bool destinations_allow(const Destinations *destinations, const char *host, Address address);

#endif
