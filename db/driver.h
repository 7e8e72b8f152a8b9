/* What a kind of database provides. Each function reports a failure through store_fail, and only
 * `rollback`, `finish`, `discard` and `close` are called after one. */
#ifndef MORPION_DB_DRIVER_H
#define MORPION_DB_DRIVER_H

#include "common/buffer.h"
#include "db/types.h"

typedef struct {
    void (*open)(Store *store, const char *location);
    void (*close)(Store *store);

    void (*begin)(Store *store, bool writing);
    void (*commit)(Store *store);
    void (*rollback)(Store *store);

    void (*script)(Store *store, const char *sql);
    void (*write)(Store *store, Statement *statement, SqlArguments arguments, bool exactly_one);
    void *(*query)(Store *store, Statement *statement, SqlArguments arguments);
    void (*discard)(void *prepared);   /* what those two left in a statement, or NULL */
    bool (*next)(const SqlRows *rows); /* whether there is a row of that number */
    void (*finish)(void *cursor);
    int64_t (*integer)(const SqlRows *rows, int column);
    double (*real)(const SqlRows *rows, int column);
    const char *(*text)(const SqlRows *rows, int column);
    void (*add_bytes)(const SqlRows *rows, int column, Buffer *out);
} Driver;

enum { RECENT_STATEMENTS = 509 }; /* a prime, since addresses are aligned */

struct Store {
    const Driver *driver;
    void *connection; /* the driver's */
    StoreRole role;
    bool failed, in_doubt;
    bool damaged; /* it stays set once forgiven, since the transaction can then only roll back */
    int write_count;
    StoreLoss loss;
    char error[STORE_ERROR_SIZE];
    Statement *statements, *recent[RECENT_STATEMENTS]; /* see statement.c */
};

extern const Driver SQLITE_DRIVER, POSTGRES_DRIVER;

#define UNEXPECTED_ROW "a row was not as expected, in: %.60s"

#endif
