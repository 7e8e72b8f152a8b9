#include "tests/rules/event.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Event event_new(TournamentFormat format, int entrant_count, int rounds, int games_per_pairing) {
    if (format != FORMAT_SWISS)
        rounds = tournament_round_count(format, entrant_count);
    size_t most = tournament_max_entrants(format);
    Event event = {.withdrawn = calloc(most, sizeof(bool)),
                   .pairings = calloc(most * rounds, sizeof(Pairing))};
    cr_assert(event.withdrawn && event.pairings);
    event.tournament = (Tournament){format,        rounds,          games_per_pairing,
                                    entrant_count, event.withdrawn, event.pairings};
    return event;
}

void event_free(Event *event) {
    free(event->withdrawn);
    free(event->pairings);
}

static void open_round(Event *event) {
    event->round++;
    event->boards = &event->pairings[event->tournament.pairing_count];
    event->board_count = 0;
}

static bool boards_are_fresh_and_distinct(const Event *event) {
    int entrant_count = event->tournament.entrant_count;
    bool *seen = calloc(entrant_count, sizeof *seen), sound = seen != NULL;
    for (int i = 0; sound && i < event->board_count; i++) {
        const Pairing *board = &event->boards[i];
        sound = board->round == event->round && board->games == 0;
        for (int place = 0; sound && place < (board->entrants[1] == NO_ENTRANT ? 1 : 2); place++) {
            int entrant = board->entrants[place];
            sound = entrant >= 0 && entrant < entrant_count && !seen[entrant];
            if (sound)
                seen[entrant] = true;
        }
    }
    free(seen);
    return sound;
}

void event_pair(Event *event) {
    open_round(event);
    event->board_count = tournament_pair(&event->tournament, event->round, event->boards);
    cr_assert_geq(event->board_count, 0);
    cr_assert(boards_are_fresh_and_distinct(event));
    event->tournament.pairing_count += event->board_count;
}

void event_expect_round(Event *event, const char *expected) {
    event_pair(event);
    char text[256] = "";
    for (int i = 0; i < event->board_count; i++) {
        const int *entrants = event->boards[i].entrants;
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, entrants[1] == NO_ENTRANT ? "%s%d" : "%s%d-%d",
                 i ? " " : "", entrants[0] + 1, entrants[1] + 1);
    }
    cr_assert_str_eq(text, expected, "round %d is %s, not %s", event->round, text, expected);
}

static void add_game(Pairing *pairing, char letter) {
    pairing->games++;
    pairing->won[0] += letter == 'W' || letter == '+';
    pairing->won[1] += letter == 'L' || letter == '-';
    pairing->drawn += letter == 'D';
    pairing->forfeited[0] += letter == '-' || letter == '0';
    pairing->forfeited[1] += letter == '+' || letter == '0';
}

void event_score(Pairing *pairing, const char *games) {
    for (; *games && *games != ' '; games++)
        add_game(pairing, *games);
}

void event_record(Event *event, const char *round) {
    open_round(event);
    while (*round) {
        char *end;
        Pairing *board = &event->boards[event->board_count++];
        *board = (Pairing){event->round, {strtol(round, &end, 10) - 1, NO_ENTRANT}};
        board->is_half_bye = *end == 'h';
        if (*end == '-') {
            board->entrants[1] = strtol(end + 1, &end, 10) - 1;
            event_score(board, end + 1);
        }
        round = end + strcspn(end, " ");
    }
    event->tournament.pairing_count += event->board_count;
}

void event_play(Event *event, const char *letters, Random *random) {
    const Tournament *tournament = &event->tournament;
    for (Pairing *board = event->boards; board < event->boards + event->board_count; board++)
        while (!pairing_is_over(tournament->format, tournament->games_per_pairing, board))
            add_game(board, letters[random_below(random, strlen(letters))]);
}

Standings event_standings(const Event *event) {
    Standings standings;
    cr_assert(standings_compute(&event->tournament, &standings));
    return standings;
}

const Standing *event_row(const Standings *standings, int seed) {
    int i = 0;
    while (i < standings->count && standings->rows[i].entrant != seed - 1)
        i++;
    cr_assert_lt(i, standings->count);
    return &standings->rows[i];
}
