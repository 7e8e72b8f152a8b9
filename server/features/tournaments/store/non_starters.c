#include "server/features/tournaments/store/non_starters.h"

#include "server/features/tournaments/store/tables.h"

#define OF_THE_ENTRY "x.tournament = r.tournament AND x.player = r.player"

/* Older releases kept no record of a withdrawal before the start. But whoever this roster made was
 * entered, and so must have left. */
static const Table NON_STARTERS = {
    .columns = COLUMNS(JOINED("p", Entrant, person, PERSON_GROUP),
                       {"CASE WHEN r.made = 1 OR p.deleted = 1 THEN 1"
                        " ELSE (SELECT count(*) FROM withdrawals x WHERE " OF_THE_ENTRY ") END",
                        MEMBER(Entrant, withdrawn), COMPUTED},
                       {"(SELECT count(*) FROM disqualifications x WHERE " OF_THE_ENTRY ")",
                        MEMBER(Entrant, disqualified), COMPUTED})};

#define IS_NOT_RANKED NONE_IN("entrants x WHERE " OF_THE_ENTRY " AND x.withdrawn <= $2")

Entrants store_load_non_starters(Store *store, const TournamentRecord *tournament) {
    Entrants people = {0};
    bool ranks_the_withdrawn = tournament->started_at;
    ROWS_COLLECT(rows_query(store, &NON_STARTERS,
                            "SELECT {columns} FROM rosters r JOIN players p ON p.pk = r.player"
                            " WHERE r.tournament = $1 AND " IS_NOT_RANKED " ORDER BY r.player",
                            ARGS(INT(tournament->key), INT(ranks_the_withdrawn))),
                 &people);
    return people;
}
