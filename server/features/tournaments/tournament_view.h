/* Tournaments and their rounds on the wire. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_TOURNAMENT_VIEW_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_TOURNAMENT_VIEW_H

#include "common/buffer.h"
#include "rules/standings.h"
#include "server/features/tournaments/store/records.h"

/* By their numbers, then NULL. */
extern const char *const TOURNAMENT_FORMAT_NAMES[], *const TOURNAMENT_STATUS_NAMES[];

/* `final` is empty unless it is finished. */
void tournament_emit(Buffer *out, const Crosstable *crosstable, const Entrants *guests,
                     const Openings *openings, const Standings *final);
/* The items of a list: the rounds that the crosstable has. */
void tournament_emit_rounds(Buffer *out, const Crosstable *crosstable,
                            const PairingMatches *matches);

#endif
