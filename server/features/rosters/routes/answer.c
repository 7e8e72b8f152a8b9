#include "server/features/rosters/routes/answer.h"

#include <string.h>

#include "api/emit.h"
#include "server/features/class_lists/routes/request.h"
#include "server/features/rosters/enrolment_slips.h"
#include "server/site/calls/csv_answer.h"

static const struct {
    const char *name, *note;
} STATUSES[] = {
    [ENROLLED_NEW] = {"created"},
    [ENROLLED_EXISTING] = {"entered"},
    [ENROLLED_ALREADY] = {"already_entered"},
    [ENROLLED_NOT_YOURS] =
        {"not_entered",
         "Not entered: none of your rosters made this account, or it is out of your reach. Its "
         "holder may join."},
    [ENROLLED_WITHDRAWN] = {"withdrawn",
                            "Not entered again: this player has withdrawn, or was disqualified."},
    [ENROLLED_REMOVED] = {"removed", "Not entered: this account has been deleted. To make the "
                                     "pupil another, send their row alone with new_accounts=true."},
};

static const char *const WAY_NAMES[] = {[BY_PLAYER_ID] = "player_id",
                                        [BY_EXTERNAL_ID] = "id",
                                        [BY_LABEL] = "label",
                                        [BY_PLAYER_NAME] = "player"};

static const char *note_of(const Enrollee *enrollee) {
    if (enrollee->recognised->namesake)
        return "This is a new account, though you know somebody of this name, under another id or "
               "with its words in another order. If they are one person, give the row their "
               "\"player_id\".";
    const char *note = STATUSES[enrollee->status].note;
    return note ? note : slip_refusal_text(enrollee->refusal);
}

/* Empty unless the roster in which they were found has another. */
static const char *former_label_of(const Enrollee *enrollee) {
    const KnownEntry *known = enrollee->recognised->entry;
    const char *label = known ? known->member.entry.label : "";
    return strcmp(label, enrollee->entry.label) != 0 ? label : "";
}

static void write_row(Call *call, const Enrollee *enrollee) {
    Buffer *out = &call->out;
    bool has_slip = enrollee_has_slip(enrollee);
    const char *const texts[][2] = {{"label", enrollee->entry.label},
                                    {"external_id", enrollee->entry.external_id},
                                    {"player", enrollee->player.person.name},
                                    {"token", has_slip ? enrollee->slip.token : ""},
                                    {"link", has_slip ? enrollee->link.data : ""},
                                    {"status", STATUSES[enrollee->status].name},
                                    {"player_id", enrollee->player.person.id},
                                    {"code", has_slip ? enrollee->slip.code.text : ""}};
    Csv csv = csv_for(call);
    if (csv_is_wanted(call)) {
        csv_integer(&csv, enrollee->row->row);
        for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
            csv_text(&csv, texts[i][1]);
        csv_end_row(&csv);
    } else {
        emit_object(out, NULL);
        emit_integer(out, "row", enrollee->row->row);
        for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
            emit_text_or_null(out, texts[i][0], texts[i][1]);
        emit_text_or_null(out, "qr", has_slip && enrollee->qr.size ? enrollee->qr.data : "");
        emit_bool(out, "entered", enrollee->status <= ENROLLED_ALREADY);
        emit_bool(out, "known", enrollee->recognised->entry);
        emit_text_or_null(out, "former_label", former_label_of(enrollee));
        emit_text(out, "recognised_by", WAY_NAMES[enrollee->recognised->by]);
        emit_text(out, "note", note_of(enrollee));
        emit_object_end(out);
    }
}

void enrolment_answer(Call *call, const Enrolment *enrolment) {
    const ClassList *list = enrolment->recognition.list;
    Buffer *out = &call->out;
    Csv csv = csv_for(call);
    if (csv_is_wanted(call)) {
        csv_begin(&csv, "row,label,external_id,player,token,link,status,player_id,code");
        csv_end_row(&csv);
    } else {
        emit_object(out, NULL);
        class_list_emit_reading(out, list);
        emit_list(out, "items");
    }
    for (int i = 0; i < list->count; i++)
        write_row(call, &enrolment->enrollees[i]);
    buffer_text(out, csv_is_wanted(call) ? "" : "]}\n");
    Headers headers = csv_is_wanted(call) ? csv_headers("attachment; filename=roster.csv")
                                          : headers_new(TYPE_JSON);
    answer_with(call, &headers);
}
