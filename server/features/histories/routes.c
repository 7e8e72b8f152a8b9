/* Histories, which go out a block at a time. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "api/history_view.h"
#include "db/changes.h"
#include "db/history.h"
#include "db/notes.h"
#include "db/players.h"
#include "db/restores.h"
#include "server/base/log.h"
#include "server/features/histories/openapi.h"
#include "server/site/calls/block_stream.h"
#include "server/site/calls/csv_answer.h"
#include "server/site/matches/routes/match_fields.h"

enum { BLOCK_SIZE = 128 * 1024, MATCHES_SCANNED_AT_ONCE = 1024, PICKS_AT_ONCE = 256 };
enum { NUMBER_SIZE = sizeof "-9223372036854775808" };

typedef struct {
    MatchFilter filter;
    HistoryRange range; /* what is left to read, of all that there was when the export began */
    ChangeOffsets offsets;
    bool asks_after_undone_change;
    char site_id[RECORD_ID_SIZE];
    HistoryPicks picks;
    size_t picked;
    Store *store; /* while a block is read */
} Export;

static const HistoryRows *rows_of(const Call *call) {
    return field_is(call->query, "rows", "moves") ? &HISTORY_MOVES : &HISTORY_MATCHES;
}

static bool is_all_read(const Call *call) {
    const Export *export = CALL_STATE(call, Export);
    return export->range.after >= export->range.last;
}

static bool may_read_note(Call *call, const MatchRecord *record) {
    if (call->moderates || !call->caller)
        return call->moderates;
    NoteOrganisers organisers = store_load_note_organisers(CALL_STATE(call, Export)->store, record);
    bool may = note_is_for(record, organisers, call_player(call));
    free(organisers.items);
    return may;
}

static bool write_record(void *context, const MatchRecord *stored, const MoveTiming *timings) {
    Call *call = context;
    Csv csv = csv_for(call);
    if (!stored) {
        log_line("an export met a damaged match; run morpion verify");
        return problem_set(&call->problem, PROBLEM_INTERNAL,
                           "The stored record of a match is damaged.");
    }
    MatchRecord record = may_read_note(call, stored) ? *stored : record_without_note(stored);
    record.change = change_shown(CALL_STATE(call, Export)->offsets, stored->change);
    if (csv_is_wanted(call))
        rows_of(call)->write_csv(&csv, &record, timings);
    else
        rows_of(call)->emit(&call->out, &record, timings);
    return call->out.size < BLOCK_SIZE;
}

static void read_picks(Call *call, Reading *reading) {
    Export *export = CALL_STATE(call, Export);
    size_t end = MIN(export->picks.count, export->picked + PICKS_AT_ONCE);
    while (export->picked < end && call->out.size < BLOCK_SIZE && !call->problem.code &&
           !store_failed(reading->store)) {
        int64_t number = export->picks.numbers[export->picked++];
        HistoryRange one = {export->range.by_change, number - 1, number};
        store_walk_history(reading->store, &export->filter, one, write_record, call);
    }
    if (export->picked == export->picks.count)
        export->range.after = export->range.last;
}

static void read_more(Call *call, Reading *reading) {
    Export *export = CALL_STATE(call, Export);
    export->store = reading->store;
    if (export->picks.numbers) {
        read_picks(call, reading);
    } else {
        HistoryRange block =
            store_history_block(reading->store, export->range, MATCHES_SCANNED_AT_ONCE);
        export->range.after =
            store_walk_history(reading->store, &export->filter, block, write_record, call);
    }
}

static void clear_export(Call *call) {
    free(CALL_STATE(call, Export)->picks.numbers);
    free(CALL_STATE(call, Export)->offsets.items);
}

/* An unknown id lets nothing through, as an unknown name does. */
static PlayerKey find_player(Store *store, const char *id) {
    PlayerRecord player;
    return store_find_player_by_id(store, id, &player) ? player.person.key : INT64_MAX;
}

static void read_extent(Call *call, Reading *reading) {
    Export *export = CALL_STATE(call, Export);
    Store *store = reading->store;
    int64_t change = field_integer(call->query, "changed_after", 0);
    export->filter = match_fields_filter(call, store);
    if (field_given(call->query, "player_id"))
        export->filter.player = find_player(store, field_text(call->query, "player_id"));
    free(export->offsets.items); /* of a first try */
    export->offsets = store_load_change_offsets(store);
    export->asks_after_undone_change = change_is_undone(export->offsets, change);
    if (export->asks_after_undone_change)
        return;
    store_load_site_id(store, export->site_id);
    if (field_given(call->query, "changed_after"))
        export->range =
            (HistoryRange){true, change_stored(export->offsets, change), store_last_change(store)};
    else
        export->range = (HistoryRange){false, field_integer(call->query, "after_seq", 0),
                                       store_last_match_seq(store)};
    export->picks = store_pick_history(store, &export->filter, export->range);
}

static void stream(Call *call) {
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
    char restored_after[NUMBER_SIZE], last_change[NUMBER_SIZE], span[NUMBER_SIZE];
    snprintf(restored_after, NUMBER_SIZE, "%" PRId64, change_shown(export->offsets, 0));
    snprintf(last_change, NUMBER_SIZE, "%" PRId64,
             change_shown(export->offsets, export->range.last));
    snprintf(span, NUMBER_SIZE, "%" PRId64, MAX(export->range.last - export->range.after, 0));
    headers_add(&headers, "Access-Control-Expose-Headers",
                "Morpion-Site, Morpion-Restored-After, Morpion-Last-Change, Morpion-Changes");
    headers_add(&headers, "Morpion-Site", export->site_id);
    headers_add(&headers, "Morpion-Restored-After", restored_after);
    if (export->range.by_change) {
        headers_add(&headers, "Morpion-Last-Change", last_change);
        headers_add(&headers, "Morpion-Changes", span);
    }
    answer_in_blocks(call, &headers,
                     &(Blocks){read_more, is_all_read, BLOCK_SIZE, .may_be_packed = true});
}

/* Anybody can cause this, but only once for each restore. See db/changes.h. */
static void lift_changes(Call *call, Txn *txn) {
    int64_t change = field_integer(call->query, "changed_after", 0);
    ChangeOffsets offsets = store_load_change_offsets(txn->store);
    if (change_is_undone(offsets, change))
        store_lift_all_changes(txn->store);
    free(offsets.items);
}

static void begin(Call *call);

static void stream_or_lift(Call *call) {
    if (CALL_STATE(call, Export)->asks_after_undone_change)
        call_write(call, lift_changes, begin);
    else
        stream(call);
}

static void begin(Call *call) {
    call_read(call, read_extent, stream_or_lift);
}

bool histories_check_export(Call *call) {
    if (field_given(call->query, "player") && field_given(call->query, "player_id"))
        return problem_field(&call->problem, "player_id",
                             "Send \"player\" or \"player_id\", and not both.");
    return !field_given(call->query, "changed_after") || !field_given(call->query, "after_seq") ||
           problem_field(&call->problem, "after_seq",
                         "Send \"changed_after\" or \"after_seq\", and not both. The first also "
                         "brings matches that have changed.");
}

void histories_export(Call *call) {
    CALL_NEW_STATE(call, Export, clear_export);
    begin(call);
}
