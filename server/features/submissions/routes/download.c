/* Giving a file back, a part at a time. */
#include <ctype.h>

#include "server/features/submissions/openapi.h"
#include "server/features/submissions/routes/finding.h"
#include "server/features/submissions/store/files.h"
#include "server/site/calls/block_stream.h"

typedef struct {
    ProgramRecord program;
    int part_count; /* that have been read */
} Download;

static void read_part(Call *call, Reading *reading) {
    Download *download = CALL_STATE(call, Download);
    if (!download->program.file || !store_load_part(reading->store, download->program.sha256,
                                                    download->part_count++, &call->out))
        problem_set(&call->problem, PROBLEM_NOT_FOUND, "This version's file is no longer kept: %s.",
                    download->program.remark == REMARK_ERASED
                        ? "its player has left the site"
                        : "it never played, and newer ones needed the room");
}

static void read_first_part(Call *call, Reading *reading) {
    if (finding_program(call, reading->store, &CALL_STATE(call, Download)->program))
        read_part(call, reading);
}

static bool is_all_read(const Call *call) {
    const Download *download = CALL_STATE(call, Download);
    return (int64_t)download->part_count * FILE_PART_SIZE >= download->program.size;
}

/* RFC 6266: the name in harmless ASCII, and then exactly, for clients that can read that. */
static Buffer disposition_of(const char *filename) {
    Buffer plain = {0}, exact = {0};
    buffer_text(&plain, "attachment; filename=\"");
    for (const unsigned char *at = (const unsigned char *)filename; *at; at++) {
        bool is_harmless = isalnum(*at) || strchr("-._+", *at);
        buffer_format(&plain, "%c", is_harmless || *at == ' ' ? *at : '_');
        buffer_format(&exact, is_harmless ? "%c" : "%%%02X", *at);
    }
    buffer_format(&plain, "\"; filename*=UTF-8''%s", exact.data ? exact.data : "");
    buffer_free(&exact);
    return plain;
}

static void stream(Call *call) {
    if (!call_hold_for_client(call, FILE_PART_SIZE + BODY_BLOCK_SIZE)) {
        answer_too_much_unsent(call);
        return;
    }
    const ProgramRecord *program = &CALL_STATE(call, Download)->program;
    Buffer disposition = disposition_of(program->filename);
    Headers headers = headers_new("application/octet-stream");
    headers_add(&headers, "Content-Disposition", disposition.data);
    headers_add(&headers, "Content-Security-Policy", "default-src 'none'; sandbox");
    answer_in_blocks(call, &headers,
                     &(Blocks){read_part, is_all_read, BODY_BLOCK_SIZE, (size_t)program->size});
    buffer_free(&disposition);
}

void submissions_download(Call *call) {
    CALL_NEW_STATE(call, Download, NULL);
    call_read(call, read_first_part, stream);
}
