/* Grading a class list. The whole answer is made on a reader, which leaves the loop only to send
 * it. */
#include <ctype.h>

#include "api/emit.h"
#include "server/features/class_lists/routes/request.h"
#include "server/features/grades/graded_file.h"
#include "server/features/grades/openapi.h"
#include "server/features/grades/report.h"
#include "server/features/tournaments/routes/showing.h"

/* A proxy may refuse an answer whose headers pass 4 KiB. */
enum { LONGEST_HEADER = 1024 };

/* The values of the answer's headers. */
typedef struct {
    Buffer file_type; /* empty for JSON */
    Buffer matched, unmatched, missing, missing_players;
} GradesHeaders;

static void clear_headers(Call *call) {
    GradesHeaders *values = CALL_STATE(call, GradesHeaders);
    buffer_free(&values->file_type);
    buffer_free(&values->matched);
    buffer_free(&values->unmatched);
    buffer_free(&values->missing);
    buffer_free(&values->missing_players);
    class_list_end_turn();
}

static void name_missing_players(Buffer *header, const Grading *grading) {
    for (int i = 0; i < grading->missing_count; i++) {
        size_t size_before = header->size;
        buffer_text(header, i ? ", " : "");
        const char *name = grading->missing[i].entrant->person.name;
        for (const unsigned char *at = (const unsigned char *)name; *at; at++)
            buffer_format(header, isalnum(*at) || *at == '-' ? "%c" : "%%%02X", *at);
        if (header->size > LONGEST_HEADER) {
            header->data[header->size = size_before] = '\0';
            return;
        }
    }
}

/* The charset's name is the caller's text. ICU passed over whatever is left out here. */
static void name_file_type(Buffer *header, const Charset *charset) {
    buffer_text(header, "text/csv; charset=");
    for (const unsigned char *at = (const unsigned char *)charset->name; *at; at++)
        if (isalnum(*at) || *at == '-' || *at == '_')
            buffer_format(header, "%c", tolower(*at));
}

/* The file is made for a report too, which must tell of all that would happen to it. */
static void write_answer(Call *call, Grading *grading, const GradeColumns *columns) {
    const ClassList *list = grading->list;
    GradesHeaders *values = CALL_STATE(call, GradesHeaders);
    if (!list->is_json && !graded_file_write(&call->out, grading, columns, &call->problem))
        return;
    buffer_integer(&values->matched, grading->matched);
    buffer_integer(&values->unmatched, list->count - grading->matched);
    buffer_integer(&values->missing, grading->missing_count);
    name_missing_players(&values->missing_players, grading);
    if (!list->is_json && !field_is(call->query, "format", "json")) {
        name_file_type(&values->file_type, &list->file.charset);
        return;
    }
    buffer_free(&call->out);
    emit_object(&call->out, NULL);
    class_list_emit_reading(&call->out, list);
    report_emit(&call->out, grading, columns);
    emit_object_end(&call->out);
    buffer_text(&call->out, "\n");
}

static void grade(Call *call, const Recognition *recognition, const StandingsView *standings) {
    const ClassList *list = recognition->list;
    Grading grading;
    GradeColumns columns = {0};
    if (grading_match(recognition, standings, &grading, &call->problem) &&
        grade_columns_choose(list, field_text(call->query, "prefix"), &columns, &call->problem)) {
        if (field_given(call->query, "decimal"))
            columns.has_decimal_comma = field_is(call->query, "decimal", "comma");
        write_answer(call, &grading, &columns);
    }
    grade_columns_free(&columns);
    grading_free(&grading);
}

static void read_grades(Call *call, Reading *reading) {
    TournamentRecord tournament;
    ClassList list = {.file.is_wanted = true};
    Recognition recognition = {&list, tournament_actor(call),
                               .relabel = field_bool(call->query, "relabel", false),
                               .is_only_looking = true};
    StandingsView standings = {0};
    if (tournament_find_own(call, reading->store, &tournament) && class_list_receive(call, &list) &&
        recognition_make(reading->store, &tournament, &recognition, &call->problem) &&
        standings_view_load(reading->store, &tournament, &standings, &call->problem)) {
        standings_view_add_roster(reading->store, &standings);
        grade(call, &recognition, &standings);
    }
    standings_view_free(&standings);
    recognition_free(&recognition);
    class_list_free(&list);
}

static void answer_grades(Call *call) {
    const GradesHeaders *values = CALL_STATE(call, GradesHeaders);
    bool is_file = values->file_type.size;
    Headers headers = headers_new(is_file ? values->file_type.data : TYPE_JSON);
    if (is_file)
        headers_add(&headers, "Content-Disposition", "attachment; filename=grades.csv");
    headers_add(&headers, "Morpion-Matched", values->matched.data);
    headers_add(&headers, "Morpion-Unmatched", values->unmatched.data);
    headers_add(&headers, "Morpion-Missing", values->missing.data);
    if (values->missing_players.size)
        headers_add(&headers, "Morpion-Missing-Players", values->missing_players.data);
    headers_add(&headers, "Access-Control-Expose-Headers",
                "Morpion-Matched, Morpion-Unmatched, Morpion-Missing, Morpion-Missing-Players");
    answer_with(call, &headers);
}

static void begin_grading(Call *call) {
    CALL_NEW_STATE(call, GradesHeaders, clear_headers);
    call_read(call, read_grades, answer_grades);
}

void grades_post(Call *call) {
    class_list_take_turn(call, begin_grading);
}
