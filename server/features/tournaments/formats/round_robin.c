/* Everybody meets everybody. Its rules say all that there is to say. */
#include "server/features/tournaments/rounds.h"

const Format ROUND_ROBIN = {.pace = &ROUND_BY_ROUND};
