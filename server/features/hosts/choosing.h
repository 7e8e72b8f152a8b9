/* What a host should do next. This only reads, so a reader does the searching, and the writer asks
 * again only about what was chosen. */
#ifndef MORPION_SERVER_FEATURES_HOSTS_CHOOSING_H
#define MORPION_SERVER_FEATURES_HOSTS_CHOOSING_H

#include "server/features/hosts/serving.h"
#include "server/features/tournaments/hosted_games.h"

enum { CHOSEN_AT_ONCE = 16 };

typedef struct {
    HostTaskKind kind;
    int64_t tournament;
    int64_t program; /* to be tried */
    WaitingGame game;
} Choice;

typedef struct {
    Choice items[CHOSEN_AT_ONCE];
    int count;
    int64_t passed_over; /* a tournament of whose waiting games the host can play none; or 0 */
} Choices;

/* For so many free places. A game that is to be forfeited takes none. `choices` begin empty. */
void choose_tasks(Store *store, const HostRecord *host, int places, int64_t now_ms,
                  Choices *choices);

bool host_may_try(Store *store, const HostRecord *host, const TournamentRecord *tournament,
                  const ProgramRecord *program);

typedef enum {
    GAME_MUST_WAIT, /* for a trial, or for a host that can build its programs */
    GAME_IS_FORFEITED,
    GAME_CAN_BE_PLAYED,
} Readiness;

/* Unless it must wait, `programs` are those of the sides, each all zeroes if there is none. */
Readiness game_readiness(Store *store, const HostRecord *host, const TournamentRecord *tournament,
                         const WaitingGame *game, ProgramRecord programs[2]);

#endif
