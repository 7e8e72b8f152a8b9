/* Erasure: taking away what somebody wrote, and their name wherever it was copied.
 *
 * A moderator may erase the notes of one match. All else follows from a removal, as due work, and
 * `DELETE /v1/me` waits for it. Results stay, since they are other people's too. Whatever changes
 * gets a new version and an event, so that those who keep copies lose the text as well.
 *
 * A feature with texts of its own erases them itself, as webhooks and submissions do. It may look
 * for the player's former names for as long as it `is_removing`. Getting the old bytes out of
 * SQLite's files is the work of db/log.h.
 *
 *   routes.c        the moderators' route
 *   removal.c       the work, which goes through the parts below
 *   notes.c         what was written in matches
 *   titles.c        what was written in tournaments
 *   acts.c          the log of moderation
 *   former_names.c  the names that a player has had, and where each may have been copied
 */
#include "server/site/feature.h"
#include "db/log.h"
#include "server/features/erasure/carrying.h"
#include "server/features/erasure/openapi.h"
#include "server/features/erasure/removal.h"
#include "server/features/erasure/titles.h"

static void follow_erased_text(Txn *txn, const Event *event) {
    (void)event;
    store_note_erasure(txn->store);
}

static void follow_title(Txn *txn, const Event *event) {
    titles_note_author(txn, event);
    store_note_erasure(txn->store);
}

const Feature ERASURE_FEATURE = {
    "erasure",
    .routes = ERASURE_ROUTES,
    .schema = &ERASURE_SCHEMA,
    .work =
        {{WORK_ERASING, "the erasing of the texts of player", removal_step,
          "once for an account: it reads their matches, all titles and the log, a few at a time"}},
    .is_removing = removal_is_under_way,
    .carry_over = erasure_carry_over,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = former_names_note,
            [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,
            [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = nothing,
            [EVENT_PLAYER_REMOVED] = removal_begin,
            [EVENT_PLAYER_BLOCKED] = nothing,
            [EVENT_MATCH_MADE] = nothing,
            [EVENT_MATCH_FILLED] = nothing,
            [EVENT_TURN_BEGAN] = nothing,
            [EVENT_DRAW_OFFERED] = nothing,
            [EVENT_MATCH_ENDED] = nothing,
            [EVENT_MATCH_REVISED] = nothing,
            [EVENT_TEXT_ERASED] = follow_erased_text,
            [EVENT_TOURNAMENT_INVITED] = nothing,
            [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_SCHEDULED] = nothing,
            [EVENT_ROUND_BEGAN] = nothing,
            [EVENT_TOURNAMENT_ENDED] = nothing,
            [EVENT_TOURNAMENT_REVISED] = nothing,
            [EVENT_TITLE_CHANGED] = follow_title,
            [EVENT_SITE_RETURNED] = nothing,
            [EVENT_SITE_RESTORED] = nothing,
        },
};
