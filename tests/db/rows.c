/* Structs are read and written by their tables, and SQL may hold names in braces. */
#include <ftw.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>

#include "db/columns.h"
#include "db/schema.h"
#include "rules/options.h"
#include "tests/db/fixture.h"

typedef struct {
    int64_t key, visits;
    char name[8], *note;
    Side side;
    bool is_tame;
    double weight;
    const Game *game;
    GameOptions options;
    Person owner;
    Tally tally;
} Pet;

static const Column PET_COLUMNS[] = {
    {"pk", MEMBER(Pet, key), KEY},
    {"name", MEMBER(Pet, name)},
    {"note", MEMBER(Pet, note), OPTIONAL},
    {"side", MEMBER(Pet, side), WITHIN(SIDE_NONE, SIDE_O)},
    {"tame", MEMBER(Pet, is_tame), FIXED},
    {"weight", MEMBER(Pet, weight)},
    {"game", MEMBER(Pet, game), FIXED},
    {"options", MEMBER(Pet, options)},
    {"owner", MEMBER(Pet, owner.key), WRITE_ONLY},
    JOINED("o", Pet, owner, PERSON_GROUP),
    GROUP(Pet, tally, TALLY_GROUP),
    {"visits", MEMBER(Pet, visits), READ_ONLY},
    {"fed_at", .value = "$1"},
    {0},
};
static const Table PETS = {"pets", PET_COLUMNS, .alias = "t", .damage = "a pet is damaged"};

static Pet rex;

static void add_rex(void) {
    fixture_open();
    store_begin(store);
    sql_script(
        store,
        "CREATE TABLE pets (pk {INTEGER} PRIMARY KEY, name {TEXT}, note {TEXT}, side {INTEGER},"
        " tame {INTEGER}, weight {REAL}, game {TEXT}, options {TEXT}, owner {INTEGER}, won "
        "{INTEGER},"
        " drawn {INTEGER}, lost {INTEGER}, visits {INTEGER} DEFAULT 7, fed_at {INTEGER}) {STRICT}");
    rex = (Pet){INT64_MAX,
                99,
                "Rex",
                NULL,
                SIDE_NONE,
                true,
                0.1,
                game_find("tempest"),
                .owner = people[2],
                .tally = {1, 2, 3}};
    cr_assert(options_parse(rex.game, "max_plies=200", &rex.options));
    rows_write(store, &PETS, "{insert}", &rex, ARGS(INT(5)));
    cr_assert(store_end(store), "%s", store_error(store));
    store_begin(store);
}

TestSuite(rows, .init = add_rex, .fini = fixture_close);

static bool load(Pet *pet) {
    return rows_first(rows_query(store, &PETS,
                                 "SELECT {columns} FROM pets t JOIN players o ON o.pk = owner",
                                 NO_ARGS),
                      pet);
}

Test(rows, each_kind_of_member_comes_back) {
    Pet pet = {0};
    cr_assert(load(&pet), "%s", store_error(store));
    cr_expect(pet.key == INT64_MAX && !pet.note && pet.side == SIDE_NONE && pet.is_tame);
    cr_expect(pet.weight == 0.1 && pet.game == rex.game && pet.visits == 7);
    cr_expect_str_eq(pet.name, "Rex");
    cr_expect_str_eq(pet.owner.name, people[2].name);
    cr_expect_arr_eq(&pet.options, &rex.options, sizeof pet.options);
    cr_expect_arr_eq(&pet.tally, &rex.tally, sizeof pet.tally);
    cr_expect_eq(sql_scalar(store, "SELECT fed_at FROM pets", NO_ARGS, 0), 5);
}

Test(rows, both_ways_to_update_leave_what_is_fixed_or_only_read) {
    const char *ways[] = {"{upsert}", "UPDATE pets SET {changes} WHERE {key}"};
    for (int i = 0; i < 2; i++) {
        Pet pet = {0};
        rex.is_tame = false;
        rex.note = "bites";
        rex.tally.lost = 10 + i;
        rows_write(store, &PETS, ways[i], &rex, ARGS(INT(20 + i)));
        cr_assert(load(&pet), "%s", store_error(store));
        cr_expect(pet.is_tame && pet.visits == 7 && pet.tally.lost == 10 + i);
        cr_expect_str_eq(pet.note, "bites");
        cr_expect_eq(sql_scalar(store, "SELECT fed_at FROM pets", NO_ARGS, 0), 20 + i);
        free(pet.note);
    }
}

Test(rows, a_value_that_its_member_may_not_have_is_damage) {
    const char *edits[] = {"UPDATE pets SET side = 2", "UPDATE pets SET side = -2",
                           "UPDATE pets SET side = 4294967296", "UPDATE pets SET game = 'chess'",
                           "UPDATE pets SET options = 'x=1'"};
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        sql_write_one(store, edits[i], NO_ARGS);
        cr_expect_not(load(&(Pet){0}), "%s", edits[i]);
        cr_expect(store_met_damage(store));
        cr_expect_str_eq(store_error(store), "a pet is damaged");
        store_end(store);
        store_begin(store);
    }
}

Test(rows, a_text_that_is_too_long_is_cut_to_its_member) {
    Pet pet = {0};
    sql_write_one(store, "UPDATE pets SET name = 'Rex the Third'", NO_ARGS);
    cr_assert(load(&pet));
    cr_expect_str_eq(pet.name, "Rex the");
}

Test(rows, names_in_braces_are_replaced_and_an_unknown_one_fails) {
    cr_expect_eq(
        sql_scalar(store, "SELECT {MATCH_FINISHED} + {sqlite: 10}{postgresql: 20}", NO_ARGS, 0),
        MATCH_FINISHED + (store_is_shared(store) ? 20 : 10));
    cr_expect_eq(sql_scalar(store, "SELECT {MATCH_FINISHD}", NO_ARGS, -1), -1);
    cr_expect_str_eq(store_error(store), "some SQL has the unknown name {MATCH_FINISHD}");
}

static int names_checked;

/* A name is inside a string if an odd number of quotes comes before it on its line. */
static void check_names(const char *path, const char *line, const regex_t *pattern) {
    regmatch_t found[2];
    for (const char *rest = line; regexec(pattern, rest, 2, found, 0) == 0;
         rest += found[0].rm_eo) {
        int quotes = 0;
        for (const char *at = line; at < rest + found[0].rm_so; at++)
            quotes += *at == '"';
        if (quotes % 2 == 0)
            continue;
        char *name = strndup(rest + found[1].rm_so, (size_t)(found[1].rm_eo - found[1].rm_so));
        Buffer number = {0};
        cr_expect(schema_expand(name, &number), "%s: no Schema lists the constant %s", path, name);
        names_checked++;
        buffer_free(&number);
        free(name);
    }
}

static int check_file(const char *path, const struct stat *status, int kind) {
    (void)status;
    if (kind != FTW_F || strcmp(path + strlen(path) - 2, ".c") != 0)
        return 0;
    regex_t pattern;
    regcomp(&pattern, "[{]([A-Z]+_[A-Z_]+)[}]", REG_EXTENDED);
    FILE *file = fopen(path, "r");
    for (char line[512]; fgets(line, sizeof line, file);)
        check_names(path, line, &pattern);
    fclose(file);
    regfree(&pattern);
    return 0;
}

/* Else a rare query would fail only when somebody first needs it. */
Test(rows, every_constant_that_the_source_names_is_listed) {
    ftw(SOURCE_DIR "/db", check_file, 8);
    ftw(SOURCE_DIR "/server", check_file, 8);
    cr_expect_gt(names_checked, 10);
}
