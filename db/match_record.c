/* The memory that a match record owns. */
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "db/matches.h"
#include "db/sql.h"

static void *duplicate(const void *memory, size_t size) {
    return memcpy(memory_resize(NULL, size), memory, size);
}

MatchRecord match_record_copy(const MatchRecord *record) {
    MatchRecord copy = *record;
    copy.moves = duplicate(record->moves, strlen(record->moves) + 1);
    copy.people = duplicate(record->people, (size_t)record->person_count * sizeof(Person));
    copy.abort_note = record->abort_note ? memory_copy_text(record->abort_note) : NULL;
    return copy;
}

void match_record_free(MatchRecord *record) {
    free(record->moves);
    free(record->people);
    free(record->abort_note);
    record->moves = record->abort_note = NULL;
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
