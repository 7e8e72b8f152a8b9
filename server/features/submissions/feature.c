/* Submissions: the programs that entrants hand in for a hosted tournament, and their logs. The
 * server only keeps them. It knows no languages, and never looks inside a file.
 *
 * routes/handing_in.c takes a file, and stores it a part at a time (store/files.h). Only when it is
 * whole does its version show, as waiting. The hosts' feature then has it tried, and tells
 * programs.c the result. An entrant plays with the ready version that they handed in last.
 *
 * room.h and logs.h bound what is stored, clearing.c takes away what is no longer wanted, and
 * entering.c brings versions along from earlier tournaments. */
#include "server/site/feature.h"
#include "server/features/submissions/audit.h"
#include "server/features/submissions/clearing.h"
#include "server/features/submissions/entering.h"
#include "server/features/submissions/openapi.h"
#include "server/features/submissions/programs.h"
#include "server/features/submissions/room.h"
#include "server/features/submissions/store/schema.h"

const Feature SUBMISSIONS_FEATURE = {
    "submissions",
    .routes = SUBMISSIONS_ROUTES,
    .schema = &SUBMISSIONS_SCHEMA,
    .work = {{WORK_ABANDONED_PROGRAM, "the arrival of program", clearing_drop_abandoned,
              "one step for a file that was handed in, within its sender's rate"},
             {WORK_UNUSED_FILE, "the erasing of file", clearing_erase_file,
              "a step for each part that was stored"},
             {WORK_SPARE_PROGRAMS, "the spare programs of player", clearing_drop_spares,
              "two steps for a version that was handed in"},
             {WORK_UNTRIED_PROGRAMS, "the untried programs of tournament", clearing_fail_untried,
              "a step for each of an entrant's few waiting versions"},
             {WORK_ERASING_PROGRAMS, "the erasing of the programs of player", clearing_erase_player,
              "once for a player: a step for each of their versions and logs"}},
    .audit = submissions_audit,
    .flags = {{"program-storage-mb", "N", "room in the database for hosted programs and their logs",
               ROOM_USUAL_MEGABYTES}},
    .start = room_start,
    .is_removing = clearing_is_removing,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing, /* names are looked up when they are shown */
            [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,
            [EVENT_TOKEN_ENDED] = nothing,      /* each part of an upload or a download checks it */
            [EVENT_PLAYER_SUSPENDED] = nothing, /* they get no games, and keep their versions */
            [EVENT_PLAYER_REMOVED] = clearing_follow_removal,
            [EVENT_PLAYER_BLOCKED] = nothing, /* each request asks who the organisers are */
            [EVENT_MATCH_MADE] = programs_note_match,
            [EVENT_MATCH_FILLED] = nothing,
            [EVENT_TURN_BEGAN] = nothing,
            [EVENT_DRAW_OFFERED] = nothing,
            [EVENT_MATCH_ENDED] = nothing, /* its host sends the logs */
            [EVENT_MATCH_REVISED] = nothing,
            [EVENT_TEXT_ERASED] = nothing,
            [EVENT_TOURNAMENT_INVITED] = nothing,
            [EVENT_ENTRY_CHANGED] = entering_follow_entry,
            [EVENT_ROUND_SCHEDULED] = nothing,
            [EVENT_ROUND_BEGAN] = nothing,
            [EVENT_TOURNAMENT_ENDED] = clearing_follow_end,
            [EVENT_TOURNAMENT_REVISED] = nothing,
            [EVENT_TITLE_CHANGED] = nothing,
            [EVENT_SITE_RETURNED] = nothing,
            [EVENT_SITE_RESTORED] = nothing, /* what was half stored has its work in the backup */
        },
};
