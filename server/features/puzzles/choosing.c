/* A shelf fills from its first place, and stays one puzzle ahead of whoever has got furthest. A
 * solver who names the last puzzle goes along the shelf, and so sees them all before any comes
 * again. Others get the newest, which nobody has seen; or any, once the shelf is full. */
#include "server/features/puzzles/choosing.h"

#include <string.h>
#include <sys/param.h>

#include "server/base/secrets.h"

/* A longer one takes long enough to hold up those who have nothing to solve. */
enum { LONGEST_URGENT_PLIES = 7 };

static void order(Store *store, Slot slot, bool is_urgent, Choice *choice) {
    Order wanted = {slot, is_urgent};
    if (making_is_needed(store, wanted))
        choice->orders[choice->order_count++] = wanted;
}

void choose_daily(Store *store, const Game *game, int day, Choice *choice) {
    *choice = (Choice){CHOSEN_NOTHING};
    Slot today = {game, DAILY_SHELF, day}, tomorrow = {game, DAILY_SHELF, day + 1};
    if (store_load_puzzle_at(store, today, &choice->puzzle)) {
        choice->chosen = CHOSEN_RIGHT;
        order(store, tomorrow, false, choice);
    } else {
        order(store, today, true, choice);
    }
}

/* Any puzzle of that shelf but `after`. */
static bool find_on_shelf(Store *store, Slot slot, const char *after, PuzzleRecord *puzzle) {
    if (slot.shelf < PUZZLE_MIN_PLIES || slot.shelf > PUZZLE_MAX_PLIES)
        return false;
    for (slot.place = 0; store_load_puzzle_at(store, slot, puzzle); slot.place++)
        if (strcmp(puzzle->id, after) != 0)
            return true;
    return false;
}

/* From the nearest shelf that has one, and of two the easier. */
static bool find_stand_in(Store *store, Slot slot, const char *after, PuzzleRecord *puzzle) {
    for (int gap = 0; gap <= PUZZLE_MAX_PLIES - PUZZLE_MIN_PLIES; gap += 2)
        if (find_on_shelf(store, (Slot){slot.game, slot.shelf - gap}, after, puzzle) ||
            find_on_shelf(store, (Slot){slot.game, slot.shelf + gap}, after, puzzle))
            return true;
    return false;
}

static Slot next_slot(Store *store, const Game *game, int shelf, const char *after) {
    Slot slot = {game, shelf};
    PuzzleRecord last;
    if (store_load_puzzle(store, after, &last) && last.slot.game == game &&
        last.slot.shelf == shelf) {
        slot.place = (last.slot.place + 1) % SHELF_PLACES;
        return slot;
    }
    int newest = store_last_puzzle_place(store, slot);
    slot.place = newest < SHELF_PLACES - 1 ? MAX(newest, 0) : (int)secret_draw(NULL, SHELF_PLACES);
    return slot;
}

void choose_next(Store *store, const Game *game, int plies, const char *after, Choice *choice) {
    *choice = (Choice){CHOSEN_NOTHING};
    int odd_plies = plies % 2 ? plies : plies - 1;
    Slot slot = next_slot(store, game, MIN(odd_plies, PUZZLE_MAX_PLIES), after);
    if (store_load_puzzle_at(store, slot, &choice->puzzle)) {
        choice->chosen = CHOSEN_RIGHT;
        if (++slot.place < SHELF_PLACES)
            order(store, slot, false, choice);
        return;
    }
    if (find_stand_in(store, slot, after, &choice->puzzle))
        choice->chosen = CHOSEN_STAND_IN;
    else if (slot.shelf != PUZZLE_MIN_PLIES) /* the easiest is the quickest to make */
        order(store, next_slot(store, game, PUZZLE_MIN_PLIES, after), true, choice);
    bool has_that_length = choice->chosen == CHOSEN_STAND_IN && choice->puzzle.plies == slot.shelf;
    order(store, slot, !has_that_length && slot.shelf <= LONGEST_URGENT_PLIES, choice);
}
