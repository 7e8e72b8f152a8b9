/* The list is merged from many index ranges, so it is checked against plain filtering. */
#include <stdlib.h>

#include "db/match_lists.h"
#include "rules/random.h"
#include "tests/db/fixture.h"

enum { MATCHES = 400, MOMENTS = 60, FILTERS = 1500 };

static MatchRecord matches[MATCHES];
static Random chance = {7};

static int below(int bound) {
    return (int)random_below(&chance, (uint32_t)bound);
}

static void add_random_match(int number) {
    MatchRecord *record = &matches[number];
    *record = fixture_match(game_at(below(game_count())), number);
    record->created_at = below(MOMENTS); /* many ties, and in no order */
    record->rated = below(2);
    record->tournament = below(3);
    int first = below(FIXTURE_PLAYERS), seats = 1 + below(2);
    for (int i = 0; i < seats; i++) {
        match_reserve(&record->match, people[(first + i) % FIXTURE_PLAYERS].key, (Side)i);
        record->match.seats[i].taken = i == 0 || below(2);
    }
    record->match.status = (MatchStatus)below(MATCH_STATUS_COUNT);
    store_add_match(store, record);
    match_record_free(record);
}

static MatchFilter random_filter(void) {
    return (MatchFilter){.game = below(3) ? NULL : game_at(below(game_count())),
                         .statuses = below(3) ? 0 : 1U << below(MATCH_STATUS_COUNT),
                         .player = below(3) ? 0 : people[below(FIXTURE_PLAYERS)].key,
                         .invited = below(4) ? 0 : people[below(FIXTURE_PLAYERS)].key,
                         .tournament = below(4) ? 0 : 1 + below(2),
                         .open = below(3) ? FILTER_ANY : (FilterFlag)below(3),
                         .rated = below(2) ? FILTER_ANY : (FilterFlag)below(3),
                         .since_at = below(3) ? INT64_MIN : below(MOMENTS),
                         .until_at = below(3) ? INT64_MAX : below(MOMENTS)};
}

static bool flag_allows(FilterFlag flag, bool value) {
    return flag == FILTER_ANY || (flag == FILTER_YES) == value;
}

static bool has_seat(const Match *match, PlayerKey player, bool taken) {
    const Seat *seat = match_seat_of(match, player);
    return !player || (seat && seat->taken == taken);
}

static bool passes(const MatchFilter *filter, const MatchRecord *record) {
    const Match *match = &record->match;
    return (!filter->game || filter->game == match->game) &&
           (!filter->statuses || filter->statuses == 1U << match->status) &&
           has_seat(match, filter->player, true) && has_seat(match, filter->invited, false) &&
           (!filter->tournament || filter->tournament == record->tournament) &&
           flag_allows(filter->open, match->status == MATCH_WAITING && match->seat_count < 2) &&
           flag_allows(filter->rated, record->rated) && record->created_at >= filter->since_at &&
           record->created_at < filter->until_at;
}

static int list_by_pages(const MatchFilter *filter, size_t limit, int64_t keys[MATCHES]) {
    int count = 0;
    MatchPlace last;
    for (size_t found = limit; found == limit;) {
        MatchList page = {0};
        store_list_matches(store, filter, count ? &last : NULL, limit, &page);
        found = page.count;
        cr_assert_leq(count + found, MATCHES);
        for (size_t i = 0; i < found; i++)
            keys[count++] = (last = page.items[i]).key;
        free(page.items);
    }
    return count;
}

Test(lists, pages_hold_what_plain_filtering_finds, .init = fixture_open, .fini = fixture_close) {
    store_begin(store);
    for (int i = 0; i < MATCHES; i++)
        add_random_match(i);
    int listed = 0;
    for (int round = 0; round < FILTERS; round++) {
        MatchFilter filter = random_filter();
        int64_t keys[MATCHES] = {0};
        int count = list_by_pages(&filter, 3 + (size_t)below(40), keys), expected = 0;
        bool same = true;
        for (int moment = MOMENTS - 1; moment >= 0; moment--)
            for (int i = MATCHES - 1; i >= 0; i--)
                if (matches[i].created_at == moment && passes(&filter, &matches[i]))
                    same &= keys[expected++] == matches[i].key;
        cr_assert(same && count == expected, "filter %d: %d listed, %d expected", round, count,
                  expected);
        listed += count;
    }
    cr_expect_gt(listed, FILTERS);
    cr_expect(store_end(store), "%s", store_error(store));
}
