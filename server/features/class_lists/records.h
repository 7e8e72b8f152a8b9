/* What a class list gives once it is read. */
#ifndef MORPION_SERVER_FEATURES_CLASS_LISTS_RECORDS_H
#define MORPION_SERVER_FEATURES_CLASS_LISTS_RECORDS_H

#include "api/charset.h"
#include "server/features/class_lists/overrides.h"

enum { CLASS_LIST_MAX_ROWS = 1024, CLASS_LIST_MAX_SIZE = 1 << 20 };

typedef struct {
    int row;                                        /* as a spreadsheet numbers it */
    char *label, *external_id, *player, *player_id; /* each one line, or "" */
} ClassRow;

typedef enum {
    SKIP_NONE,
    SKIP_TITLE,         /* it is above the headings, or is a note such as "Page 2" */
    SKIP_HEADINGS,      /* it repeats them */
    SKIP_ABOUT_COLUMNS, /* as "Points Possible" */
    SKIP_SUMMARY,
    SKIP_TEST_STUDENT,
    SKIP_NOT_A_PUPIL,
    SKIP_LEFT,
    SKIP_ASKED,
} SkipReason;

typedef struct {
    int row;
    SkipReason why;
    char text[104]; /* its name, or else the start of its first cell */
} SkippedRow;

typedef struct ListReading ListReading; /* see reading.h */

/* What a list was read from. */
typedef struct {
    bool is_wanted; /* set beforehand, to keep the next two */
    Buffer bytes;   /* as they were sent */
    Buffer text;    /* in UTF-8, without a byte-order mark */
    Charset charset;
    size_t mark_size; /* of the byte-order mark that the bytes begin with, or 0 */
} ClassFile;

/* It starts as all zeroes, and needs class_list_free whatever fails. */
typedef struct {
    ClassRow *rows;
    int count;
    SkippedRow *skipped;
    int skipped_count;

    Overrides overrides;
    ClassFile file;
    bool is_json;
    char delimiter;
    int heading_row;      /* 0 if there is none */
    ListReading *reading; /* NULL unless it was read from a table */
} ClassList;

#endif
