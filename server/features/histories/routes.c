/* Histories. Each block is read in a short transaction of its own, and only when the client has
 * taken the last: a slow reader holds neither memory nor the database's log. */
#include <stdlib.h>
#include <sys/param.h>

#include "api/history_view.h"
#include "db/history.h"
#include "server/base/gzip.h"
#include "server/base/log.h"
#include "server/features/histories/openapi.h"
#include "server/site/calls/csv_answer.h"
#include "server/site/matches/routes/match_fields.h"

enum { BLOCK_SIZE = 128 * 1024, MATCHES_SCANNED_AT_ONCE = 1024, PICKS_AT_ONCE = 256 };

typedef struct {
    MatchFilter filter;
    int64_t seq, last_seq; /* read so far, and the newest when the export began */
    HistoryPicks picks;
    size_t picked;
    size_t sent; /* of the call's `out` */
    bool reading, closed;
    bool is_packed;
    Gzip gzip;
} Export;

static const HistoryRows *rows_of(const Call *call) {
    return field_is(call->query, "rows", "moves") ? &HISTORY_MOVES : &HISTORY_MATCHES;
}

static bool write_record(void *context, const MatchRecord *record, const MoveTiming *timings) {
    Call *call = context;
    Csv csv = csv_for(call);
    if (!record) {
        log_line("an export met a damaged match; run morpion verify");
        return problem_set(&call->problem, PROBLEM_INTERNAL,
                           "The stored record of a match is damaged.");
    }
    if (csv_is_wanted(call))
        rows_of(call)->write_csv(&csv, record, timings);
    else
        rows_of(call)->emit(&call->out, record, timings);
    return call->out.size < BLOCK_SIZE;
}

static void read_picks(Call *call, Reading *reading) {
    Export *export = CALL_STATE(call, Export);
    size_t end = MIN(export->picks.count, export->picked + PICKS_AT_ONCE);
    while (export->picked < end && call->out.size < BLOCK_SIZE && !call->problem.code &&
           !store_failed(reading->store)) {
        int64_t seq = export->picks.seqs[export->picked++];
        store_walk_history(reading->store, &export->filter, seq - 1, seq, write_record, call);
    }
    if (export->picked == export->picks.count)
        export->seq = export->last_seq;
}

static void read_more(Call *call, Reading *reading) {
    Export *export = CALL_STATE(call, Export);
    int64_t block_end = export->seq + MIN(export->last_seq - export->seq, MATCHES_SCANNED_AT_ONCE);
    if (export->picks.seqs)
        read_picks(call, reading);
    else
        export->seq = store_walk_history(reading->store, &export->filter, export->seq, block_end,
                                         write_record, call);
    bool is_last =
        export->seq >= export->last_seq && !call->problem.code && !store_failed(reading->store);
    if (export->is_packed && (call->out.size || is_last))
        gzip_in_place(&export->gzip, &call->out, is_last);
}

static void end_block(Call *call) {
    Export *export = CALL_STATE(call, Export);
    HttpLoop *loop = call->loop;
    export->reading = false;
    if (export->closed)
        call_free(call);
    else
        http_stream_wake(call->exchange);
    http_loop_release(loop);
}

static ssize_t pull(void *context, char *into, size_t room) {
    Call *call = context;
    Export *export = CALL_STATE(call, Export);
    if (export->reading)
        return HTTP_STREAM_WAIT;
    if (call->out.size)
        return (ssize_t)answer_drain(call, &export->sent, into, room);
    if (call->problem.code)
        return HTTP_STREAM_FAIL;
    if (export->seq >= export->last_seq)
        return HTTP_STREAM_END;
    export->reading = true;
    http_loop_hold(call->loop);
    call_read(call, read_more, end_block);
    return HTTP_STREAM_WAIT;
}

static void closed(void *context) {
    Call *call = context;
    Export *export = CALL_STATE(call, Export);
    export->closed = true;
    if (!export->reading)
        call_free(call);
}

static void clear_export(Call *call) {
    free(CALL_STATE(call, Export)->picks.seqs);
}

static void read_extent(Call *call, Reading *reading) {
    Export *export = CALL_NEW_STATE(call, Export, clear_export);
    *export =
        (Export){match_fields_filter(call, reading->store),
                 field_integer(call->query, "after_seq", 0), store_last_match_seq(reading->store)};
    export->picks =
        store_pick_history(reading->store, &export->filter, export->seq, export->last_seq);
}

static void begin(Call *call) {
    Export *export = CALL_STATE(call, Export);
    if (!call_hold_for_client(call,
                              (size_t)2 * BLOCK_SIZE + export->picks.count * sizeof(int64_t))) {
        answer_too_much_unsent(call);
        return;
    }
    Headers headers = headers_new("application/x-ndjson");
    if (csv_is_wanted(call)) {
        Csv csv = csv_for(call);
        csv_begin(&csv, rows_of(call)->csv_columns);
        csv_end_row(&csv);
        headers = csv_headers(rows_of(call)->csv_disposition);
    }
    if ((export->is_packed = answer_offers_gzip(call, &headers)))
        gzip_in_place(&export->gzip, &call->out, export->seq >= export->last_seq);
    call->on_problem = end_block;
    answer_stream(call, &headers, &(HttpStream){pull, closed, call, BLOCK_SIZE, .bulky = true});
}

void histories_export(Call *call) {
    call_read(call, read_extent, begin);
}
