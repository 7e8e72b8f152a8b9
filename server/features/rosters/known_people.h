/* Everybody on the rosters that an organiser knows (tournaments/store/rosters.h), in memory, to be
 * looked up by whatever a list may have of them. */
#ifndef MORPION_SERVER_FEATURES_ROSTERS_KNOWN_PEOPLE_H
#define MORPION_SERVER_FEATURES_ROSTERS_KNOWN_PEOPLE_H

#include "server/features/tournaments/store/rosters.h"

/* What all of one account's entries say together. */
typedef struct {
    bool has_id, is_held;
    int taken_by_row; /* 0 until a row of the list is found to be them */
} KnownAccount;

typedef enum { KEY_PLAYER_ID, KEY_EXTERNAL_ID, KEY_LABEL, KEY_WORDS, KEY_KIND_COUNT } KeyKind;

/* What somebody is looked up by: see spellings.h. */
typedef struct {
    char *of[KEY_KIND_COUNT];
} Keys;

Keys keys_make(const char *player_id, const char *external_id, const char *label);
void keys_free(Keys *keys);

/* One entry of one roster. */
typedef struct {
    RosterMember member;
    int roster;   /* its place in KnownPeople.rosters, so lower is newer */
    bool is_here; /* on the roster of the event itself */
    Keys keys;
    KnownAccount *account;
} KnownEntry;

typedef struct {
    const char *key;
    const KnownEntry *entry;
} KeyedEntry;

typedef struct {
    const KeyedEntry *begin, *end;
} KnownEntries;

/* All zeroes is empty. */
typedef struct {
    RosterVersions rosters;
    int64_t source; /* see store_list_known_rosters */
    KnownEntry *items;
    int count;
    KnownAccount *accounts;
    KeyedEntry *by_key[KEY_KIND_COUNT]; /* each has all entries, in the order of that key */
} KnownPeople;

/* On a reader's thread. The event's own roster comes first, then the source's, and then the newest
 * up to a bound. */
void known_people_load(Store *store, const TournamentRecord *tournament, PlayerKey actor,
                       int64_t source, KnownPeople *known);
/* Whether it would be loaded as it is, but for the accounts' own states. That takes one query. */
bool known_people_are_current(Store *store, const TournamentRecord *tournament, PlayerKey actor,
                              const KnownPeople *known);
/* None for "". */
KnownEntries known_people_find(const KnownPeople *known, KeyKind kind, const char *key);
void known_people_free(KnownPeople *known);

#endif
