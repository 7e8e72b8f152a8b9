/* Players. Each `load` or `find` is false if there is no such row. */
#ifndef MORPION_DB_PLAYERS_H
#define MORPION_DB_PLAYERS_H

#include "db/records.h"
#include "db/store.h"
#include "db/table.h"

extern const Column PLAYER_COLUMNS[];
extern const Table PLAYERS;

bool store_load_player(Store *store, PlayerKey key, PlayerRecord *player);
bool store_find_player(Store *store, const char *folded_name, PlayerRecord *player);
bool store_find_player_by_id(Store *store, const char *id, PlayerRecord *player);
/* In the order of plain names, of those who have not left: the one after `after`, or if that is 0
 * the first whose name is not before `from`. */
bool store_load_next_by_name(Store *store, const char *from, PlayerKey after, bool only_bots,
                             PlayerRecord *player);

/* What only moderators may ask about. */
typedef enum { MARK_MODERATOR, MARK_SUSPENDED, MARK_MAY_ENROL, MARK_COUNT } PlayerMark;

/* In the order of keys, of those who have it. */
bool store_load_next_marked(Store *store, PlayerMark mark, PlayerKey after, PlayerRecord *player);
/* Whether a roster of theirs has made an account. */
bool store_has_enrolled(Store *store, PlayerKey organiser);

void store_save_plain_name(Store *store, PlayerKey player, const char *plain_name);
PlayerKey store_next_player_key(Store *store);
/* Adds the player, or replaces the one with the same key. */
void store_save_player(Store *store, const PlayerRecord *player, const char *folded_name);
void store_add_player(Store *store, const PlayerRecord *player, const char *folded_name,
                      const char *plain_name);
/* A number that rises whenever a name changes, for whatever keeps text with names in it. */
int64_t store_count_renames(Store *store);
void store_note_rename(Store *store);

#endif
