#include "server/features/rosters/known_people.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "db/list.h"
#include "server/features/rosters/spellings.h"

/* What a list can cost, however many rosters its sender has. No further roster is read past either:
 * the first is over a thousand classes, and only absurd labels reach the second before it. */
enum { MOST_ENTRIES = 32768, MOST_BYTES = 4 << 20 };

Keys keys_make(const char *player_id, const char *external_id, const char *label) {
    char *label_key = spelling_label_key(label);
    return (Keys){{[KEY_PLAYER_ID] = memory_copy_text(player_id),
                   [KEY_EXTERNAL_ID] = spelling_id_key(external_id),
                   [KEY_LABEL] = label_key,
                   [KEY_WORDS] = spelling_sort_words(label_key)}};
}

void keys_free(Keys *keys) {
    for (KeyKind kind = 0; kind < KEY_KIND_COUNT; kind++)
        free(keys->of[kind]);
}

/* Returns the size of its texts. */
static size_t add_roster(KnownPeople *known, Store *store, int roster, bool is_here) {
    RosterMembers members =
        store_load_roster_members(store, known->rosters.items[roster].tournament);
    size_t size = 0;
    for (const RosterMember *member = members.items; member < members.items + members.count;
         member++) {
        const RosterEntry *entry = &member->entry;
        size += strlen(entry->label) + strlen(entry->external_id);
        *LIST_ADD(known) =
            (KnownEntry){*member, roster, is_here,
                         keys_make(member->person.id, entry->external_id, entry->label)};
    }
    free(members.items); /* their texts are kept */
    return size;
}

static int compare_keyed(const void *left, const void *right) {
    const KeyedEntry *a = left, *b = right;
    int order = strcmp(a->key, b->key);
    return order ? order : (int)(a->entry - b->entry);
}

static void sort_by(KnownPeople *known, KeyKind kind) {
    KeyedEntry *sorted = memory_new(((size_t)known->count + 1) * sizeof *sorted);
    for (int i = 0; i < known->count; i++)
        sorted[i] = (KeyedEntry){known->items[i].keys.of[kind], &known->items[i]};
    qsort(sorted, (size_t)known->count, sizeof *sorted, compare_keyed);
    known->by_key[kind] = sorted;
}

static void gather_accounts(KnownPeople *known) {
    const KeyedEntry *sorted = known->by_key[KEY_PLAYER_ID];
    KnownAccount *account = known->accounts =
        memory_new(((size_t)known->count + 1) * sizeof *account);
    for (int i = 0; i < known->count; i++) {
        if (i && strcmp(sorted[i].key, sorted[i - 1].key) != 0)
            account++;
        KnownEntry *entry = &known->items[sorted[i].entry - known->items];
        entry->account = account;
        account->has_id = account->has_id || *entry->member.entry.external_id;
        account->is_held = account->is_held || entry->member.entry.is_held;
    }
}

void known_people_load(Store *store, const TournamentRecord *tournament, PlayerKey actor,
                       int64_t source, KnownPeople *known) {
    *known = (KnownPeople){store_list_known_rosters(store, tournament, actor, source), source};
    const RosterVersions *rosters = &known->rosters;
    size_t size = 0;
    for (int i = 0; i < rosters->count; i++)
        if (rosters->items[i].tournament == tournament->key)
            size += add_roster(known, store, i, true);
    for (int i = 0; i < rosters->count; i++)
        if (rosters->items[i].tournament == source && source != tournament->key)
            size += add_roster(known, store, i, false);
    for (int i = 0; i < rosters->count && known->count < MOST_ENTRIES && size < MOST_BYTES; i++)
        if (rosters->items[i].tournament != tournament->key &&
            rosters->items[i].tournament != source)
            size += add_roster(known, store, i, false);
    for (KeyKind kind = 0; kind < KEY_KIND_COUNT; kind++)
        sort_by(known, kind);
    gather_accounts(known);
}

bool known_people_are_current(Store *store, const TournamentRecord *tournament, PlayerKey actor,
                              const KnownPeople *known) {
    RosterVersions now = store_list_known_rosters(store, tournament, actor, known->source);
    bool is_same = now.count == known->rosters.count &&
                   (!now.count || !memcmp(now.items, known->rosters.items,
                                          (size_t)now.count * sizeof *now.items));
    free(now.items);
    return is_same;
}

KnownEntries known_people_find(const KnownPeople *known, KeyKind kind, const char *key) {
    const KeyedEntry *low = known->by_key[kind], *last = low + known->count, *high = last;
    while (*key && low < high) {
        const KeyedEntry *middle = low + (high - low) / 2;
        if (strcmp(middle->key, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    KnownEntries found = {low, low};
    while (*key && found.end < last && !strcmp(found.end->key, key))
        found.end++;
    return found;
}

void known_people_free(KnownPeople *known) {
    for (int i = 0; i < known->count; i++) {
        roster_entry_free(&known->items[i].member.entry);
        keys_free(&known->items[i].keys);
    }
    for (KeyKind kind = 0; kind < KEY_KIND_COUNT; kind++)
        free(known->by_key[kind]);
    free(known->accounts);
    free(known->items);
    free(known->rosters.items);
    *known = (KnownPeople){0};
}
