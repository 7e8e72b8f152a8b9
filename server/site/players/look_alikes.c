#include "server/site/players/look_alikes.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/unicode.h"
#include "db/likenesses.h"
#include "db/players.h"
#include "server/site/players/retired_names.h"

bool look_alikes_find_owner(Store *store, const char *name, PlayerRecord *player) {
    if (!unicode_is_ascii(name)) {
        Buffer shown = unicode_copy_name(unicode_trim(name, strlen(name)));
        unicode_normalise(&shown, UNICODE_NFC);
        PlayerKey key = store_find_exact_name(store, shown.data);
        buffer_free(&shown);
        if (key)
            return store_load_player(store, key, player);
    }
    char folded[NAME_FOLDED_SIZE];
    return name_fold(name, folded) && store_find_player(store, folded, player);
}

PlayerKey look_alikes_find(Store *store, const Likenesses *wanted, const Person *owner) {
    Likenesses held;
    name_likenesses(owner->name, &held);
    PlayerKey found = 0;
    for (int i = 0; i < wanted->count && !found; i++)
        if (!likenesses_include(&held, wanted->items[i]))
            found = store_find_likeness(store, wanted->items[i], owner->key);
    return found;
}

/* Only one player can have a folded name. If two old names share one, the other player is stored
 * under a text that no name folds to. That is never a name in ASCII, whose folding does not change.
 */
static void save(Store *store, const PlayerRecord *player, char folded[NAME_FOLDED_SIZE]) {
    const Person *person = &player->person;
    PlayerRecord holder;
    if (!name_fold(person->name, folded) ||
        (!unicode_is_ascii(person->name) && store_find_player(store, folded, &holder) &&
         holder.person.key != person->key))
        snprintf(folded, NAME_FOLDED_SIZE, "=%s", person->name);
    store_save_player(store, player, folded);
}

void look_alikes_save(Store *store, const PlayerRecord *player) {
    save(store, player, (char[NAME_FOLDED_SIZE]){0});
}

static void add_likenesses(Store *store, const Person *person, const Likenesses *likenesses,
                           const char *folded) {
    if (!unicode_is_ascii(person->name))
        store_add_likeness(store, person->key, person->name);
    for (int i = 0; i < likenesses->count; i++)
        if (strcmp(likenesses->items[i], folded) != 0)
            store_add_likeness(store, person->key, likenesses->items[i]);
}

void look_alikes_work_out(const char *name, NameForms *forms) {
    name_likenesses(name, &forms->likenesses);
    if (!name_fold(name, forms->folded))
        snprintf(forms->folded, sizeof forms->folded, "=%s", name);
    char *plain = unicode_plain(name);
    snprintf(forms->plain, sizeof forms->plain, "%.*s",
             (int)unicode_cut(plain, strlen(plain), sizeof forms->plain - 1), plain);
    free(plain);
}

void look_alikes_add(Store *store, const PlayerRecord *player, const NameForms *forms) {
    store_add_player(store, player, forms->folded, forms->plain);
    add_likenesses(store, &player->person, &forms->likenesses, forms->folded);
}

void look_alikes_save_named(Store *store, const PlayerRecord *player,
                            const Likenesses *likenesses) {
    const Person *person = &player->person;
    char folded[NAME_FOLDED_SIZE], *plain = unicode_plain(person->name);
    save(store, player, folded);
    store_save_plain_name(store, person->key, plain);
    free(plain);
    store_remove_likenesses(store, person->key);
    add_likenesses(store, person, likenesses, folded);
}

/* Nothing that is stored about a name in ASCII depends on ICU. */
static void save_all_again(Store *store) {
    PlayerRecord player;
    for (PlayerKey key = 0;
         (key = store_next_non_ascii_name(store, key)) && store_load_player(store, key, &player);) {
        Likenesses likenesses;
        name_likenesses(player.person.name, &likenesses);
        look_alikes_save_named(store, &player, &likenesses);
    }
}

const Schema NAMES_SCHEMA = {
    .tables = TABLES(&RETIRED_NAMES),
    .steps = (const MigrationStep[]){{11, save_all_again}, {0}},
    .withheld = WITHHELD({"retired_names", "only digests; the acts of moderation have the names"}),
};
