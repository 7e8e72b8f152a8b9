/* The site that a pull reads from. */
#ifndef MORPION_SERVER_PROGRAMS_PULL_SOURCE_H
#define MORPION_SERVER_PROGRAMS_PULL_SOURCE_H

#include "common/buffer.h"
#include "server/programs/pull/record.h"
#include "server/programs/remote.h"

/* What an export's headers say. */
typedef struct {
    char site[PULL_ID_SIZE];
    int64_t restored_after, last_change, changes;
} ExportHead;

/* Either may end the answer by returning false. */
typedef struct {
    bool (*begin)(void *context, const ExportHead *head);
    bool (*take)(void *context, const Record *record);
    void *context;
} ExportReader;

typedef enum {
    EXPORT_WHOLE,
    EXPORT_STOPPED, /* by the reader, or because it is no export, which the user has been told */
    EXPORT_FAILED,  /* ask source_await_retry */
} ExportEnd;

typedef struct {
    Remote remote;
    int patience_s;
    bool has_token;

    bool is_reached;          /* some connection has been made */
    int failures;             /* since the last progress */
    int64_t first_failure_ms; /* of those */

    /* Of the present request. */
    const ExportReader *reader; /* NULL unless it is an export */
    ExportHead head;
    bool has_begun, is_stopped;
    int64_t change; /* the last that came */
    long status;    /* 0 without a whole answer */
    Buffer received;
} Source;

void source_open(Source *source, const char *server, const char *token, int patience_s);
void source_close(Source *source);

/* One attempt to read the records after a change. `filters` is a query, or empty. */
ExportEnd source_export(Source *source, const char *filters, int64_t after,
                        const ExportReader *reader);
/* After a failed request, pauses before the next. False if it is no use to try again, or the pull
 * was interrupted. */
bool source_await_retry(Source *source);

/* GETs `folder` + `name`, with retries. `found` is for the caller to free, and NULL after a 404. */
bool source_look_up(Source *source, const char *folder, const char *name, json_t **found);

#endif
