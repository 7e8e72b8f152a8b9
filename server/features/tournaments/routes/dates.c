#include "server/features/tournaments/routes/dates.h"

#include <sys/param.h>

#include "server/features/tournaments/formats/format.h"

static const int64_t YEAR_MS = 366 * 24 * 3600 * 1000L;

static bool refuse_end(Call *call) {
    return problem_field(&call->problem, "ends_at",
                         "\"ends_at\" must be after the start, and within a year of it. A time "
                         "without an offset is in UTC.");
}

bool dates_check(Call *call, const TournamentRecord *tournament, int64_t now_at) {
    int64_t starts_at = field_integer(call->body, "starts_at", now_at + 1),
            first_at = MAX(tournament->starts_at, now_at);
    if (starts_at <= now_at || starts_at > now_at + YEAR_MS)
        return problem_field(&call->problem, "starts_at",
                             "\"starts_at\" must be in the future, and within a year. A time "
                             "without an offset is in UTC.");
    return !format_of(tournament)->takes_ends_at ||
           (tournament->ends_at > first_at && tournament->ends_at <= first_at + YEAR_MS) ||
           refuse_end(call);
}

/* Any time that is past means now, since a client's clock is not ours. One that has closed already
 * keeps the time at which it did. */
bool dates_read_new_end(Call *call, TournamentRecord *tournament, int64_t now_at) {
    int64_t ends_at = field_integer(call->body, "ends_at", 0);
    if (ends_at > tournament->started_at + YEAR_MS)
        return refuse_end(call);
    bool is_to_come = ends_at > now_at;
    tournament->ends_at = is_to_come ? ends_at : MIN(tournament->ends_at, now_at);
    tournament->date_due = is_to_come ? ends_at : 0;
    return true;
}

/* A time that is past closes handing in at once. */
bool dates_read_close(Call *call, TournamentRecord *tournament, int64_t now_at) {
    static const char *const NAME = "submissions_close_at";
    if (!field_given(call->body, NAME))
        return true;
    if (json_is_null(json_object_get(call->body, NAME))) {
        tournament->submissions_close_at = 0;
        return true;
    }
    if (!tournament->hosted)
        return problem_field(&call->problem, NAME,
                             "Only a \"hosted\" tournament takes \"submissions_close_at\".");
    int64_t close_at = field_integer(call->body, NAME, 0);
    if (close_at > MAX(tournament->starts_at, now_at) + YEAR_MS)
        return problem_field(&call->problem, NAME,
                             "\"submissions_close_at\" must be within a year. A time without an "
                             "offset is in UTC.");
    tournament->submissions_close_at = close_at > FIELD_LONG_AGO ? close_at : now_at;
    return true;
}
