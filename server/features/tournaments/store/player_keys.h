/* A list of players, and the way to give a whole one to a single statement. A statement for each of
 * a thousand players would keep the writer, and so every move, waiting too long. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_PLAYER_KEYS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_PLAYER_KEYS_H

#include "common/buffer.h"
#include "db/list.h"
#include "db/records.h"

typedef struct {
    PlayerKey *items; /* the caller frees it */
    int count;
} PlayerKeys;

/* The player's place in the list, from 0; or its count if they are not in it. */
static inline int player_keys_place(const PlayerKeys *players, PlayerKey player) {
    int place = 0;
    while (place < players->count && players->items[place] != player)
        place++;
    return place;
}

static inline bool player_keys_have(const PlayerKeys *players, PlayerKey player) {
    return player_keys_place(players, player) < players->count;
}

/* As in "[7,12]", for SQL_LISTED. The caller frees it. */
static inline char *player_keys_json(const PlayerKeys *players) {
    Buffer json = {0};
    buffer_text(&json, "[");
    for (int i = 0; i < players->count; i++) {
        buffer_text(&json, i ? "," : "");
        buffer_integer(&json, players->items[i]);
    }
    buffer_text(&json, "]");
    return json.data;
}

/* The rows `listed`, each with a `player` and their `place` from 0, of such a parameter. */
#define SQL_LISTED(json)                                                                           \
    "({sqlite: SELECT value AS player, key AS place FROM json_each(" json ")}"                     \
    "{postgresql: SELECT CAST(value AS bigint) AS player, ordinality - 1 AS place"                 \
    " FROM json_array_elements_text(CAST(" json " AS json)) WITH ORDINALITY}) AS listed"

#endif
