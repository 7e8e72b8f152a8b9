/* Strict readers of what the server exports. Each gives a reply whose `items` are the records. */
#ifndef MORPION_TESTS_TABLES_H
#define MORPION_TESTS_TABLES_H

#include "tests/support/reply.h"

Reply *ndjson_records(const char *lines);
/* Requires a byte-order mark, a header, and rows of its width that end in CR LF. A record maps
 * the header's names to strings. */
Reply *csv_records(const char *content, char delimiter);

#endif
