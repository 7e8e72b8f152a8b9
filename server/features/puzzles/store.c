#include "server/features/puzzles/store.h"

#include "db/rows.h"

static const Column PUZZLE_COLUMNS[] = {
    {"game", MEMBER(PuzzleRecord, slot.game), KEY},
    {"shelf", MEMBER(PuzzleRecord, slot.shelf), KEY},
    {"place", MEMBER(PuzzleRecord, slot.place), KEY},
    {"id", MEMBER(PuzzleRecord, id)},
    {"options", MEMBER(PuzzleRecord, options)},
    {"moves", MEMBER(PuzzleRecord, moves)},
    {"plies", MEMBER(PuzzleRecord, plies),
     TERM("plies of a puzzle", PUZZLE_MIN_PLIES, PUZZLE_MAX_PLIES)},
    {"lines", MEMBER(PuzzleRecord, lines)},
    {0},
};
static const Table PUZZLES = {"puzzles", PUZZLE_COLUMNS};

const Schema PUZZLES_SCHEMA = {
    .tables = TABLES(&PUZZLES),
    .withheld = WITHHELD({"puzzles", "nothing is kept of who tries them"}),
};

#define AT_SLOT " FROM puzzles WHERE game = $1 AND shelf = $2 AND place = $3"
#define SLOT_ARGS(slot) ARGS(TEXT((slot).game->word.id), INT((slot).shelf), INT((slot).place))

bool store_load_puzzle(Store *store, const char *id, PuzzleRecord *record) {
    return rows_first(
        rows_query(store, &PUZZLES, "SELECT {columns} FROM puzzles WHERE id = $1", ARGS(TEXT(id))),
        record);
}

bool store_load_puzzle_at(Store *store, Slot slot, PuzzleRecord *record) {
    return rows_first(rows_query(store, &PUZZLES, "SELECT {columns}" AT_SLOT, SLOT_ARGS(slot)),
                      record);
}

bool store_has_puzzle_at(Store *store, Slot slot) {
    return sql_scalar(store, "SELECT 1" AT_SLOT, SLOT_ARGS(slot), 0);
}

int store_last_puzzle_place(Store *store, Slot slot) {
    return (int)sql_scalar(
        store,
        "SELECT place FROM puzzles WHERE game = $1 AND shelf = $2 ORDER BY place DESC LIMIT 1",
        ARGS(TEXT(slot.game->word.id), INT(slot.shelf)), -1);
}

void store_add_puzzle(Store *store, const PuzzleRecord *record) {
    rows_write_any(store, &PUZZLES, "{insert} ON CONFLICT DO NOTHING", record, NO_ARGS);
}

void store_visit_puzzles(Store *store,
                         void (*visit)(void *context, const PuzzleRecord *record, bool is_readable),
                         void *context) {
    SqlRows rows = rows_query(store, &PUZZLES,
                              "SELECT {columns} FROM puzzles ORDER BY game, shelf, place", NO_ARGS);
    while (sql_next(&rows)) {
        PuzzleRecord record = {0};
        bool is_readable = rows_try_read(&rows, &record);
        visit(context, &record, is_readable);
    }
}
