/* Work that outlasts a transaction. It is stored with its cause, so a crash cannot lose it. */
#ifndef MORPION_DB_WORK_H
#define MORPION_DB_WORK_H

#include "db/records.h"
#include "db/store.h"

typedef struct {
    int kind; /* the number of a feature's WorkKind */
    int64_t subject;
    /* One more stored number, under the name that suits the kind. When a background job ends, it
     * removes its work only if this is unchanged; so raising it asks for the work again. */
    union {
        int64_t stage;    /* for code that serves every kind */
        int64_t ply;      /* of a match, when the work was asked for */
        int64_t round;    /* the last that was paired */
        PlayerKey player; /* who asked */
        int64_t cursor;   /* how far it has got */
        int64_t count;    /* of attempts, looks or requests */
    };
    int leases; /* how often it has been given to a background job */
    int64_t due_ms;
} Work;

bool store_load_work(Store *store, int kind, int64_t subject, Work *work);
/* Unless the subject has work of that kind already. */
void store_add_work(Store *store, const Work *work);
/* Adds or replaces it. */
void store_save_work(Store *store, const Work *work);
/* Only if it is still at that stage. */
void store_remove_work(Store *store, const Work *work);

DueList store_list_work(Store *store, size_t limit);
/* Makes all that is leased due at once. */
void store_end_leases(Store *store);

#endif
