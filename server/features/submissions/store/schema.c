#include "server/features/submissions/store/schema.h"

#include "server/features/submissions/store.h"
#include "server/features/submissions/store/files.h"
#include "server/features/submissions/store/logs.h"

/* clang-format off */
#define LOGS_BY(kind, player, tournament) \
    " UNION ALL SELECT " kind ", " player ", " tournament ", cost FROM program_logs"

#define CHECK_PROGRAM_OF(column, number) \
    "SELECT 'match ' || m.id || ': its " column " is no kept version of that player' FROM matches m" \
    " WHERE " column " <> '' AND " NONE_IN( \
        "seats s" THEN_JOIN "programs g WHERE s.match_pk = m.pk AND s.side = " number \
        " AND g.tournament = m.tournament AND g.player = s.player AND g.sha256 = m." column \
        " AND g.status = {PROGRAM_READY} AND g.is_kept = 1")

static const char *const CHECKS[] = {
    "SELECT 'program ' || id || ': its file is missing or cut short' FROM programs g"
    " WHERE file > 0 AND " NONE_IN(
        "program_files f WHERE f.pk = g.file AND f.sha256 = g.sha256 AND f.size = g.size"
        " AND (g.status = {PROGRAM_ARRIVING} OR f.part_count * {FILE_PART_SIZE} >= f.size)"),

    "SELECT 'program ' || id || ': its file should have been kept' FROM programs g"
    " WHERE file = 0 AND remark <> {REMARK_ERASED} AND (is_kept = 1 OR status <= {PROGRAM_WAITING})",

    "SELECT 'program ' || id || ': it is half stored, and nothing will clear it away'"
    " FROM programs g WHERE status = {PROGRAM_ARRIVING}"
    " AND " NONE_IN("work WHERE kind = {WORK_ABANDONED_PROGRAM} AND subject = g.pk"),

    "SELECT 'no program has the file ' || sha256 || ', and nothing will clear it away'"
    " FROM program_files f WHERE " NONE_IN("programs WHERE " SET_AND_IS("file") "f.pk")
    " AND " NONE_IN("work WHERE kind = {WORK_UNUSED_FILE} AND subject = f.pk"),

    "SELECT 'program ' || g.id || ': its player has left, and it was not erased'"
    " FROM programs g JOIN players p ON p.pk = g.player"
    " WHERE p.deleted = 1 AND (file > 0 OR filename <> '')"
    " AND " NONE_IN("work WHERE kind = {WORK_ERASING_PROGRAMS} AND subject = g.player"),

    "SELECT 'player number ' || player || ': the wrong version plays, or counts as the newest,"
    " in tournament number ' || tournament FROM ("
    " SELECT tournament, player, max(pk) AS newest,"
    " max(CASE WHEN status = {PROGRAM_READY} AND file > 0 THEN pk ELSE 0 END) AS playing"
    " FROM programs WHERE status > {PROGRAM_ARRIVING} GROUP BY tournament, player"
    " UNION ALL SELECT tournament, player, newest, playing FROM latest_programs) AS each_way"
    " GROUP BY tournament, player, newest, playing HAVING count(*) = 1",

    "SELECT 'tournament number ' || tournament || ' is wrong about whether player number '"
    " || player || ' has a ready program' FROM (SELECT tournament, player FROM ready_entrants"
    " UNION ALL SELECT tournament, player FROM latest_programs WHERE playing > 0) AS each_way"
    " GROUP BY tournament, player HAVING count(*) = 1",

    CHECK_PROGRAM_OF("x_program", "0"),
    CHECK_PROGRAM_OF("o_program", "1"),

    "SELECT 'a total of the room that programs take is wrong, of kind ' || kind FROM ("
    " SELECT kind, player, tournament, -bytes AS bytes FROM program_usage"
    " UNION ALL SELECT {USAGE_SITE_FILES}, 0, 0, size FROM program_files"
    LOGS_BY("{USAGE_SITE_LOGS}", "0", "0")
    LOGS_BY("{USAGE_ORGANISER_LOGS}", "organiser", "0")
    LOGS_BY("CASE is_of_trial WHEN 1 THEN {USAGE_TRIAL_LOGS} ELSE {USAGE_GAME_LOGS} END", "player",
            "tournament")
    ") AS each_way GROUP BY kind, player, tournament HAVING sum(bytes) <> 0",
    NULL};
/* clang-format off */
static const Share SHARED[] = {
    {"programs", "programs s WHERE player = $1 AND filename <> '' AND status <> {PROGRAM_ARRIVING}",
     BY({"s.pk"}),
     SHOWN({"id"}, TOURNAMENT_SHOWN, {"filename"}, {"size", AS_NUMBER}, {"sha256"}, {"language"},
           {"protocol", AS_WORD, .words = WORD_LIST("json", "codingame")},
           {"status", AS_WORD, .words = WORD_LIST("waiting", "waiting", "ready", "failed")},
           {"has_file", AS_BOOL, "file"}, {"created_at", AS_TIME})},
    {"program_logs", "program_logs s WHERE player = $1 AND cost > 0",
     BY({"tournament"}, {"is_of_trial"}, {"s.pk"}),
     SHOWN(TOURNAMENT_SHOWN,
           LOOKED_UP("program", "id", "programs", "s.subject AND s.is_of_trial = 1"),
           MATCH_SHOWN("s.subject AND s.is_of_trial = 0"))},
    {0},
};
/* clang-format on */

/* clang-format on */

const Schema SUBMISSIONS_SCHEMA = {
    .tables = TABLES(&PROGRAM_FILES, &PROGRAM_PARTS, &PROGRAMS, &LATEST_PROGRAMS, &PROGRAM_LOGS,
                     &PROGRAM_USAGE),
    .constants = CONSTANTS(
        CONSTANT(PROGRAM_ARRIVING), CONSTANT(PROGRAM_WAITING), CONSTANT(PROGRAM_READY),
        CONSTANT(PROGRAM_FAILED), CONSTANT(REMARK_ERASED), CONSTANT(FILE_PART_SIZE),
        CONSTANT(USAGE_SITE_FILES), CONSTANT(USAGE_SITE_LOGS), CONSTANT(USAGE_ORGANISER_LOGS),
        CONSTANT(USAGE_GAME_LOGS), CONSTANT(USAGE_TRIAL_LOGS), CONSTANT(WORK_ABANDONED_PROGRAM),
        CONSTANT(WORK_UNUSED_FILE), CONSTANT(WORK_ERASING_PROGRAMS)),
    .checks = CHECKS,
    .terms = (const Term[]){{"kinds of usage by programs", 0, USAGE_TRIAL_LOGS}, {0}},
    .shares = SHARED,
    .withheld = WITHHELD(
        {"program_files program_parts", "files of megabytes, each of which has a route of its own"},
        {"latest_programs program_usage", "worked out from the programs and the logs"}),
};
