#include <stdlib.h>

#include "common/memory.h"
#include "server/features/ratings/openapi.h"
#include "server/features/ratings/store.h"
#include "server/features/ratings/view.h"
#include "server/site/calls/paging.h"
#include "server/site/players/accounts.h"

/* What a cursor holds. The rank is carried along, since counting it would take a scan. */
typedef union {
    Cursor cursor;
    struct {
        double rating, deviation;
        PlayerKey player;
        int64_t rank;
    };
} Place;

void ratings_read_leaders(Call *call, Reading *reading) {
    Page page;
    if (!page_begin(call, "leaderboard", &page))
        return;
    Place last = {page.after};
    last.rank &= INT32_MAX; /* so that a forged cursor cannot make it overflow */
    Leader after = {.person.key = last.player,
                    .rating.rating = last.rating,
                    .is_settled = !rating_is_provisional((Rating){.deviation = last.deviation})};
    Leader *leaders = memory_new((page.limit + 1) * sizeof *leaders);
    size_t count = store_list_leaders(reading->store, field_game(call->query, "game"),
                                      calendar_now_at(&call->site->calendar),
                                      page.resumed ? &after : NULL, page.limit + 1, leaders);
    for (size_t i = 0; i < count && i < page.limit; i++) {
        const Rating *rating = &leaders[i].rating;
        last = (Place){.rating = rating->rating,
                       .deviation = leaders[i].is_settled ? 0 : RATING_NEW.deviation,
                       .player = leaders[i].person.key,
                       .rank = last.rank + 1};
        rating_emit_leader(&call->out, &leaders[i], last.rank);
    }
    page_end(call, &page, count > page.limit ? &last.cursor : NULL);
    free(leaders);
}

void ratings_read_rank(Call *call, Reading *reading) {
    PlayerRecord player;
    if (account_find(reading->store, call->parameters[0], &player, &call->problem))
        rating_emit_rank(&call->out, ranks_find(reading->store, player.person.key,
                                                field_game(call->query, "game")));
}

void ratings_read_points(Call *call, Reading *reading) {
    PlayerRecord player;
    Page page;
    if (!account_find(reading->store, call->parameters[0], &player, &call->problem) ||
        !page_begin(call, "ratings", &page))
        return;
    RatingPoint *points = memory_new((page.limit + 1) * sizeof *points);
    RatingPoint last = {page.resumed ? page.after.keys[0] : INT64_MAX, page.after.keys[1]};
    size_t count =
        store_list_rating_past(reading->store, player.person.key, field_game(call->query, "game"),
                               &last, page.limit + 1, points);
    for (size_t i = 0; i < count && i < page.limit; i++) {
        last = points[i];
        rating_emit_point(&call->out, &last);
    }
    page_end(call, &page, count > page.limit ? &(Cursor){{last.seq, last.refund}} : NULL);
    free(points);
}
