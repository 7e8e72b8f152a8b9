/* Reports, and whom each concerns. A `load` or `find` is false if there is no such row. */
#ifndef MORPION_SERVER_FEATURES_REPORTS_STORE_H
#define MORPION_SERVER_FEATURES_REPORTS_STORE_H

#include "db/match_lists.h"
#include "db/schema.h"
#include "server/features/tournaments/store/records.h"

enum { REPORT_TEXT_CHARACTERS = 1000, REPORT_CLOSING_CHARACTERS = 200 };

/* The numbers are stored. */
typedef enum { REPORT_NAME, REPORT_ABUSE, REPORT_CHEATING, REPORT_OTHER } ReportReason;

typedef struct {
    int64_t key;
    char id[RECORD_ID_SIZE];
    PlayerKey reporter;

    /* Its subject. Exactly one of these three is set. */
    PlayerKey player;
    int64_t match, tournament;
    char match_id[RECORD_ID_SIZE]; /* only loaded */
    /* The player's name or the tournament's, as it then was; or "". */
    char reported_name[4 * TOURNAMENT_NAME_CHARACTERS + 1];
    /* Who wrote that tournament's name, if a player did, and when. */
    PlayerKey title_author;
    int64_t title_written_at;

    ReportReason reason;
    char text[4 * REPORT_TEXT_CHARACTERS + 1];
    int64_t created_at;
    /* How far each one's news (db/news.h) had then got, if it is about a player. */
    int64_t reporter_news, player_news;

    bool closed;
    int64_t closed_at;
    PlayerKey closed_by; /* 0 for the admin */
    char closing_reason[4 * REPORT_CLOSING_CHARACTERS + 1];
} Report;

typedef struct {
    Report *items; /* the caller frees it */
    size_t count;
} Reports;

extern const Schema REPORTS_SCHEMA;

bool store_load_report(Store *store, int64_t key, Report *report);
bool store_find_report(Store *store, const char *id, Report *report);
/* The oldest after that key. */
Reports store_list_reports(Store *store, int64_t after_key, int limit);
/* Gives the record its key. */
void store_add_report(Store *store, Report *report);
void store_save_report(Store *store, const Report *report);

/* A party is somebody whom the subject named when it was reported. The accused among them are those
 * who answer for it. A player who is added twice stays as they were added first. */
void store_add_report_party(Store *store, int64_t report, PlayerKey player, bool is_accused);
/* Whether the player was a party, or has since come to play in its match or run its tournament. */
bool store_report_concerns(Store *store, int64_t report, PlayerKey player);
bool store_report_accuses_moderator(Store *store, int64_t report);

typedef struct {
    int closed;                /* 0, 1, or -1 for either */
    PlayerKey accused;         /* or 0 */
    int64_t match, tournament; /* its subject; or 0 */
    PlayerKey reader;          /* none that concerns them passes; 0 for the admin */
} ReportFilter;

/* For a filter; 0 if there is no such id. */
int64_t store_find_match_key(Store *store, const char *id);
/* The key of the oldest after that one; or 0. */
int64_t store_next_report(Store *store, const ReportFilter *filter, int64_t after_key);

/* It stops at 10,000, so that it is always quick. */
int64_t store_count_open_reports(Store *store);
/* Of the sender's open reports: how many there are, and how many have this one's subject. */
void store_count_reports_like(Store *store, const Report *report, int64_t *all, int64_t *alike);
/* The key of an open one by the same sender to which this one adds nothing; or 0. */
int64_t store_find_repeated_report(Store *store, const Report *report);

/* The active matches in which both play, the newest first. */
void store_list_games_between(Store *store, PlayerKey one, PlayerKey other, int limit,
                              MatchList *list);

typedef enum {
    PAST_WITH_SUSPECT, /* in which the suspect has a seat, taken or reserved */
    PAST_WON_RATED,    /* by the suspect */
    PAST_WITH_NOTE,    /* by the suspect */
} PastKind;

/* A look through the matches that are over for `owner`, going either way from a place in their
 * news.
 */
typedef struct {
    PastKind kind;
    PlayerKey owner, suspect;
    int64_t news;
    bool is_forwards;
    int most_tried, most_found;
} PastSearch;

/* Adds those that are nearest to the place. Of each it has only the id, the newest first. */
void store_search_past(Store *store, const PastSearch *search, MatchList *list);

#endif
