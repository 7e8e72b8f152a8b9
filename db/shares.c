#include "db/shares.h"

#include "db/tokens.h"

SqlRows share_query(Store *store, const Share *share, int64_t player, const SharePlace *after,
                    int limit) {
    SqlValue values[1 + SHARE_MAX_KEYS] = {INT(player)};
    int count = 0;
    Buffer keys = {0}, parameters = {0}, sql = {0};
    for (const ShareKey *key = share->keys; key && key->sql; key++, count++) {
        buffer_format(&keys, "%s%s", count ? ", " : "", key->sql);
        buffer_format(&parameters, "%s$%d", count ? ", " : "", count + 2);
        values[count + 1] = key->is_text ? TEXT(after->texts[count])
                                         : INT(after->has_begun ? after->numbers[count] : -1);
    }
    buffer_format(&sql, "SELECT %s", count ? keys.data : "");
    for (const Shown *shown = share->shown; shown->name; shown++)
        buffer_format(&sql, "%s%s", count || shown != share->shown ? ", " : "",
                      shown->sql ? shown->sql : shown->name);
    buffer_format(&sql, " FROM %s", share->rows);
    if (count)
        buffer_format(&sql, " AND (%s) > (%s) ORDER BY %s LIMIT %d", keys.data, parameters.data,
                      keys.data, limit);
    SqlRows rows = sql_query(store, sql.data, (SqlArguments){values, count + 1});
    buffer_free(&keys);
    buffer_free(&parameters);
    buffer_free(&sql);
    return rows;
}

bool share_next(SqlRows *rows, const Share *share, SharePlace *place) {
    if (!sql_next(rows))
        return false;
    place->has_begun = true;
    for (int i = 0; share->keys && share->keys[i].sql; i++) {
        if (share->keys[i].is_text)
            sql_copy_text(rows, place->texts[i], SHARE_KEY_SIZE);
        else
            place->numbers[i] = sql_integer(rows);
    }
    return true;
}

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
