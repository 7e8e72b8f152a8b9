/* What every site stores about a player, whatever its features. */
#include "db/planner.h"
#include "db/shares.h"
#include "db/tokens.h"

/* clang-format off */
#define TALLY_SHOWN {"game"}, {"won", AS_NUMBER}, {"drawn", AS_NUMBER}, {"lost", AS_NUMBER}

const Share CORE_SHARES[] = {
    {"account", "players s WHERE s.pk = $1", NULL,
     SHOWN({"id"}, {"name"}, {"bot", AS_BOOL}, {"created_at", AS_TIME},
           {"has_password", AS_BOOL, "length(password_hash)"}, {"ever_had_password", AS_BOOL},
           {"password_changed_at", AS_TIME},
           PERSON_SHOWN("enrolled_by", "s.enrolled_by"),
           {"invitations_from", AS_WORD,
            .words = WORD_LIST("anybody", "followed", "nobody", "class")},
           {"may_enrol", AS_BOOL}, {"moderator", AS_BOOL}, {"suspended", AS_BOOL})},
    {"tokens", "tokens s WHERE player = $1", BY({"events_only"}, {"created_at"}, {"hash", true}),
     SHOWN({"id", AS_TEXT, "substr(hash, 1, {TOKEN_ID_LENGTH})"},
           {"scope", AS_WORD, "events_only", WORD_LIST("full", "events")},
           {"origin", AS_WORD, .words = TOKEN_ORIGIN_NAMES}, {"tournament", AS_TEXT, "slip_of"},
           {"created_at", AS_TIME}, {"last_used_at", AS_TIME})},
    {"recovery_code", "recovery_codes s WHERE player = $1", NULL, SHOWN({"created_at", AS_TIME})},
    {"scores", "scores s WHERE player = $1", BY({"game", true}), SHOWN(TALLY_SHOWN)},
    {"opponents", "rivalries s WHERE player = $1", BY({"other"}, {"game", true}),
     SHOWN(PERSON_SHOWN("player", "s.other"), TALLY_SHOWN, {"team_won", AS_NUMBER},
           {"team_drawn", AS_NUMBER}, {"team_lost", AS_NUMBER})},
    {"matches", "seats s WHERE player = $1",
     BY({"taken"}, {"status"}, {"game", true}, {"rated"}, {"created_at"}, {"match_pk"}),
     SHOWN({"match_pk", AS_MATCH})},
    /* That a report about them was closed would tell that there was one. And a reason that was
     * written for the log alone may name whoever complained. */
    {"moderation", "acts s WHERE " SET_AND_IS("player") "$1 AND action <> 'close_report'",
     BY({"s.pk"}),
     SHOWN({"at", AS_TIME, "done_at"}, {"action"},
           {"reason", AS_TEXT, "CASE WHEN action IN ('suspend', 'rename',"
                               " 'annul_match', 'annul_player') THEN reason END"},
           {"detail"}, {"match", AS_TEXT, "match_id"}, {"tournament", AS_TEXT, "tournament_id"})},
    {0},
};

const Withheld CORE_WITHHELD[] = {
    {"matches refusals news later_news changes players.unplayed_paid_ms",
     "each match is shown by its seat, and the rest follows from the matches"},
    {"outlines players.folded_name players.plain_name", "forms of the name, for finding it"},
    {"players.deleted players.computer_level", "the same for anybody who can ask"},
    {"receipts", "digests of the last day's requests"},
    {"left_behind", "about accounts that a restore has lost"},
    {"work change_offsets restores site_texts", "about the site"},
    {0},
};
/* clang-format on */
