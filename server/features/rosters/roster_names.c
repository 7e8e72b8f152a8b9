#include "server/features/rosters/roster_names.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "db/players.h"
#include "server/base/secrets.h"
#include "server/site/players/accounts.h"

enum { MOST_NAMES_TRIED = 50, IN_ORDER = 4, LAST_NUMBER = 9999, MOST_NEWCOMERS = 1000 };

static bool clashes(const RosterNames *names, const Likenesses *likenesses) {
    for (int i = 0; i < likenesses->count; i++)
        if (json_object_get(names->likenesses, likenesses->items[i]))
            return true;
    return false;
}

static bool clashes_with_player(const RosterNames *names, Store *store, PlayerKey key) {
    PlayerRecord player;
    if (!store_load_player(store, key, &player))
        return false;
    Likenesses likenesses;
    name_likenesses(player.person.name, &likenesses);
    return clashes(names, &likenesses);
}

/* A chosen name can only have been taken since by somebody new, or by a rename. As a rule few
 * players are new, and each takes one query, where asking after a name again takes up to twelve. */
void roster_names_prepare(RosterNames *names, Store *store) {
    PlayerKey next_key = store_next_player_key(store);
    int64_t renames = store_count_renames(store);
    if (!names->likenesses) {
        names->likenesses = json_object();
        names->next_key = next_key;
        names->renames = renames;
    }
    names->may_be_taken = renames != names->renames || next_key - names->next_key > MOST_NEWCOMERS;
    for (PlayerKey key = names->next_key; key < next_key && !names->may_be_taken; key++)
        names->may_be_taken = clashes_with_player(names, store, key);
}

static bool is_free(Store *store, const RosterName *name) {
    return account_name_is_free(store, name->text, &name->forms.likenesses, &(Person){0},
                                &(Problem){0});
}

static bool reserve(RosterNames *names, Store *store, RosterName *name) {
    look_alikes_work_out(name->text, &name->forms);
    if (clashes(names, &name->forms.likenesses) || !is_free(store, name))
        return false;
    for (int i = 0; i < name->forms.likenesses.count; i++)
        json_object_set_new(names->likenesses, name->forms.likenesses.items[i], json_true());
    return true;
}

/* "Li", "Li 2", "Li 3" and "Li 4" are tried in order. After that any number will do, or a class of
 * namesakes would take quadratic time. */
static void derive(RosterNames *names, Store *store, const char *label, RosterName *name) {
    for (int tries = 1; tries <= MOST_NAMES_TRIED; tries++) {
        int number = tries <= IN_ORDER
                         ? tries
                         : IN_ORDER + 1 + (int)secret_draw(NULL, LAST_NUMBER - IN_ORDER);
        if (!name_derive(label, number, name->text))
            break;
        if (reserve(names, store, name))
            return;
    }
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
    json_decref(names->likenesses);
    *names = (RosterNames){0};
}
