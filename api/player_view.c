#include "api/player_view.h"

#include "api/emit.h"

void player_emit_tally(Buffer *out, Tally tally) {
    emit_integer(out, "played", tally.won + tally.drawn + tally.lost);
    emit_integer(out, "won", tally.won);
    emit_integer(out, "drawn", tally.drawn);
    emit_integer(out, "lost", tally.lost);
}

void player_emit(Buffer *out, const PlayerRecord *player) {
    emit_text(out, "id", player->person.id);
    emit_text(out, "name", player->person.name);
    emit_bool(out, "bot", player->bot);
    emit_time(out, "created_at", player->created_at);
}
