#include "api/player_view.h"

#include "api/emit.h"

void player_emit_tally(Buffer *out, Tally tally) {
    emit_integer(out, "played", tally.won + tally.drawn + tally.lost);
    emit_integer(out, "won", tally.won);
    emit_integer(out, "drawn", tally.drawn);
    emit_integer(out, "lost", tally.lost);
}
