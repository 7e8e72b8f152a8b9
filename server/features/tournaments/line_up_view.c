#include "server/features/tournaments/line_up_view.h"

#include <stdlib.h>

#include "api/emit.h"
#include "server/features/tournaments/byes.h"
#include "server/features/tournaments/store/named_players.h"
#include "server/features/tournaments/store/qualifiers.h"

/* A setting leaves out those who are removed, so that it can be sent again as it is shown. */
static void emit_named(Buffer *out, const char *name, const NamedPlayers *named, NameList list,
                       int source_place) {
    bool is_setting = list == NAMES_SEEDS || list == NAMES_TIE_ORDER;
    emit_list(out, name);
    for (int i = 0; i < named->count; i++) {
        const NamedPlayer *player = &named->items[i];
        if (player->list == list && player->source_place == source_place &&
            !(is_setting && player->is_removed))
            emit_text(out, NULL, player->person.name);
    }
    emit_list_end(out);
}

/* Those whom `tie_order` names come first, so it decided if it names the last who was entered. */
static bool was_settled_by_organiser(const NamedPlayers *named, int source_place) {
    PlayerKey last = 0;
    for (int i = 0; i < named->count; i++)
        if (named->items[i].list == NAMES_TIED_AND_ENTERED &&
            named->items[i].source_place == source_place)
            last = named->items[i].person.key;
    for (int i = 0; i < named->count; i++)
        if (named->items[i].list == NAMES_TIE_ORDER && named->items[i].person.key == last)
            return true;
    return false;
}

static void emit_tie(Buffer *out, const Source *source, const NamedPlayers *named) {
    emit_object(out, NULL);
    emit_text(out, "tournament", source->id);
    emit_integer(out, "rank", source->tied_rank);
    emit_named(out, "entered", named, NAMES_TIED_AND_ENTERED, source->place);
    emit_named(out, "left_out", named, NAMES_TIED_AND_LEFT_OUT, source->place);
    emit_text(out, "settled_by",
              was_settled_by_organiser(named, source->place) ? "tie_order" : "seed");
    emit_object_end(out);
}

static void emit_sources(Buffer *out, const Sources *sources, const NamedPlayers *named) {
    emit_list(out, "from");
    for (int i = 0; i < sources->count; i++) {
        emit_object(out, NULL);
        emit_text(out, "tournament", sources->items[i].id);
        emit_integer(out, "top", sources->items[i].top);
        emit_object_end(out);
    }
    emit_list_end(out);
    emit_list(out, "ties");
    for (int i = 0; i < sources->count; i++)
        if (sources->items[i].tied_rank)
            emit_tie(out, &sources->items[i], named);
    emit_list_end(out);
}

static void emit_byes(Buffer *out, Store *store, const TournamentRecord *tournament) {
    Byes byes = store_load_byes(store, tournament->key, ALL_ROUNDS);
    emit_list(out, "byes");
    for (int i = 0; i < byes.count; i++) {
        if (!bye_stands(tournament, &byes.items[i]))
            continue;
        emit_object(out, NULL);
        emit_integer(out, "round", byes.items[i].round);
        emit_text(out, "player", byes.items[i].person.name);
        emit_text(out, "player_id", byes.items[i].person.id);
        emit_object_end(out);
    }
    emit_list_end(out);
    emit_integer(out, "max_own_byes", byes_most_own(tournament));
    free(byes.items);
}

void line_up_emit(Buffer *out, Store *store, const TournamentRecord *tournament) {
    Sources sources = store_load_sources(store, tournament->key);
    NamedPlayers named = store_load_named_players(store, tournament->key);
    emit_sources(out, &sources, &named);
    emit_named(out, "tie_order", &named, NAMES_TIE_ORDER, 0);
    emit_named(out, "seeds", &named, NAMES_SEEDS, 0);
    emit_byes(out, store, tournament);
    free(named.items);
    free(sources.items);
}
