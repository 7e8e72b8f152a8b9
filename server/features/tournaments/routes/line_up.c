#include "server/features/tournaments/routes/line_up.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/wording.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/features/tournaments/store/named_players.h"
#include "server/features/tournaments/store/organisers.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/players/accounts.h"

bool line_up_is_given(const Call *call) {
    return field_given(call->body, "seeds") || field_list_size(call->body, "from") ||
           field_list_size(call->body, "tie_order");
}

/* A name that is there twice has two places, and we cannot tell which is meant. */
static bool read_order(const Call *call, Store *store, const char *field, PlayerKeys *players,
                       Problem *problem) {
    for (size_t i = 0; i < field_list_size(call->body, field); i++) {
        PlayerRecord player;
        if (!account_find_named(store, field_list_item(call->body, field, i), field, &player,
                                problem))
            return false;
        if (player_keys_have(players, player.person.key))
            return problem_field(problem, field, "\"%s\" names %s twice. Give each one place.",
                                 field, player.person.name);
        *LIST_ADD(players) = player.person.key;
    }
    return true;
}

static bool read_group(const Call *call, const json_t *item, Store *store, Qualifying *qualifying,
                       Problem *problem) {
    const char *id = field_text(item, "tournament");
    char field[sizeof problem->field];
    snprintf(field, sizeof field, "from.%d.tournament", qualifying->groups.count);
    Group group = {.top = (int)field_integer(item, "top", 0)};
    if (!tournament_find_visible(call, store, id, &group.record))
        return problem_field(problem, field, "There is no tournament with the id %s.",
                             wording_quote(id).text);
    if (!tournament_has_organiser(&group.record, qualifying->organiser))
        return problem_set(problem, PROBLEM_NOT_THE_ORGANISER,
                           "Entrants can come only from your own tournaments, and %s is %s's.", id,
                           group.record.organiser.name);
    if (group.record.status != TOURNAMENT_FINISHED)
        return problem_field(problem, field, "The tournament %s %s, so it has no final standings.",
                             id,
                             group.record.status == TOURNAMENT_CANCELLED ? "was cancelled"
                                                                         : "has not finished") ||
               problem_name_rule(problem, "not_finished");
    for (int i = 0; i < qualifying->groups.count; i++)
        if (qualifying->groups.items[i].record.key == group.record.key)
            return problem_field(problem, field, "\"from\" has the tournament %s twice.", id);
    *LIST_ADD(&qualifying->groups) = group;
    return true;
}

/* They come after any whom the request names. */
static bool seed_the_chosen(LineUp *line_up, Problem *problem) {
    const PlayerKeys *chosen = &line_up->qualifying.chosen;
    for (int i = 0; i < chosen->count; i++)
        if (!player_keys_have(&line_up->seeds, chosen->items[i]))
            *LIST_ADD(&line_up->seeds) = chosen->items[i];
    return line_up->seeds.count <= MOST_SEEDS ||
           problem_field(problem, "seeds",
                         "With those that \"from\" enters there are %d seeds, and %d is the most.",
                         line_up->seeds.count, MOST_SEEDS);
}

bool line_up_read(const Call *call, Store *store, TournamentFormat format, LineUp *line_up,
                  Problem *problem) {
    const json_t *from = json_object_get(call->body, "from");
    Qualifying *qualifying = &line_up->qualifying;
    if (!read_order(call, store, "seeds", &line_up->seeds, problem) ||
        !read_order(call, store, "tie_order", &line_up->tie_order, problem))
        return false;
    if (!json_array_size(from))
        return !line_up->tie_order.count ||
               problem_field(problem, "tie_order",
                             "\"tie_order\" settles ties in the tournaments of \"from\", and there "
                             "are none. To order the entrants, send \"seeds\".");
    *qualifying = (Qualifying){call_player(call), qualifying_most_unasked(call->site)};
    for (size_t i = 0; i < json_array_size(from); i++)
        if (!read_group(call, json_array_get(from, i), store, qualifying, problem))
            return false;
    return qualifying_choose(qualifying, store, format, &line_up->tie_order, problem) &&
           seed_the_chosen(line_up, problem);
}

void line_up_save(const Call *call, Txn *txn, const TournamentRecord *tournament,
                  const LineUp *line_up) {
    if (!line_up_is_given(call))
        return;
    store_clear_seeds(txn->store, tournament->key);
    store_add_named_players(txn->store, tournament->key, NAMES_SEEDS, 0, &line_up->seeds);
    store_add_named_players(txn->store, tournament->key, NAMES_TIE_ORDER, 0, &line_up->tie_order);
    qualifying_save(&line_up->qualifying, txn, tournament);
    store_touch_tournament(txn->store, tournament->key);
}

void line_up_free(LineUp *line_up) {
    free(line_up->seeds.items);
    free(line_up->tie_order.items);
    qualifying_free(&line_up->qualifying);
    *line_up = (LineUp){0};
}
