/* Telling whether a game or an opening has come before. Only a digest of 64 bits is kept of each,
 * so that millions fit. Two that differ share one too rarely to move a figure. */
#ifndef MORPION_SERVER_PROGRAMS_SEEN_H
#define MORPION_SERVER_PROGRAMS_SEEN_H

#include "rules/game.h"

/* Digests are FNV-1a: begin with this, and mix in one value after another. */
#define DIGEST_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t digest_mix(uint64_t digest, uint64_t value) {
    return (digest ^ value) * 0x100000001b3U;
}

static inline uint64_t digest_of_text(const char *text) {
    uint64_t digest = DIGEST_START;
    for (; *text; text++)
        digest = digest_mix(digest, (unsigned char)*text);
    return digest;
}

uint64_t digest_of_game(const GameOptions *options, const char *moves);

/* All zeroes has seen nothing. */
typedef struct {
    struct Sighting *sightings;
} Seen;

bool seen_has(const Seen *seen, uint64_t digest);
/* True if it is new. */
bool seen_add(Seen *seen, uint64_t digest);
void seen_free(Seen *seen);

/* A few repeats are chance. More than a tenth deserve a warning. */
static inline bool seen_too_often(long distinct, long games) {
    return distinct * 10 < games * 9;
}

#endif
