#include "server/site/players/look_alikes.h"

#include <stdlib.h>

#include "api/unicode.h"
#include "db/outlines.h"
#include "db/players.h"

enum { NAMES_AT_ONCE = 200 };

static bool is_among(const char *outline, const Outlines *outlines) {
    for (int i = 0; i < outlines->count; i++)
        if (strcmp(outline, outlines->items[i]) == 0)
            return true;
    return false;
}

PlayerKey look_alikes_find(Store *store, const Outlines *wanted, const Person *owner) {
    Outlines held;
    name_outlines(owner->name, &held);
    PlayerKey found = 0;
    for (int i = 0; i < wanted->count && !found; i++)
        if (!is_among(wanted->items[i], &held))
            found = store_find_outline(store, wanted->items[i], owner->key);
    return found;
}

void look_alikes_note(Store *store, const Person *person, const Outlines *outlines) {
    char folded[NAME_FOLDED_SIZE];
    name_fold(person->name, folded);
    char *plain = unicode_plain(person->name);
    store_save_plain_name(store, person->key, plain);
    free(plain);
    store_remove_outlines(store, person->key);
    for (int i = 0; i < outlines->count; i++)
        if (strcmp(outlines->items[i], folded) != 0)
            store_add_outline(store, person->key, outlines->items[i]);
}

bool look_alikes_catch_up(Store *store) {
    Person people[NAMES_AT_ONCE];
    store_begin_reading(store); /* as a rule there are none, and a start need wait for no lock */
    int count = store_list_without_outlines(store, people, 1);
    while (store_end(store) && count) {
        store_begin(store);
        count = store_list_without_outlines(store, people, NAMES_AT_ONCE);
        for (int i = 0; i < count; i++) {
            Outlines outlines;
            name_outlines(people[i].name, &outlines);
            look_alikes_note(store, &people[i], &outlines);
        }
    }
    return !store_failed(store);
}
