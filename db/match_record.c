/* The memory that a match record owns. */
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "db/matches.h"

MatchRecord match_record_copy(const MatchRecord *record) {
    MatchRecord copy = *record;
    copy.moves = memory_copy_text(record->moves);
    size_t people_size = (size_t)record->person_count * sizeof(Person);
    copy.people = memcpy(memory_resize(NULL, people_size), record->people, people_size);
    copy.note = record->note ? memory_copy_text(record->note) : NULL;
    copy.correction.note =
        record->correction.note ? memory_copy_text(record->correction.note) : NULL;
    copy.annulment.note = record->annulment.note ? memory_copy_text(record->annulment.note) : NULL;
    return copy;
}

void match_record_free(MatchRecord *record) {
    free(record->moves);
    free(record->people);
    free(record->note);
    free(record->correction.note);
    free(record->annulment.note);
    record->moves = record->note = record->correction.note = record->annulment.note = NULL;
    record->people = NULL;
}

void match_record_add_person(MatchRecord *record, const Person *person) {
    if (record->person_count && match_record_person(record, person->key)->key == person->key)
        return;
    record->people =
        memory_resize(record->people, (size_t)(record->person_count + 1) * sizeof *person);
    record->people[record->person_count++] = *person;
}

void match_record_remove_seat(MatchRecord *record, PlayerKey player) {
    match_give_up_seat(&record->match, player);
    Person *person = (Person *)match_record_person(record, player);
    if (person != record->people)
        *person = record->people[--record->person_count];
}

void match_record_add_move(MatchRecord *record, const char *move) {
    size_t length = record->moves ? strlen(record->moves) : 0, size = strlen(move) + 1;
    record->moves = memory_resize(record->moves, length + 1 + size);
    if (length)
        record->moves[length++] = ' ';
    memcpy(record->moves + length, move, size);
}

bool match_record_set_opening(MatchRecord *record, const char *moves) {
    bool is_legal = match_replay(&record->match, moves, GAME_MAX_PLIES);
    record->match.opening_plies = record->match.ply;
    free(record->moves);
    record->moves = memory_copy_text(moves);
    return is_legal;
}

char *match_record_opening(const MatchRecord *record) {
    char *moves = memory_copy_text(record->moves), *end = moves;
    for (int ply = 0; ply < record->match.opening_plies; ply++) {
        end += *end == ' ';
        end += strcspn(end, " ");
    }
    *end = '\0';
    return moves;
}
