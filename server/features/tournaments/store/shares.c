/* What tournaments add to a player's own export: see db/shares.h. */
#include "server/features/tournaments/store/parts.h"
#include "server/features/tournaments/store/tables.h"

/* clang-format off */
#define TITLED TOURNAMENT_SHOWN, \
    LOOKED_UP("tournament_name", "name", "tournaments t", "s.tournament AND " SQL_MAY_SEE("$1", "t"))

const Share TOURNAMENT_SHARES[] = {
    {"tournaments_entered", "entrants s WHERE player = $1", BY({"tournament"}),
     SHOWN(TITLED, {"seed", AS_NUMBER}, {"withdrawn", AS_BOOL})},
    {"ladder_ratings",
     "entrants s" THEN_JOIN "climbers c WHERE s.player = $1 AND c.tournament = s.tournament"
     " AND c.seed = s.seed", BY({"s.tournament"}),
     SHOWN(TOURNAMENT_SHOWN, {"rating", AS_REAL}, {"deviation", AS_REAL}, {"no_shows", AS_NUMBER})},
    {"tournaments_left", "withdrawals s WHERE player = $1", BY({"tournament"}),
     SHOWN(TITLED, {"by_own_will", AS_BOOL})},
    {"disqualifications", "disqualifications s WHERE player = $1", BY({"tournament"}),
     SHOWN(TITLED)},
    {"byes", "byes s WHERE player = $1", BY({"tournament"}, {"round"}),
     SHOWN(TOURNAMENT_SHOWN, {"round", AS_NUMBER}, {"by_own_will", AS_BOOL, "is_own"})},
    /* Without its name, by which somebody who is blocked could write to them. */
    {"tournament_invitations", "guests s WHERE player = $1", BY({"tournament"}),
     SHOWN(TOURNAMENT_SHOWN)},
    /* Each half has an index of its own. */
    {"rosters", "(SELECT * FROM rosters WHERE is_held = 1 UNION ALL"
                " SELECT * FROM rosters WHERE is_held = 0) s WHERE player = $1",
     BY({"tournament"}),
     SHOWN(TOURNAMENT_SHOWN, {"label"}, {"external_id"}, {"made_the_account", AS_BOOL, "made"})},
    {"tournaments_organised", "tournaments s WHERE organiser = $1", BY({"s.pk"}),
     SHOWN({"id"}, {"name"}, {"game"}, {"options"},
           {"format", AS_WORD, .words = WORD_LIST("round_robin", "swiss", "knockout", "ladder")},
           {"status", AS_WORD, .words = WORD_LIST("open", "running", "finished", "cancelled")},
           {"rated", AS_BOOL}, {"hidden", AS_BOOL}, {"created_at", AS_TIME},
           {"started_at", AS_TIME}, {"finished_at", AS_TIME})},
    {"tournaments_co_organised", "co_organisers s WHERE player = $1", BY({"tournament"}),
     SHOWN(TOURNAMENT_SHOWN)},
    {"corrections", "matches s WHERE " SET_AND_IS("corrected_by") "$1", BY({"s.pk"}),
     SHOWN({"match", AS_TEXT, "id"}, {"at", AS_TIME, "corrected_at"},
           {"note", AS_TEXT, "correction_note"})},
    {"games_cancelled", "matches s WHERE tournament > 0 AND abort_reason > 0 AND ended_by = $1",
     BY({"s.pk"}), SHOWN({"match", AS_TEXT, "id"}, TOURNAMENT_SHOWN, {"note"})},
    {0},
};

const Withheld TOURNAMENTS_WITHHELD[] = {
    {"pairings qualifiers last_sides computer_meetings",
     "each tournament's own routes show them, and its games are among the matches"},
    {"openings sources named_players", "a tournament's settings, which its own routes show"},
    {"told_guests absentees ready_entrants", "what a tournament is doing at the moment"},
    {0},
};
/* clang-format on */
