#include "server/features/grades/report.h"

#include "api/emit.h"

static void emit_account(Buffer *out, const Entrant *entrant) {
    emit_text(out, "player", entrant ? entrant->person.name : NULL);
    emit_text(out, "player_id", entrant ? entrant->person.id : NULL);
}

static void emit_grade(Buffer *out, const ClassRow *row, const Grade *grade) {
    static const char *const STATUSES[] = {[GRADE_UNMATCHED] = "unmatched",
                                           [GRADE_GIVEN] = "graded",
                                           [GRADE_ABSENT] = "absent",
                                           [GRADE_KEPT] = "kept"};
    emit_object(out, NULL);
    emit_integer(out, "row", row->row);
    emit_text_or_null(out, "label", row->label);
    emit_text_or_null(out, "external_id", row->external_id);
    emit_account(out, grade->result.entrant);
    emit_text(out, "status", STATUSES[grade->status]);
    if (grade->status == GRADE_UNMATCHED) {
        emit_null(out, "rank");
        emit_null(out, "points");
        emit_null(out, "played");
        emit_null(out, "failures");
    } else {
        const Standing *standing = grade->result.standing;
        emit_positive(out, "rank", standing->rank);
        emit_real(out, "points", standing->points, 1);
        emit_integer(out, "played", standing->played);
        emit_integer(out, "failures", standing->failures);
    }
    emit_object_end(out);
}

static void emit_missing(Buffer *out, const StandingsRow *row) {
    emit_object(out, NULL);
    emit_account(out, row->entrant);
    emit_text_or_null(out, "label", row->label);
    emit_text_or_null(out, "external_id", row->external_id);
    emit_object_end(out);
}

void report_emit(Buffer *out, const Grading *grading, const GradeColumns *columns) {
    const ClassList *list = grading->list;
    emit_integer(out, "matched", grading->matched);
    emit_integer(out, "unmatched", list->count - grading->matched);
    emit_list(out, "headings");
    for (int i = 0; i < GRADE_COLUMN_COUNT; i++)
        emit_text(out, NULL, columns->headings[i].data);
    emit_list_end(out);
    emit_bool(out, "refilled", columns->are_there);
    emit_text(out, "decimal", columns->has_decimal_comma ? "comma" : "point");
    emit_list(out, "items");
    for (int i = 0; i < list->count; i++)
        emit_grade(out, &list->rows[i], &grading->grades[i]);
    emit_list_end(out);
    emit_list(out, "missing");
    for (int i = 0; i < grading->missing_count; i++)
        emit_missing(out, &grading->missing[i]);
    emit_list_end(out);
}
