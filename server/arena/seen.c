#include "server/arena/seen.h"

#include <sodium.h>
#include <string.h>
#include <uthash.h>

#include "common/hash_table.h"
#include "common/memory.h"

typedef struct Sighting {
    UT_hash_handle hh;
    unsigned char digest[crypto_generichash_BYTES_MIN];
} Sighting;

static Sighting sighting_of(const GameOptions *options, const char *moves, int64_t tag) {
    Sighting sighting = {0};
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof sighting.digest);
    crypto_generichash_update(&state, (const unsigned char *)&tag, sizeof tag);
    crypto_generichash_update(&state, (const unsigned char *)options, sizeof *options);
    crypto_generichash_update(&state, (const unsigned char *)moves, strlen(moves));
    crypto_generichash_final(&state, sighting.digest, sizeof sighting.digest);
    return sighting;
}

bool seen_has(const Seen *seen, const GameOptions *options, const char *moves, int64_t tag) {
    Sighting wanted = sighting_of(options, moves, tag), *found;
    HASH_FIND(hh, seen->sightings, wanted.digest, sizeof wanted.digest, found);
    return found;
}

bool seen_add(Seen *seen, const GameOptions *options, const char *moves, int64_t tag) {
    if (seen_has(seen, options, moves, tag))
        return true;
    Sighting *sighting = memory_new(sizeof *sighting);
    *sighting = sighting_of(options, moves, tag);
    HASH_ADD(hh, seen->sightings, digest, sizeof sighting->digest, sighting);
    return false;
}

void seen_free(Seen *seen) {
    HASH_FREE_ALL(seen->sightings);
}
