/* The SQL that finds texts, and overwrites them. Each list has the next few after a place. */
#ifndef MORPION_SERVER_FEATURES_ERASURE_STORE_H
#define MORPION_SERVER_FEATURES_ERASURE_STORE_H

#include "db/records.h"
#include "db/schema.h"

/* Of a player who has been removed. removal.c explains its `cursor`. */
enum { WORK_ERASING = 32 };

/* Names */

enum { MAX_FORMER_NAMES = 32 };

typedef struct {
    PlayerKey player;
    int64_t number; /* it rises with each of the player's */
    char name[RECORD_NAME_SIZE];
    int64_t since_at, until_at;
} FormerName;

typedef struct {
    FormerName items[MAX_FORMER_NAMES];
    int count;
} FormerNames;

/* The oldest first. One who was removed by a release that did not keep them has none. */
void store_load_former_names(Store *store, PlayerKey player, FormerNames *names);
void store_add_former_name(Store *store, const FormerName *name);
void store_remove_former_name(Store *store, const FormerName *name);
void store_remove_former_names(Store *store, PlayerKey player);

/* Matches */

/* Each is NULL if there is none. */
typedef struct {
    char *ending, *correction, *annulment;
} Notes;

typedef struct {
    int64_t place; /* in the list that it is from */
    int64_t key;
    char id[RECORD_ID_SIZE];
    PlayerKey ended_by, corrected_by;
    int64_t finished_at, corrected_at, annulled_at;
    Notes notes; /* the caller frees them */
} MatchNotes;

typedef struct {
    MatchNotes *items; /* the caller frees it */
    size_t count;
} MatchNotesList;

typedef enum { MATCHES_ENDED_WITH_A_NOTE, MATCHES_CORRECTED, MATCHES_PLAYED } NotesSource;

MatchNotesList store_list_notes(Store *store, NotesSource source, PlayerKey player, int64_t after);
/* Beside the version that brings them. */
void store_save_notes(Store *store, int64_t match, Notes notes);

/* Tournaments */

typedef struct {
    int64_t tournament;
    char *text;       /* the caller frees it */
    PlayerKey author; /* 0 for a moderator, and once it is erased */
    int64_t written_at, finished_at;
} Title;

typedef struct {
    Title *items; /* the caller frees it */
    size_t count;
} Titles;

Titles store_list_titles(Store *store, int64_t after);
PlayerKey store_find_title_author(Store *store, int64_t tournament);
int64_t store_find_title_date(Store *store, int64_t tournament);
void store_save_title_author(Store *store, int64_t tournament, PlayerKey player, int64_t at);
/* As an organiser, an entrant or a guest, or on its roster. */
bool store_is_named_in(Store *store, int64_t tournament, PlayerKey player);
bool store_has_roster(Store *store, int64_t tournament);

/* The log of moderation */

typedef struct {
    int64_t key, at;
    PlayerKey player;
    char tournament_id[RECORD_ID_SIZE];
    char *action, *reason, *detail; /* the caller frees them */
} ActTexts;

typedef struct {
    ActTexts *items; /* the caller frees it */
    size_t count;
} ActTextsList;

ActTextsList store_list_act_texts(Store *store, int64_t after);
void store_save_act_texts(Store *store, int64_t act, const char *reason, const char *detail);

/* Removes a few of the player's. False if there were none. */
bool store_remove_some_receipts(Store *store, PlayerKey player);

extern const Schema ERASURE_SCHEMA;

#endif
