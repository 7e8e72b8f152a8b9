#include "db/notes.h"

#include "db/gate.h"
#include "db/list.h"
#include "db/sql.h"

NoteOrganisers store_load_note_organisers(Store *store, const MatchRecord *record) {
    NoteOrganisers organisers = {0};
    if (!record->note || !record->tournament)
        return organisers;
    PlayerKey creator = sql_scalar(store, "SELECT organiser FROM tournaments WHERE pk = $1",
                                   ARGS(INT(record->tournament)), 0);
    *LIST_ADD(&organisers) = creator;
    for (SqlRows rows = sql_query(store,
                                  "SELECT player FROM co_organisers c WHERE tournament = $1"
                                  " AND " SQL_NO_BLOCK_BETWEEN("c.player", "$2"),
                                  ARGS(INT(record->tournament), INT(creator)));
         sql_next(&rows);)
        *LIST_ADD(&organisers) = sql_integer(&rows);
    return organisers;
}

bool note_is_for(const MatchRecord *record, NoteOrganisers organisers, PlayerKey reader) {
    const Seat *seat = match_seat_of(&record->match, reader);
    if (seat && (seat->taken || record->ended_by == reader))
        return true;
    for (size_t i = 0; reader && i < organisers.count; i++)
        if (organisers.items[i] == reader)
            return true;
    return false;
}
