#include "server/features/erasure/titles.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "server/features/tournaments/store/organisers.h"
#include "server/features/tournaments/store/rosters.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/tournaments/titles.h"

void titles_note_author(Txn *txn, const Event *event) {
    const TournamentRecord *tournament = event->tournament;
    bool is_moderators = tournament->name_locked;
    /* The admin is no player, and so the event has none. */
    if (event->player || (is_moderators && event->former_name))
        store_save_title_author(txn->store, tournament->key, is_moderators ? 0 : event->player,
                                txn->now_at);
}

static void overwrite(Txn *txn, int64_t key, const char *text) {
    TournamentRecord tournament;
    if (!store_load_tournament(txn->store, key, &tournament))
        return;
    snprintf(tournament.name, sizeof tournament.name, "%s", text);
    tournament_save_title(txn, &tournament, 0);
}

/* A number needs no translation, and still tells one event from the next. */
static void erase_whole(Txn *txn, int64_t tournament) {
    char text[24];
    snprintf(text, sizeof text, "#%" PRId64, tournament);
    store_save_title_author(txn->store, tournament, 0, txn->now_at);
    overwrite(txn, tournament, text);
}

/* A pupil who leaves takes no row with them: it is the teacher's record, and has their grade. */
static void erase_unneeded_roster(Txn *txn, int64_t key) {
    TournamentRecord tournament;
    if (store_has_roster(txn->store, key) && store_load_tournament(txn->store, key, &tournament) &&
        store_organisers_standing(txn->store, &tournament) == STANDING_REMOVED)
        store_erase_roster(txn->store, key);
}

bool titles_erase_own(Txn *txn, Erasing *erasing) {
    int64_t key = store_next_tournament_of(txn->store, erasing->player, erasing->place);
    if (!key)
        return false;
    if (store_find_title_author(txn->store, key) == erasing->player)
        erase_whole(txn, key);
    erase_unneeded_roster(txn, key);
    erasing->place = key;
    return true;
}

/* A teacher may write a pupil's name in a title before the pupil has an account. So an event that
 * they have a part in loses each name that they took before its end. Few titles have any of those
 * names, so only then is it asked whether they have a part. */
static char *without_names(Txn *txn, const Erasing *erasing, const Title *title) {
    int64_t end_at = title->finished_at ? title->finished_at : txn->now_at;
    Writing in_own = {MAX(end_at, title->written_at), true};
    char *shorter = former_names_take_out(&erasing->names, title->text, in_own);
    if (!shorter || store_is_named_in(txn->store, title->tournament, erasing->player))
        return shorter;
    free(shorter);
    return former_names_take_out(&erasing->names, title->text, (Writing){title->written_at});
}

static void erase_in_title(Txn *txn, const Erasing *erasing, const Title *title) {
    if (title->author == erasing->player) { /* as a co-organiser, which they no longer are */
        erase_whole(txn, title->tournament);
        return;
    }
    char *shorter = without_names(txn, erasing, title);
    if (shorter) {
        overwrite(txn, title->tournament, shorter);
        /* It keeps its date, by which the names of others are looked for. */
        store_save_title_author(txn->store, title->tournament, title->author, title->written_at);
    }
    free(shorter);
}

bool titles_erase_name(Txn *txn, Erasing *erasing) {
    if (!erasing->names.count)
        return false;
    Titles titles = store_list_titles(txn->store, erasing->place);
    for (size_t i = 0; i < titles.count && erasing_goes_on(txn, i); i++) {
        erase_in_title(txn, erasing, &titles.items[i]);
        erasing->place = titles.items[i].tournament;
    }
    for (size_t i = 0; i < titles.count; i++)
        free(titles.items[i].text);
    free(titles.items);
    return titles.count;
}
