/* Players and matches, for tests in which they are the setting and not the subject. */
#ifndef MORPION_TESTS_PLAY_H
#define MORPION_TESTS_PLAY_H

#include "tests/support/http.h"

typedef struct {
    const char *id;
    Client x, o;
} Match;

/* A whole game that is known to be legal. */
typedef struct {
    const char *game;
    const char *options; /* JSON, with ' for " */
    const char *moves;   /* separated by spaces */
    const char *result;  /* as `options` */
} Script;

extern const Script ultimate_won_by_x, ultimate_drawn, ultimate_won_on_boards;
extern const Script tempest_won_on_points, tempest_won_by_o_at_limit;

/* Of Ultimate: enough for a resignation to move the ratings of two newcomers. */
#define TWELVE_PLIES "f7 h2 d4 b3 f8 i5 i4 g3 a8 c5 g5 b6"

Client sign_up(const Server *server, const char *name);

/* `settings` are members of the creating request, such as "'game': 'ultimate'". */
Reply *match_create(Client creator, const char *settings);
/* `x` creates an open match and `o` joins it. */
Match match_start(Client x, Client o, const char *settings);
/* The same for Ultimate between two new players, ada as x and bob as o. */
Match match_of_ada_and_bob(const Server *server);
/* Plays the script from start to end. */
Match match_run_script(Client x, Client o, const Script *script);

/* "/v1/matches/ID/ACTION" */
const char *match_path(const char *id, const char *action);
/* Posts an action without a body, such as "join" or "resign". */
Reply *match_act(Client client, const char *id, const char *action);
Reply *match_move(Client client, const char *id, const char *move, int ply);
/* The match as a spectator sees it. */
Reply *match_show(Match match);
Client match_mover(Match match, int ply);
/* Plays moves separated by spaces, requiring 200 for each, and returns the last answer. */
Reply *match_play(Match match, const char *moves);

/* "e5 d4" as the JSON list ['e5','d4']. */
const char *moves_as_list(const char *moves);
/* One of the answer's legal moves. Advances `seed`. */
const char *random_legal_move(const Reply *match, unsigned *seed);

/* Creates so many, several at a time, and returns the id of the last. */
const char *matches_create(Client creator, int count, const char *settings);

/* Asks for it until it is there. */
Reply *match_await_review(Client client, const char *id);

#endif
