#include "server/features/rosters/roster_names.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "db/players.h"
#include "server/base/secrets.h"
#include "server/site/players/accounts.h"

enum { MOST_NAMES_TRIED = 50, MOST_NEWCOMERS = 1000 };

/* The texts by which two names may clash, as the keys of an object. The caller owns it. */
static json_t *forms_of(const char *name, const Outlines *outlines) {
    json_t *forms = json_object();
    for (int i = 0; i <= outlines->count; i++) {
        char form[NAME_FOLDED_SIZE];
        if (i < outlines->count)
            memcpy(form, outlines->items[i], sizeof form);
        else
            name_fold(name, form);
        name_respell(form, 0);
        json_object_set_new(forms, form, json_true());
    }
    return forms;
}

static bool clashes(const RosterNames *names, json_t *forms) {
    for (void *at = json_object_iter(forms); at; at = json_object_iter_next(forms, at))
        if (json_object_get(names->forms, json_object_iter_key(at)))
            return true;
    return false;
}

static bool clashes_with_player(const RosterNames *names, Store *store, PlayerKey key) {
    PlayerRecord player;
    if (!store_load_player(store, key, &player))
        return false;
    Outlines outlines;
    name_outlines(player.person.name, &outlines);
    json_t *forms = forms_of(player.person.name, &outlines);
    bool does = clashes(names, forms);
    json_decref(forms);
    return does;
}

/* As a rule few players are new, and each takes one query, where a name takes up to nine. */
void roster_names_prepare(RosterNames *names, Store *store) {
    PlayerKey next_key = store_next_player_key(store);
    int64_t renames = store_count_renames(store);
    if (!names->forms) {
        names->forms = json_object();
        names->next_key = next_key;
        names->renames = renames;
    }
    names->may_be_taken = renames != names->renames || next_key - names->next_key > MOST_NEWCOMERS;
    for (PlayerKey key = names->next_key; key < next_key && !names->may_be_taken; key++)
        names->may_be_taken = clashes_with_player(names, store, key);
}

static bool is_free(Store *store, const RosterName *name) {
    return account_name_is_free(store, name->text, &name->outlines, &(Person){0}, &(Problem){0});
}

static bool reserve(RosterNames *names, Store *store, RosterName *name) {
    name_outlines(name->text, &name->outlines);
    json_t *forms = forms_of(name->text, &name->outlines);
    bool is_ours = !clashes(names, forms) && is_free(store, name);
    if (is_ours)
        json_object_update(names->forms, forms);
    json_decref(forms);
    return is_ours;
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
    json_decref(names->forms);
    *names = (RosterNames){0};
}
