#include "server/site/tournaments/roster_names.h"

#include <stdlib.h>

#include "common/memory.h"
#include "db/players.h"
#include "server/base/secrets.h"
#include "server/site/players/accounts.h"

enum { MOST_NAMES_TRIED = 50 };

void roster_names_prepare(RosterNames *names, Store *store) {
    /* Both only rise, and no name is taken without one of them rising. */
    int64_t version = store_next_player_key(store) + store_count_renames(store);
    if (!names->outlines) {
        names->outlines = json_object();
        names->first_version = version;
    }
    names->may_be_taken = version != names->first_version;
}

static bool is_free(Store *store, const RosterName *name) {
    return account_name_is_free(store, name->text, &name->outlines, &(Person){0}, &(Problem){0});
}

static bool reserve(RosterNames *names, Store *store, RosterName *name) {
    name_outlines(name->text, &name->outlines);
    Outlines respelt = name->outlines;
    for (int i = 0; i < respelt.count; i++) {
        name_respell(respelt.items[i], 0);
        if (json_object_get(names->outlines, respelt.items[i]))
            return false;
    }
    if (!is_free(store, name))
        return false;
    for (int i = 0; i < respelt.count; i++)
        json_object_set_new(names->outlines, respelt.items[i], json_true());
    return true;
}

/* The first few numbers are tried in order, and then any. */
static void derive(RosterNames *names, Store *store, const char *label, RosterName *name) {
    for (int tries = 1;
         tries <= MOST_NAMES_TRIED &&
         name_derive(label, tries <= 4 ? tries : 5 + (int)secret_draw(NULL, 9995), name->text);
         tries++)
        if (reserve(names, store, name))
            return;
    *name->text = '\0';
}

const RosterName *roster_names_choose(RosterNames *names, Store *store, int place,
                                      const char *label) {
    RosterName *name = names->chosen[place];
    if (!name) {
        name = names->chosen[place] = memory_new(sizeof *name);
        derive(names, store, label, name);
    } else if (names->may_be_taken && *name->text && !is_free(store, name)) {
        derive(names, store, label, name);
    }
    return name;
}

void roster_names_free(RosterNames *names) {
    for (int i = 0; i < CLASS_LIST_MAX_ROWS; i++)
        free(names->chosen[i]);
    json_decref(names->outlines);
    *names = (RosterNames){0};
}
