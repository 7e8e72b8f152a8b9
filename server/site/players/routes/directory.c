/* Finding other players. */
#include <stdlib.h>
#include <string.h>

#include "api/unicode.h"
#include "db/players.h"
#include "server/site/calls/paging.h"
#include "server/site/players/openapi.h"
#include "server/site/players/routes/account_steps.h"

enum { MOST_TRIED = 1000 };

static const char *const MARK_FIELDS[MARK_COUNT] = {
    [MARK_MODERATOR] = "moderator", [MARK_SUSPENDED] = "suspended", [MARK_MAY_ENROL] = "may_enrol"};

/* Candidates come from the first of these that is asked for: ids, who is online, a mark, names. */
typedef struct {
    Call *call;
    Store *store;
    char *prefix;
    PlayerKey *online; /* NULL unless they are asked for */
    size_t online_count, taken;
    PlayerMark mark; /* or MARK_COUNT */
    int64_t place;   /* a count of ids, or else the last candidate's key */
} Search;

static bool has_prefix(const Search *search, const PlayerRecord *player) {
    char *plain = unicode_plain(player->person.name);
    bool has = !strncmp(plain, search->prefix, strlen(search->prefix));
    free(plain);
    return has;
}

static bool next_candidate(Search *search, PlayerRecord *player) {
    const json_t *query = search->call->query;
    if (field_given(query, "ids")) {
        while ((uint64_t)search->place < field_list_size(query, "ids"))
            if (store_find_player_by_id(
                    search->store, field_list_item(query, "ids", (size_t)search->place++), player))
                return true;
        return false;
    }
    bool is_found;
    if (search->online)
        is_found = search->taken < search->online_count &&
                   store_load_player(search->store, search->online[search->taken++], player);
    else if (search->mark < MARK_COUNT)
        is_found = store_load_next_marked(search->store, search->mark, search->place, player);
    else
        is_found = store_load_next_by_name(search->store, search->prefix, search->place,
                                           field_bool(query, "bot", false), player) &&
                   has_prefix(search, player);
    search->place = is_found ? player->person.key : 0;
    return is_found;
}

static bool fits(const Search *search, const char *field, bool value) {
    return field_bool(search->call->query, field, value) == value;
}

static bool passes(const Search *search, const PlayerRecord *player) {
    return !player->deleted && fits(search, "bot", player->bot) &&
           fits(search, "online", account_is_online(search->call, player)) &&
           fits(search, "moderator", player->moderator) &&
           fits(search, "suspended", player->suspended) &&
           fits(search, "may_enrol", player->may_enrol) && has_prefix(search, player);
}

bool directory_check(Call *call) {
    for (PlayerMark mark = 0; mark < MARK_COUNT && !call->moderates; mark++)
        if (field_given(call->query, MARK_FIELDS[mark]))
            return problem_set(
                &call->problem, call->token ? PROBLEM_FORBIDDEN : PROBLEM_UNAUTHORIZED,
                "Only a moderator or the admin may ask by \"%s\".", MARK_FIELDS[mark]);
    return true;
}

void directory_read(Call *call, Reading *reading) {
    bool by_presence = field_bool(call->query, "online", false) && !field_given(call->query, "ids");
    Page page;
    if (!page_begin(call, by_presence ? "online" : "players", &page))
        return;
    const char *wanted = field_text(call->query, "q");
    Search search = {call, reading->store, unicode_plain(wanted ? wanted : ""),
                     .place = page.after.keys[0]};
    while (search.mark < MARK_COUNT && !field_bool(call->query, MARK_FIELDS[search.mark], false))
        search.mark++;
    if (by_presence)
        search.online = online_list(call->site->online, ACCOUNT_ONLINE_GAP_MS, search.place,
                                    &search.online_count);
    Cursor last = page.after;
    PlayerRecord player;
    bool more;
    for (size_t shown = 0, tried = 0;
         (more = next_candidate(&search, &player)) && tried < MOST_TRIED; tried++) {
        if (passes(&search, &player)) {
            if (shown++ == page.limit)
                break;
            account_emit(call, reading->store, &player, false, NULL);
        }
        last.keys[0] = search.place;
    }
    page_end(call, &page, more ? &last : NULL);
    free(search.online);
    free(search.prefix);
}
