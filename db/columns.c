#include "db/columns.h"

const Column PERSON_GROUP[] = {
    {"pk", MEMBER(Person, key), KEY},
    {"id", MEMBER(Person, id), FIXED},
    {"name", MEMBER(Person, name)},
    {"computer_level", MEMBER(Person, computer_level), FIXED},
    {0},
};

const Column CLOCK_GROUP[] = {
    {"initial_ms", MEMBER(ClockControl, initial_ms)},
    {"increment_ms", MEMBER(ClockControl, increment_ms)},
    {"per_move_ms", MEMBER(ClockControl, per_move_ms)},
    {"first_move_extra_ms", MEMBER(ClockControl, first_move_extra_ms)},
    {0},
};

const Column RATING_GROUP[] = {
    {"rating", MEMBER(Rating, rating)},
    {"deviation", MEMBER(Rating, deviation)},
    {"volatility", MEMBER(Rating, volatility)},
    {0},
};

const Column TALLY_GROUP[] = {
    {"won", MEMBER(Tally, won)},
    {"drawn", MEMBER(Tally, drawn)},
    {"lost", MEMBER(Tally, lost)},
    {0},
};
