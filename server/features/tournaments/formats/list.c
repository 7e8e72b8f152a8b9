#include "server/features/tournaments/formats/format.h"

extern const Format ROUND_ROBIN, SWISS, KNOCKOUT, LADDER;

const Format *const TOURNAMENT_FORMATS[TOURNAMENT_FORMAT_COUNT] = {
    [FORMAT_ROUND_ROBIN] = &ROUND_ROBIN,
    [FORMAT_SWISS] = &SWISS,
    [FORMAT_KNOCKOUT] = &KNOCKOUT,
    [FORMAT_LADDER] = &LADDER,
};
