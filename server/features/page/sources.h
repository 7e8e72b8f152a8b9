/* For --page-from: the page's files as they lie on disk, so that an edit shows on reload. */
#ifndef MORPION_SERVER_FEATURES_PAGE_SOURCES_H
#define MORPION_SERVER_FEATURES_PAGE_SOURCES_H

#include "common/buffer.h"

/* Before any request. False if the folder holds no page. */
bool page_sources_open(const char *path);
bool page_sources_are_open(void);

/* Adds a file's bytes to `out`. `name` comes from a request, and may be anything. False unless it
 * leads to a plain file inside the folder that is not hidden. */
bool page_sources_read(const char *name, Buffer *out);

#endif
