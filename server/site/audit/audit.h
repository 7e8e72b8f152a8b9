/* Checks that everything in a database follows from its matches' options and moves. It reads one
 * moment of it, and so may run beside a server. */
#ifndef MORPION_SERVER_SITE_AUDIT_AUDIT_H
#define MORPION_SERVER_SITE_AUDIT_AUDIT_H

#include "db/store.h"

typedef struct Audit {
    Store *store;
    int64_t matches, moves, mismatches; /* so far */
} Audit;

/* False if the store failed. */
bool audit_run(Audit *audit);

/* Counts a mismatch, and prints it on standard output. */
__attribute__((format(printf, 2, 3))) void audit_report(Audit *audit, const char *format, ...);

#endif
