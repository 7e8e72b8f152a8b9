/* `morpion pull`: keeps a file up to date with a site's finished matches. */
#ifndef MORPION_SERVER_PROGRAMS_PULL_PULL_H
#define MORPION_SERVER_PROGRAMS_PULL_PULL_H

#include "server/programs/pull/copy.h"

typedef struct {
    const char *server, *token, *to;
    const char *format;     /* "ndjson", "sqlite", or NULL to go by the file */
    const char *filters;    /* as Origin's, always spelt in the same way */
    const char *player;     /* a name, or NULL */
    const char *tournament; /* which is among `filters` too; or NULL */
    int patience_s;
} PullSettings;

/* After curl_global_init and halt_prepare. Returns the exit status. */
int pull_run(const PullSettings *settings);

#endif
