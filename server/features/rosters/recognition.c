/* A row may be found in several ways, some surer than others. Each way is tried on the whole list
 * before the next, and a person who has been found is out of the running. So "007" takes its own
 * entry before "7" can be taken for it, whichever of the two rows comes first.
 *
 * Players' names come last, since pupils change them, and may even swap them. */
#include "server/features/rosters/recognition.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "api/wording.h"
#include "common/memory.h"
#include "db/players.h"
#include "server/site/players/accounts.h"

/* How like the list one roster is. */
typedef struct {
    int people;
    int labels, ids; /* how many of the list's it has */
} Overlap;

/* A row, while it is looked for. */
typedef struct {
    const ClassRow *row;
    Keys keys;
    PlayerKey named;         /* the account that its `player` names, or 0 */
    const Overlap *overlaps; /* by roster */
    int list_size;
    Recognised *found;
    const KnownEntry *proposed; /* by the way that is being tried */
} Sought;

typedef struct {
    Store *store;
    Recognition *recognition;
    const KnownPeople *known;
    Sought *begin, *end;
    Overlap *overlaps; /* by roster */
    Problem *problem;
} Search;

static bool labels_agree(const Sought *sought, const KnownEntry *entry) {
    const char *key = sought->keys.of[KEY_WORDS], *known_key = entry->keys.of[KEY_WORDS];
    return !*key || !*known_key || !strcmp(key, known_key);
}

static bool always(const Sought *sought, const KnownEntry *entry) {
    (void)sought;
    (void)entry;
    return true;
}

static bool has_exact_id(const Sought *sought, const KnownEntry *entry) {
    return !strcmp(sought->row->external_id, entry->member.entry.external_id) &&
           labels_agree(sought, entry);
}

/* Most of the labels and none of the ids: it is the same class, exported with another kind of id.
 * Two labels in common can be chance. */
static bool has_other_kind_of_ids(const Overlap *overlap, int list_size) {
    return !overlap->ids && overlap->labels > 2 &&
           2 * overlap->labels > MIN(overlap->people, list_size);
}

/* Otherwise, namesakes with different ids are different people. */
static bool has_no_other_id(const Sought *sought, const KnownEntry *entry) {
    return !*sought->row->external_id || !entry->account->has_id ||
           has_other_kind_of_ids(&sought->overlaps[entry->roster], sought->list_size);
}

static bool has_exact_label(const Sought *sought, const KnownEntry *entry) {
    return !strcmp(sought->row->label, entry->member.entry.label) && has_no_other_id(sought, entry);
}

/* It only chooses among namesakes. */
static bool has_label_and_name(const Sought *sought, const KnownEntry *entry) {
    return sought->named == entry->member.person.key && has_no_other_id(sought, entry);
}

typedef struct {
    RecognisedBy by;
    KeyKind key; /* which the row and the entry have in common */
    bool (*fits)(const Sought *sought, const KnownEntry *entry);
    bool is_only_here, changes_label;
} Way;

/* Somebody on this event's own roster, however they are spelt, comes before a twin elsewhere. */
static const Way WAYS[] = {
    {BY_PLAYER_ID, KEY_PLAYER_ID, always},
    {BY_EXTERNAL_ID, KEY_EXTERNAL_ID, has_exact_id, .is_only_here = true},
    {BY_EXTERNAL_ID, KEY_EXTERNAL_ID, labels_agree, .is_only_here = true},
    {BY_EXTERNAL_ID, KEY_EXTERNAL_ID, always, .is_only_here = true, .changes_label = true},
    {BY_EXTERNAL_ID, KEY_EXTERNAL_ID, has_exact_id},
    {BY_EXTERNAL_ID, KEY_EXTERNAL_ID, labels_agree},
    {BY_EXTERNAL_ID, KEY_EXTERNAL_ID, always, .changes_label = true},
    {BY_LABEL, KEY_LABEL, has_label_and_name, .is_only_here = true},
    {BY_LABEL, KEY_LABEL, has_exact_label, .is_only_here = true},
    {BY_LABEL, KEY_LABEL, has_no_other_id, .is_only_here = true},
    {BY_LABEL, KEY_WORDS, has_no_other_id, .is_only_here = true},
    {BY_LABEL, KEY_LABEL, has_label_and_name},
    {BY_LABEL, KEY_LABEL, has_exact_label},
    {BY_LABEL, KEY_LABEL, has_no_other_id},
    {BY_LABEL, KEY_WORDS, has_no_other_id},
};

static KnownEntries entries_like(const Search *search, const Sought *sought, KeyKind kind) {
    return known_people_find(search->known, kind, sought->keys.of[kind]);
}

/* Positive if `a` is the likelier, and 0 if nothing tells them apart. One person may have two
 * accounts, from `new_accounts` or from a version that made one for each event, and the later is
 * then meant. But a label alone may be that of a namesake in another class, so the roster that is
 * most like the list comes before the newest. */
static int compare_entries(const Search *search, const Way *way, const KnownEntry *a,
                           const KnownEntry *b) {
    int likeness = search->overlaps[a->roster].labels - search->overlaps[b->roster].labels;
    if (a->is_here != b->is_here)
        return a->is_here - b->is_here;
    if (way->by == BY_LABEL && likeness)
        return likeness;
    if (a->member.is_removed != b->member.is_removed)
        return b->member.is_removed - a->member.is_removed;
    if (a->roster != b->roster)
        return b->roster - a->roster;
    if (way->by != BY_LABEL)
        return a->member.person.key > b->member.person.key ? 1 : -1;
    bool have_ids = a->account->has_id || b->account->has_id;
    return have_ids ? 0 : a->member.entry.made - b->member.entry.made;
}

static bool may_be(const Search *search, const Way *way, const KnownEntry *entry) {
    const Recognition *recognition = search->recognition;
    if (entry->account->taken_by_row || (way->is_only_here && !entry->is_here))
        return false;
    if (recognition->new_accounts)
        return entry->is_here && entry->member.entry.made && !entry->member.is_removed &&
               !way->changes_label;
    return entry->is_here || !way->changes_label || !recognition->is_only_looking;
}

static bool blame(const Search *search, const Sought *sought, const char *rule) {
    search->problem->rule = rule;
    return class_list_blame(sought->row->row, search->problem);
}

static bool refuse_namesakes(const Search *search, const Sought *sought) {
    problem_field(search->problem, "rows",
                  "There are several people called %s, so this is ambiguous. Give each the id that "
                  "your roster has for them, or their \"player_id\".",
                  wording_quote(sought->row->label).text);
    return blame(search, sought, "namesakes");
}

static bool refuse_twice(const Search *search, const Sought *sought, int other_row) {
    problem_field(search->problem, "rows", "Row %d is the same person. Delete one of the two.",
                  other_row);
    return blame(search, sought, "same_person");
}

/* `what` is the part of the row that is the entry's. */
static bool refuse_change(const Search *search, const Sought *sought, const char *what,
                          const char *value, const KnownEntry *entry) {
    const RosterEntry *known = &entry->member.entry;
    const ClassRow *row = sought->row;
    Quote quotes[] = {wording_quote(value),
                      wording_quote(*known->label ? known->label : known->external_id),
                      wording_quote(*row->label ? row->label : row->external_id)};
    problem_field(search->problem, "rows",
                  "The %s %s belongs to %s, but this row is %s. If they are one person, send "
                  "relabel=true. If not, mend the list%s.",
                  what, quotes[0].text, quotes[1].text, quotes[2].text,
                  search->recognition->is_only_looking ? "" : ", or send new_accounts=true");
    return blame(search, sought, "changed_person");
}

static bool propose(const Search *search, const Way *way, Sought *sought) {
    KnownEntries entries = entries_like(search, sought, way->key);
    bool is_tied = false;
    for (const KeyedEntry *each = entries.begin; each < entries.end; each++) {
        if (!may_be(search, way, each->entry) || !way->fits(sought, each->entry))
            continue;
        int order =
            sought->proposed ? compare_entries(search, way, each->entry, sought->proposed) : 1;
        if (order >= 0)
            is_tied = !order;
        if (order > 0)
            sought->proposed = each->entry;
    }
    return !is_tied || refuse_namesakes(search, sought);
}

static void take(const Search *search, Sought *sought, const KnownEntry *entry, RecognisedBy by) {
    const Person *person = &entry->member.person;
    /* This event's roster was loaded first. */
    const KnownEntry *first =
        known_people_find(search->known, KEY_PLAYER_ID, person->id).begin->entry;
    *sought->found = (Recognised){person->key, by, entry, first->is_here ? first : NULL};
    entry->account->taken_by_row = sought->row->row;
}

/* Whether the row has, of that kind, what its entry's roster has for somebody else. That is what
 * sorting only some columns does. A label that is nobody's is just a correction. */
static bool has_anothers(const Search *search, const Sought *sought, KeyKind kind) {
    const KnownEntry *own = sought->proposed;
    KnownEntries entries = entries_like(search, sought, kind);
    bool is_anothers = false;
    for (const KeyedEntry *each = entries.begin; each < entries.end; each++) {
        if (each->entry->account == own->account)
            return false;
        is_anothers = is_anothers || each->entry->roster == own->roster;
    }
    return is_anothers;
}

/* Then its label has been changed already, in another event. */
static bool has_had_label(const Search *search, const Sought *sought, const KnownAccount *account) {
    KnownEntries entries = entries_like(search, sought, KEY_WORDS);
    for (const KeyedEntry *each = entries.begin; each < entries.end; each++)
        if (each->entry->account == account)
            return true;
    return false;
}

static bool accept_proposal(const Search *search, const Way *way, Sought *sought) {
    const KnownEntry *entry = sought->proposed;
    const ClassRow *row = sought->row;
    if (entry->account->taken_by_row)
        return way->by == BY_LABEL ? refuse_namesakes(search, sought)
                                   : refuse_twice(search, sought, entry->account->taken_by_row);
    if (way->changes_label && !search->recognition->relabel &&
        !has_had_label(search, sought, entry->account))
        return refuse_change(search, sought, "id", row->external_id, entry);
    if (way->by == BY_PLAYER_ID && !search->recognition->relabel &&
        (has_anothers(search, sought, KEY_WORDS) || has_anothers(search, sought, KEY_EXTERNAL_ID)))
        return refuse_change(search, sought, "player_id", row->player_id, entry);
    take(search, sought, entry, way->by);
    return true;
}

/* A list may put surnames first where the roster has them last. But one Martin Thomas beside a
 * known Thomas Martin is likelier to be another pupil, unless a comma says which is the surname. */
static bool is_in_another_order(const Search *search) {
    int signs = 0;
    for (const Sought *sought = search->begin; sought < search->end; sought++) {
        if (!sought->proposed)
            continue;
        if (strchr(sought->row->label, ',') || strchr(sought->proposed->member.entry.label, ','))
            return true;
        signs++;
    }
    return signs > 1;
}

/* All rows choose before any takes, so that two who would choose one person are noticed. */
static bool try_way(const Search *search, const Way *way) {
    for (Sought *sought = search->begin; sought < search->end; sought++) {
        sought->proposed = NULL;
        if (!sought->found->player && !propose(search, way, sought))
            return false;
    }
    if (way->key == KEY_WORDS && !is_in_another_order(search))
        return true;
    for (Sought *sought = search->begin; sought < search->end; sought++)
        if (sought->proposed && !accept_proposal(search, way, sought))
            return false;
    return true;
}

static bool take_stranger(const Search *search, Sought *sought, PlayerKey player, RecognisedBy by) {
    for (const Sought *other = search->begin; other < search->end; other++)
        if (other->found->player == player)
            return refuse_twice(search, sought, other->row->row);
    *sought->found = (Recognised){player, by};
    return true;
}

/* For a `player_id` that is on no roster. One that is no player's, as after a restore, is ignored.
 */
static bool try_player_id(const Search *search, Sought *sought) {
    KnownEntries entries = entries_like(search, sought, KEY_PLAYER_ID);
    PlayerRecord player;
    return !*sought->row->player_id || entries.begin < entries.end ||
           !store_find_player_by_id(search->store, sought->row->player_id, &player) ||
           take_stranger(search, sought, player.person.key, BY_PLAYER_ID);
}

static bool try_player_name(const Search *search, Sought *sought) {
    const ClassRow *row = sought->row;
    PlayerRecord player;
    if (sought->found->player || !*row->player ||
        (!sought->named && search->recognition->is_only_looking))
        return true;
    if (!account_find_named(search->store, row->player, "rows", &player, search->problem))
        return blame(search, sought, NULL);
    KnownEntries entries = known_people_find(search->known, KEY_PLAYER_ID, player.person.id);
    if (entries.begin == entries.end)
        return take_stranger(search, sought, player.person.key, BY_PLAYER_NAME);
    const KnownEntry *entry = entries.begin->entry;
    if (entry->account->taken_by_row)
        return refuse_twice(search, sought, entry->account->taken_by_row);
    bool is_same = *row->label && *entry->keys.of[KEY_LABEL] ? labels_agree(sought, entry)
                                                             : has_no_other_id(sought, entry);
    if (!is_same && !search->recognition->relabel)
        return refuse_change(search, sought, "account", row->player, entry);
    take(search, sought, entry, BY_PLAYER_NAME);
    return true;
}

static bool try_each(const Search *search, bool (*try_row)(const Search *, Sought *)) {
    for (Sought *sought = search->begin; sought < search->end; sought++)
        if (!try_row(search, sought))
            return false;
    return true;
}

/* Whether the row that has been found to be them has this id too, as "007" does beside a "7". */
static bool has_kept_id(const Search *search, const KnownEntry *entry) {
    for (const Sought *sought = search->begin; sought < search->end; sought++)
        if (sought->row->row == entry->account->taken_by_row)
            return !strcmp(sought->keys.of[KEY_EXTERNAL_ID], entry->keys.of[KEY_EXTERNAL_ID]);
    return false;
}

/* A new account must not get the id of one that another row has been found to be. */
static bool check_newcomer(const Search *search, Sought *sought) {
    if (sought->found->player)
        return true;
    KnownEntries twins = entries_like(search, sought, KEY_EXTERNAL_ID);
    for (const KeyedEntry *each = twins.begin; each < twins.end; each++) {
        const KnownEntry *twin = each->entry;
        if (!twin->account->taken_by_row || has_kept_id(search, twin))
            continue;
        if (labels_agree(sought, twin))
            return refuse_twice(search, sought, twin->account->taken_by_row);
        if (!search->recognition->relabel)
            return refuse_change(search, sought, "id", sought->row->external_id, twin);
    }
    KnownEntries namesakes = entries_like(search, sought, KEY_WORDS);
    for (const KeyedEntry *each = namesakes.begin; each < namesakes.end; each++)
        if (!each->entry->account->taken_by_row && !sought->found->namesake)
            sought->found->namesake = each->entry;
    return true;
}

static bool find_all(const Search *search) {
    bool takes_any_account = !search->recognition->new_accounts;
    if (takes_any_account && !try_each(search, try_player_id))
        return false;
    for (size_t i = 0; i < sizeof WAYS / sizeof *WAYS; i++)
        if (!try_way(search, &WAYS[i]))
            return false;
    return !takes_any_account ||
           (try_each(search, try_player_name) && try_each(search, check_newcomer));
}

static void count_overlaps(const Search *search, const Sought *sought, KeyKind kind) {
    KnownEntries entries = entries_like(search, sought, kind);
    for (const KeyedEntry *each = entries.begin; each < entries.end; each++) {
        /* The entries of one roster come together, and it counts once. */
        if (each > entries.begin && each->entry->roster == each[-1].entry->roster)
            continue;
        Overlap *overlap = &search->overlaps[each->entry->roster];
        overlap->labels += kind == KEY_WORDS;
        overlap->ids += kind == KEY_EXTERNAL_ID;
    }
}

static void prepare(const Search *search, Sought *sought, const ClassRow *row, Recognised *found) {
    *sought = (Sought){row, keys_make(row->player_id, row->external_id, row->label),
                       .overlaps = search->overlaps, .list_size = search->recognition->list->count,
                       .found = found};
    PlayerRecord player;
    if (*row->player &&
        account_find_named(search->store, row->player, "rows", &player, &(Problem){0}))
        sought->named = player.person.key;
    count_overlaps(search, sought, KEY_WORDS);
    count_overlaps(search, sought, KEY_EXTERNAL_ID);
}

bool recognition_make(Store *store, const TournamentRecord *tournament, Recognition *recognition,
                      Problem *problem) {
    recognition_free(recognition);
    const ClassList *list = recognition->list;
    KnownPeople *known = &recognition->known;
    known_people_load(store, tournament, recognition->actor, recognition->source, known);
    recognition->rows = memory_new((size_t)list->count * sizeof(Recognised));
    Sought *rows = memory_new((size_t)list->count * sizeof *rows);
    Overlap *overlaps = memory_new(((size_t)known->rosters.count + 1) * sizeof *overlaps);
    for (int i = 0; i < known->count; i++)
        overlaps[known->items[i].roster].people++;
    Search search = {store, recognition, known, rows, rows + list->count, overlaps, problem};
    for (int i = 0; i < list->count; i++)
        prepare(&search, &rows[i], &list->rows[i], &recognition->rows[i]);
    bool is_good = find_all(&search);
    for (int i = 0; i < list->count; i++)
        keys_free(&rows[i].keys);
    free(overlaps);
    free(rows);
    return is_good;
}

void recognition_free(Recognition *recognition) {
    known_people_free(&recognition->known);
    free(recognition->rows);
    recognition->rows = NULL;
}
