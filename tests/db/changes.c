/* The offsets of changes, against a model that remembers every number that was ever shown. */
#include <stdlib.h>

#include "db/changes.h"
#include "tests/db/fixture.h"

TestSuite(changes, .init = fixture_open, .fini = fixture_close);

enum { STEPS = 300, SKIPPED = 50 };

/* Tries every `change` that has been given or skipped. */
static void expect_consistent(const int64_t *shown, int64_t count, int64_t highest) {
    ChangeOffsets offsets = store_load_change_offsets(store);
    int64_t below_all = change_shown(offsets, 0), read = 0;
    for (int64_t number = 1; number <= count; number++)
        cr_assert_eq(change_shown(offsets, number), shown[number]);
    for (int64_t change = 0; change <= highest; change++) {
        read += read < count && shown[read + 1] == change;
        cr_assert_eq(change_stored(offsets, change), read);
        cr_assert_eq(change_is_undone(offsets, change), read && change != shown[read]);
    }
    cr_assert(!count || below_all < shown[1]);
    free(offsets.items);
}

Test(changes, only_ever_rise_and_each_leads_back_to_its_place) {
    int64_t shown[STEPS + 1], count = 0, highest = 0;
    unsigned seed = 25;
    store_begin(store);
    for (int step = 0; step < STEPS; step++) {
        int dice = step ? rand_r(&seed) % 20 : 0;
        if (dice < 4) {
            store_lift_new_changes(store, highest += SKIPPED);
        } else if (dice == 4) {
            store_lift_all_changes(store);
            for (int64_t number = 1; number <= count; number++)
                shown[number] = ++highest;
        } else {
            store_add_change(store, ++count);
            shown[count] = ++highest;
        }
        expect_consistent(shown, count, highest);
    }
    cr_assert(store_end(store), "%s", store_error(store));
}
