#include "server/features/erasure/former_names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "api/name_in_text.h"
#include "db/players.h"

static const FormerName *find_briefest(const FormerNames *names) {
    const FormerName *briefest = names->items;
    for (const FormerName *name = names->items; name < names->items + names->count; name++)
        if (name->until_at - name->since_at <= briefest->until_at - briefest->since_at)
            briefest = name;
    return briefest;
}

void former_names_note(Txn *txn, const Event *event) {
    PlayerRecord player;
    FormerNames names;
    if (!store_load_player(txn->store, event->player, &player) ||
        !strcmp(player.person.name, event->former_name))
        return;
    store_load_former_names(txn->store, event->player, &names);
    const FormerName *last = names.count ? &names.items[names.count - 1] : NULL;
    FormerName name = {event->player, last ? last->number + 1 : 1,
                       .since_at = last ? last->until_at : player.created_at};
    name.until_at = MAX(txn->now_at, name.since_at);
    snprintf(name.name, sizeof name.name, "%s", event->former_name);
    if (names.count == MAX_FORMER_NAMES)
        store_remove_former_name(txn->store, find_briefest(&names));
    store_add_former_name(txn->store, &name);
}

static bool may_be_in(const FormerName *name, Writing writing) {
    return writing.is_about_them ? name->since_at <= writing.written_at
                                 : former_name_was_theirs(name, writing.written_at);
}

static int compare_lengths(const void *left, const void *right) {
    return (int)strlen(*(const char *const *)right) - (int)strlen(*(const char *const *)left);
}

char *former_names_take_out(const FormerNames *names, const char *text, Writing writing) {
    const char *wanted[MAX_FORMER_NAMES];
    size_t count = 0;
    for (int i = 0; text && *text && i < names->count; i++)
        if (may_be_in(&names->items[i], writing))
            wanted[count++] = names->items[i].name;
    /* The longest goes first, or "Ann" would leave half of "Ann Lee". */
    qsort((void *)wanted, count, sizeof *wanted, compare_lengths);
    char *result = NULL;
    for (size_t i = 0; i < count; i++) {
        char *shorter = name_take_out(result ? result : text, wanted[i]);
        if (shorter) {
            free(result);
            result = shorter;
        }
    }
    return result;
}
