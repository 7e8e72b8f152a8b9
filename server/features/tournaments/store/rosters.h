/* The labels and ids by which organisers know their entrants.
 *
 * An account that a roster made is *held* by its organisers: they may enter it unasked, and give it
 * a slip. It is held on each later roster onto which they bring it. An account that a roster only
 * names is not, or anybody could take one over by listing it. A hold on another teacher's pupil
 * lasts only while the two are *colleagues*, so that one who is taken off the list keeps no class.
 *
 * Somebody who acts in an event knows the people on these rosters:
 *
 *   - those of the events that they have made, or that this event's creator has;
 *   - those of the events of which either is a co-organiser, if they can trust it. Anybody can be
 *     named unasked, and a pupil who had enrolled the whole class beforehand would otherwise hold a
 *     token for each account that the teacher then recognised. They can trust it once they have
 *     sent it a list; or if its creator `may_enrol`, or is one of this event's organisers.
 *
 * The rosters of this event's other co-organisers are not among them, for the same reason. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_ROSTERS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_ROSTERS_H

#include "db/store.h"
#include "server/features/tournaments/store/player_keys.h"
#include "server/features/tournaments/store/records.h"

RosterEntries store_load_roster(Store *store, int64_t tournament);
void roster_entry_free(RosterEntry *entry);
void roster_entries_free(RosterEntries *entries);
/* NULL if the player has none. */
const RosterEntry *roster_entries_find(const RosterEntries *entries, PlayerKey player);

RosterMembers store_load_roster_members(Store *store, int64_t tournament);

/* The caller frees its two texts. */
bool store_load_roster_entry(Store *store, int64_t tournament, PlayerKey player,
                             RosterEntry *entry);
bool store_is_on_roster(Store *store, int64_t tournament, PlayerKey player);
/* An entry that is there already keeps its `made`. The caller must touch the roster afterwards. */
void store_save_roster_entry(Store *store, int64_t tournament, const RosterEntry *entry);
/* Raises its version, and its tournament's. */
void store_touch_roster(Store *store, int64_t tournament);
void store_erase_roster(Store *store, int64_t tournament);
/* For those whom its roster lacks, from the first of its sources that has them. */
void store_copy_roster_entries(Store *store, int64_t tournament, const PlayerKeys *players);

typedef struct {
    int64_t tournament, version;
} RosterVersion;

typedef struct {
    RosterVersion *items; /* the newest first; the caller frees it */
    int count;
} RosterVersions;

typedef struct {
    int64_t tournament;
    int people;
} RosterSize;

/* Of the events that the player runs, the newest before that key whose roster has anybody. */
bool store_find_previous_roster(Store *store, PlayerKey player, int64_t before_key,
                                RosterSize *found);

/* In the functions below, `actor` is one of the tournament's organisers, or no player for the
 * admin. */

/* The rosters whose people they know, among the latest thousand of each kind; and that of
 * `source`, which they have chosen themselves, unless it is 0. */
RosterVersions store_list_known_rosters(Store *store, const TournamentRecord *tournament,
                                        PlayerKey actor, int64_t source);
void store_note_list_sent(Store *store, int64_t tournament, PlayerKey actor);
bool store_holds_pupil(Store *store, const TournamentRecord *tournament, PlayerKey actor,
                       const PlayerRecord *player);
/* From the latest of those rosters that holds the player, unless this one has them already. */
void store_copy_roster_entry(Store *store, const TournamentRecord *tournament, PlayerKey actor,
                             PlayerKey player);

/* The creator and the actor, then those who have named either in an event, and those who have been
 * named by either and have sent that event a list. The caller frees them. */
PlayerKeys store_list_colleagues(Store *store, const TournamentRecord *tournament, PlayerKey actor);
/* As store_holds_pupil, for one of whom it is known whether a roster has `is_held` for them. */
bool pupil_is_held(const PlayerRecord *player, bool is_held_on_roster,
                   const PlayerKeys *colleagues);

#endif
