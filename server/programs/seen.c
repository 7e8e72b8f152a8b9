#include "server/programs/seen.h"

#include "common/hash_table.h"
#include "common/memory.h"

typedef struct Sighting {
    UT_hash_handle hh;
    uint64_t digest;
} Sighting;

uint64_t digest_of_game(const GameOptions *options, const char *moves) {
    uint64_t digest = DIGEST_START;
    for (int slot = 0; slot < GAME_OPTION_SLOTS; slot++)
        digest = digest_mix(digest, (uint16_t)options->slots[slot]);
    return digest_mix(digest, digest_of_text(moves));
}

bool seen_has(const Seen *seen, uint64_t digest) {
    Sighting *found;
    HASH_FIND(hh, seen->sightings, &digest, sizeof digest, found);
    return found;
}

bool seen_add(Seen *seen, uint64_t digest) {
    if (seen_has(seen, digest))
        return false;
    Sighting *sighting = memory_new(sizeof *sighting);
    sighting->digest = digest;
    HASH_ADD(hh, seen->sightings, digest, sizeof digest, sighting);
    return true;
}

void seen_free(Seen *seen) {
    HASH_FREE_ALL(seen->sightings);
}
