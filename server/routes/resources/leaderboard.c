#include <stdlib.h>

#include "api/player_view.h"
#include "common/memory.h"
#include "db/ratings.h"
#include "server/routes/calls/answer.h"
#include "server/routes/calls/paging.h"

/* What a cursor holds. The rank is carried along, since counting it would take a scan. */
typedef union {
    Cursor cursor;
    struct {
        double rating, deviation;
        PlayerKey player;
        int64_t rank;
    };
} Place;

static void read_leaders(Call *call, Reading *reading) {
    Page page;
    if (!page_begin(call, "leaderboard", &page))
        return;
    Place last = {page.after};
    last.rank &= INT32_MAX;
    Leader after = {.person.key = last.player, .score.rating = {last.rating, last.deviation}};
    Leader *leaders = memory_new((page.limit + 1) * sizeof *leaders);
    size_t count = store_list_leaders(reading->store, field_game(call->query, "game"),
                                      page.resumed ? &after : NULL, page.limit + 1, leaders);
    for (size_t i = 0; i < count && i < page.limit; i++) {
        const Rating *rating = &leaders[i].score.rating;
        last = (Place){.rating = rating->rating,
                       .deviation = rating->deviation,
                       .player = leaders[i].person.key,
                       .rank = last.rank + 1};
        player_emit_leader(&call->out, &leaders[i], last.rank);
    }
    page_end(call, &page, count > page.limit ? &last.cursor : NULL);
    free(leaders);
}

static void get_leaderboard(Call *call) {
    call_read(call, read_leaders, answer_json);
}

static const Field QUERY[] = {{"game", FIELD_GAME, .required = true}, PAGING_FIELDS, {0}};

const Route LEADERBOARD_ROUTES[] = {
    {"GET", "/v1/leaderboard", get_leaderboard, .query = QUERY},
    {0},
};
