/* The plain types that every layer of the store shares. */
#ifndef MORPION_DB_TYPES_H
#define MORPION_DB_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Store Store;
typedef struct Statement Statement;

enum { STORE_ERROR_SIZE = 512, STORE_NAME_SIZE = 1024, SQL_MAX_VALUES = 96 };

typedef enum {
    /* Creates or upgrades the database. It is opened before its readers and closed after them. */
    STORE_WRITER,
    STORE_READER,    /* beside this process's writer */
    STORE_INSPECTOR, /* reads a database that must exist, whether or not it is being served */
} StoreRole;

typedef enum {
    STORE_IN_PLACE,
    STORE_UNLINKED, /* its file or its log is no longer at its path, but can still be read */
    STORE_OVERWRITTEN,
} StoreLoss;

typedef struct {
    enum { SQL_INTEGER, SQL_REAL, SQL_TEXT, SQL_BYTES } kind;
    int size; /* of bytes */
    union {
        int64_t integer;
        double real;
        const char *text; /* or the bytes; it must last until the rows are finished */
    };
} SqlValue;

typedef struct {
    const SqlValue *values;
    int count;
} SqlArguments;

/* The result of a query. A row's columns are read in order, each once. */
typedef struct {
    Store *store;
    const Statement *statement;
    void *cursor; /* the driver's; NULL once the rows are finished */
    int row;      /* the present one, from 0; it is -1 before the first */
    int column;   /* the next to be read */
} SqlRows;

#endif
