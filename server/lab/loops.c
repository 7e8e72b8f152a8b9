#include "server/lab/loops.h"

#include "rules/options.h"
#include "server/programs/seen.h"

enum { VISITS_OF_A_LOOP = 3 };

/* A position's own bytes count the plies, and so never repeat. What the game describes to the
 * players does, so this listens to that description and digests it. */
typedef struct {
    StateWriter writer; /* first, so that its address is ours */
    uint64_t digest;
} Digester;

static void mix(StateWriter *writer, uint64_t value) {
    Digester *digester = (Digester *)writer;
    digester->digest = digest_mix(digester->digest, value);
}

static void mix_end(StateWriter *writer) {
    mix(writer, 0);
}

static void mix_begin(StateWriter *writer, const char *name) {
    (void)name;
    mix(writer, 1);
}

static void mix_text(StateWriter *writer, const char *name, const char *text) {
    (void)name;
    mix(writer, text ? digest_of_text(text) : 0);
}

static void mix_number(StateWriter *writer, const char *name, int number) {
    mix_begin(writer, name);
    mix(writer, (unsigned)number);
}

uint64_t loops_digest(const Game *game, const GameState *state) {
    Digester digester = {{mix_text, mix_number, mix_begin, mix_end, mix_begin, mix_end},
                         DIGEST_START};
    game->describe(state, &digester.writer);
    return digester.digest;
}

/* Returns how often the position at `first` comes from there on, with the same side to move. */
static int follow_visits(const Trail *trail, int first, int plies, Loop *quickest) {
    int visits = 1;
    *quickest = (Loop){0};
    for (int last = first, ply = first + 2; ply <= plies; ply += 2) {
        if (trail->positions[ply] != trail->positions[first])
            continue;
        if (visits++ == 1 || ply - last < quickest->plies)
            *quickest = (Loop){(int16_t)(ply - last), (int16_t)last};
        last = ply;
    }
    return visits;
}

Loop loops_find(const Trail *trail, int plies) {
    Loop loop = {0}, candidate;
    for (int first = 0, most = VISITS_OF_A_LOOP - 1; first < plies; first++) {
        int visits = follow_visits(trail, first, plies, &candidate);
        if (visits > most) {
            most = visits;
            loop = candidate;
        }
    }
    loop.is_passing = loop.plies > 0;
    for (int ply = loop.from_ply; ply < loop.from_ply + loop.plies; ply++) {
        if (trail->pieces[ply] >= 0)
            loop.pieces |= 1U << trail->pieces[ply];
        loop.is_passing &= trail->positions[ply] == trail->positions[ply + 1];
    }
    return loop;
}

bool loops_are_alike(Loop first, Loop second) {
    return first.plies == second.plies && first.pieces == second.pieces &&
           first.is_passing == second.is_passing;
}

void loops_name(const Game *game, Loop loop, Buffer *out) {
    if (loop.is_passing)
        buffer_text(out, loop.pieces ? "both sides pass on " : "both sides pass");
    else
        buffer_format(out, "%d plies %s", loop.plies, loop.pieces ? "over " : "in a circle");
    /* `left & (left - 1)` is the set without its lowest member. */
    for (unsigned left = loop.pieces; left;) {
        buffer_text(out, options_find_kind(game, OPTION_SHUFFLE)->words[__builtin_ctz(left)].id);
        left &= left - 1;
        buffer_text(out, !left ? "" : left & (left - 1) ? ", " : " and ");
    }
}
