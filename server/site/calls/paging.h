/* What all paged lists share. */
#ifndef MORPION_SERVER_SITE_CALLS_PAGING_H
#define MORPION_SERVER_SITE_CALLS_PAGING_H

#include "api/cursor.h"
#include "server/site/calls/call.h"

typedef struct {
    const char *list;
    size_t limit;
    bool resumed; /* else `after` is all zeroes */
    Cursor after;
} Page;

/* Reads the query and opens the list in `out`. False sets the problem. */
bool page_begin(Call *call, const char *list, Page *page);
/* `next` is NULL on the last page. */
void page_end(Call *call, const Page *page, const Cursor *next);

#endif
