/* Showing how a list is read. */
#include "api/emit.h"
#include "server/features/class_lists/openapi.h"
#include "server/features/class_lists/routes/request.h"
#include "server/site/calls/answer.h"

static void write_preview(Call *call, Reading *reading) {
    (void)reading;
    ClassList list = {0};
    bool is_good = class_list_receive(call, &list);
    /* Any other problem is with the request, and not with the list in it. */
    if (is_good || call->problem.code == PROBLEM_INVALID_FIELD) {
        Buffer *out = &call->out;
        emit_object(out, NULL);
        class_list_emit_reading(out, &list);
        if (emit_object_or_null(out, "problem", !is_good)) {
            problem_emit(out, &call->problem, problem_status(call->problem.code));
            emit_object_end(out);
        }
        class_list_emit_table(out, &list);
        buffer_text(out, "}\n");
        call->problem = (Problem){0};
    }
    class_list_free(&list);
}

static void end_preview(Call *call) {
    (void)call;
    class_list_end_turn();
}

static void begin_preview(Call *call) {
    CALL_NEW_STATE(call, bool, end_preview); /* so that the turn ends however the call does */
    call_read(call, write_preview, answer_json);
}

void class_lists_preview(Call *call) {
    class_list_take_turn(call, begin_preview);
}
