/* Reading and erasing rosters. Sending one is in sending.c. */
#include <stdlib.h>

#include "api/emit.h"
#include "common/memory.h"
#include "db/players.h"
#include "server/features/rosters/enrolment.h"
#include "server/features/rosters/openapi.h"
#include "server/features/slips/slip.h"
#include "server/features/tournaments/routes/moderating.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/features/tournaments/store/nominees.h"
#include "server/features/tournaments/store/rosters.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/calls/paging.h"

static void emit_member(Buffer *out, const RosterEntry *entry, const Nominee *nominee,
                        const PlayerKeys *colleagues) {
    const PlayerRecord *player = &nominee->player;
    bool is_held = pupil_is_held(player, entry->is_held, colleagues);
    emit_object(out, NULL);
    emit_text(out, "player", player->person.name);
    emit_text(out, "player_id", player->person.id);
    emit_text_or_null(out, "label", entry->label);
    emit_text_or_null(out, "external_id", entry->external_id);
    emit_bool(out, "entered", nominee->is_entered);
    emit_bool(out, "may_get_slip",
              slip_refusal(player, is_held, nominee->blocks_organisers) == SLIP_ALLOWED);
    emit_object_end(out);
}

static bool may_send(const Call *call, Store *store, const TournamentRecord *tournament) {
    PlayerRecord sender;
    return !call->service->registration_is_closed || call->is_admin ||
           (store_load_player(store, call_player(call), &sender) &&
            enrolment_is_trusted(store, tournament, &sender));
}

void rosters_read(Call *call, Reading *reading) {
    TournamentRecord tournament;
    if (!tournament_find_own(call, reading->store, &tournament))
        return;
    RosterEntries entries = store_load_roster(reading->store, tournament.key);
    PlayerKey *players = memory_new(((size_t)entries.count + 1) * sizeof *players);
    for (int i = 0; i < entries.count; i++)
        players[i] = entries.items[i].player;
    Nominees nominees = store_load_nominees(reading->store, &tournament, tournament_actor(call),
                                            &(PlayerKeys){players, entries.count});
    PlayerKeys colleagues =
        store_list_colleagues(reading->store, &tournament, tournament_actor(call));
    emit_object(&call->out, NULL);
    emit_list(&call->out, "items");
    for (int i = 0; i < nominees.count; i++)
        emit_member(&call->out, roster_entries_find(&entries, nominees.items[i].player.person.key),
                    &nominees.items[i], &colleagues);
    emit_list_end(&call->out);
    emit_bool(&call->out, "may_send", may_send(call, reading->store, &tournament));
    emit_object_end(&call->out);
    free(nominees.items);
    free(colleagues.items);
    free(players);
    roster_entries_free(&entries);
}

static void emit_summary(Buffer *out, const TournamentRecord *tournament, int people) {
    emit_object(out, NULL);
    emit_text(out, "tournament", tournament->id);
    emit_text(out, "name", tournament->name);
    emit_text(out, "organiser", tournament->organiser.name);
    emit_text(out, "organiser_id", tournament->organiser.id);
    emit_time(out, "created_at", tournament->created_at);
    emit_integer(out, "people", people);
    emit_object_end(out);
}

void rosters_read_own(Call *call, Reading *reading) {
    Page page;
    if (!page_begin(call, "rosters", &page))
        return;
    Cursor last = {{page.resumed ? page.after.keys[0] : INT64_MAX}};
    RosterSize roster;
    TournamentRecord tournament;
    bool more;
    for (size_t count = 0; (more = store_find_previous_roster(reading->store, call_player(call),
                                                              last.keys[0], &roster)) &&
                           count < page.limit &&
                           store_load_tournament(reading->store, roster.tournament, &tournament);
         count++) {
        emit_summary(&call->out, &tournament, roster.people);
        last.keys[0] = tournament.key;
    }
    page_end(call, &page, more ? &last : NULL);
}

void rosters_write_erasure(Call *call, Txn *txn) {
    TournamentRecord tournament;
    if (!tournament_find_own(call, txn->store, &tournament))
        return;
    RosterEntries entries = store_load_roster(txn->store, tournament.key);
    if (entries.count) {
        store_erase_roster(txn->store, tournament.key);
        tournament_log_running(call, txn, &tournament, "erase_roster", NULL);
    }
    roster_entries_free(&entries);
}
