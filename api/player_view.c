#include "api/player_view.h"

#include "api/emit.h"

void player_emit_tally(Buffer *out, Tally tally) {
    emit_integer(out, "played", tally.won + tally.drawn + tally.lost);
    emit_integer(out, "won", tally.won);
    emit_integer(out, "drawn", tally.drawn);
    emit_integer(out, "lost", tally.lost);
}

static void emit_score(Buffer *out, const Score *score) {
    player_emit_tally(out, score->tally);
    emit_real(out, "rating", score->rating.rating, 2);
    emit_real(out, "rating_deviation", score->rating.deviation, 2);
    emit_bool(out, "provisional", rating_is_provisional(score->rating));
}

void player_emit_leader(Buffer *out, const Leader *leader, int64_t rank) {
    emit_object(out, NULL);
    emit_integer(out, "rank", rank);
    emit_text(out, "id", leader->person.id);
    emit_text(out, "name", leader->person.name);
    emit_bool(out, "bot", leader->bot);
    emit_score(out, &leader->score);
    emit_object_end(out);
}

void player_emit(Buffer *out, const PlayerRecord *player, const Score *scores) {
    emit_text(out, "id", player->person.id);
    emit_text(out, "name", player->person.name);
    emit_bool(out, "bot", player->bot);
    emit_time(out, "created_at", player->created_at);
    emit_object(out, "scores");
    for (int i = 0; i < game_count(); i++) {
        emit_object(out, game_at(i)->word.id);
        emit_score(out, &scores[i]);
        emit_object_end(out);
    }
    emit_object_end(out);
}

void player_emit_rating_point(Buffer *out, const char *match, int64_t at, Rating rating) {
    emit_object(out, NULL);
    emit_text(out, "match", match);
    emit_time(out, "at", at);
    emit_real(out, "rating", rating.rating, 2);
    emit_real(out, "rating_deviation", rating.deviation, 2);
    emit_object_end(out);
}
