#include "server/features/ratings/view.h"

#include "api/emit.h"
#include "api/player_view.h"

static void emit_numbers(Buffer *out, Rating rating) {
    emit_real(out, "rating", rating.rating, 2);
    emit_real(out, "rating_deviation", rating.deviation, 2);
}

void rating_emit(Buffer *out, Rating rating) {
    emit_numbers(out, rating);
    emit_bool(out, "provisional", rating_is_provisional(rating));
}

void rating_emit_leader(Buffer *out, const Leader *leader, int64_t rank) {
    emit_object(out, NULL);
    emit_integer(out, "rank", rank);
    emit_text(out, "id", leader->person.id);
    emit_text(out, "name", leader->person.name);
    emit_bool(out, "bot", leader->bot);
    player_emit_tally(out, leader->tally);
    rating_emit(out, leader->rating);
    emit_object_end(out);
}

void rating_emit_point(Buffer *out, const RatingPoint *point) {
    emit_object(out, NULL);
    emit_text(out, "match", point->match);
    emit_time(out, "at", point->dated.at);
    emit_numbers(out, point->dated.rating);
    emit_bool(out, "refund", point->refund);
    emit_object_end(out);
}

void rating_emit_rank(Buffer *out, Rank rank) {
    emit_object(out, NULL);
    emit_positive(out, "rank", rank.rank);
    emit_integer(out, "out_of", rank.out_of);
    emit_object_end(out);
}
