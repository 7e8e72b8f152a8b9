#include "api/clock_fields.h"

#include "api/emit.h"

bool clock_fields_read(const json_t *body, ClockControl *control, Problem *problem) {
    const json_t *clock = json_object_get(body, "clock");
    *control = (ClockControl){
        field_integer(clock, "initial_ms", 0), field_integer(clock, "increment_ms", 0),
        field_integer(clock, "per_move_ms", 0), field_integer(clock, "first_move_extra_ms", 0)};
    bool mixed = control->per_move_ms && (control->initial_ms || control->increment_ms);
    return !clock || (clock_is_timed(control) && !mixed) ||
           problem_field(problem, "clock",
                         "A clock has either \"initial_ms\", with an optional \"increment_ms\", or "
                         "\"per_move_ms\" alone. Either may have \"first_move_extra_ms\".");
}

void clock_fields_emit_members(Buffer *out, const ClockControl *control) {
    emit_positive(out, "initial_ms", control->initial_ms);
    emit_integer_or_null(out, "increment_ms", !control->per_move_ms, control->increment_ms);
    emit_positive(out, "per_move_ms", control->per_move_ms);
    emit_integer(out, "first_move_extra_ms", control->first_move_extra_ms);
}

void clock_fields_emit(Buffer *out, const ClockControl *control) {
    if (!emit_object_or_null(out, "clock", clock_is_timed(control)))
        return;
    clock_fields_emit_members(out, control);
    emit_object_end(out);
}
