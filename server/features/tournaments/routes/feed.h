/* What all streams of one tournament share. Each loop that has any looks at the store once a
 * second, whichever server makes the changes, and shows them all what it has found. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_ROUTES_FEED_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_ROUTES_FEED_H

#include "server/features/tournaments/store/player_keys.h"
#include "server/features/tournaments/store/records.h"
#include "server/site/calls/views.h"

enum { FEED_PERIOD_MS = 1000 };

/* A tournament as one read found it. */
typedef struct {
    SharedView *view;
    int64_t read_us; /* on the steady clock */
    int boards_asked;
    Snapshots boards; /* its newest active matches, up to that many */
    bool is_hidden;
    PlayerKeys insiders; /* who alone may then be shown it */
} TournamentLook;

/* It may set the problem, and needs freeing either way. */
TournamentLook tournament_look(Call *call, Reading *reading, const TournamentRecord *tournament,
                               int boards);
bool tournament_look_is_for(const TournamentLook *look, const Call *call);
void tournament_look_free(TournamentLook *look);

/* Starts as all zeroes but for the first three; the rest is the feed's. */
typedef struct Subscriber Subscriber;
struct Subscriber {
    Call *call;
    int boards;
    /* After each look. It must be quick, and must not unsubscribe anybody. */
    void (*on_look)(Call *call);
    struct Feed *feed;
    Subscriber *prev, *next;
};

/* All on the call's loop. The call must not have been answered yet. */
void feed_subscribe(Subscriber *subscriber);
void feed_unsubscribe(Subscriber *subscriber);
/* All zeroes before the first; NULL if it failed. It lasts until the loop does something else. */
const TournamentLook *feed_last_look(const Subscriber *subscriber);

#endif
