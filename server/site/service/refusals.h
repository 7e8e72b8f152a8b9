/* What the transport sends by itself, in wire form. The caller frees each. */
#ifndef MORPION_SERVER_SITE_SERVICE_REFUSALS_H
#define MORPION_SERVER_SITE_SERVICE_REFUSALS_H

char *refusal_of_connection(void);
char *refusal_of_oversized_head(void);

#endif
