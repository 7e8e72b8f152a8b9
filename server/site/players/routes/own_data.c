/* GET /v1/me/export: one JSON object, with a member for each share (db/shares.h) of each Schema.
 *
 * It is written a block at a time, and so is no picture of one moment. Each list goes on after the
 * keys of its last row, so a row whose keys stay as they are comes exactly once. */
#include <stdlib.h>

#include "api/emit.h"
#include "api/opening.h"
#include "db/list.h"
#include "db/matches.h"
#include "db/share_rows.h"
#include "server/site/calls/block_stream.h"
#include "server/site/players/openapi.h"

enum { BLOCK_SIZE = 128 * 1024, ROWS_AT_ONCE = 64, DECIMALS = 6 };

typedef struct {
    const Schema *const *part;
    const Share *share; /* the one at hand; NULL after the last */
    SharePlace place;
    /* A match moves on in its list as its status changes, and would then come again. */
    struct {
        int64_t *items;
        size_t count;
    } shown_unfinished;
} Export;

static void clear_export(Call *call) {
    free(CALL_STATE(call, Export)->shown_unfinished.items);
}

static void emit_play(Buffer *out, const MatchRecord *record, const MoveTiming *timings) {
    moves_emit(out, "moves", record->moves);
    emit_list(out, "think_ms");
    for (int ply = 0; timings && ply < record->match.ply; ply++)
        emit_integer_or_null(out, NULL, timings[ply].think_ms >= 0, timings[ply].think_ms);
    emit_list_end(out);
    emit_list(out, "played_at");
    for (int ply = 0; timings && ply < record->match.ply; ply++)
        emit_time(out, NULL, timings[ply].played_at);
    emit_list_end(out);
}

/* It goes past the cache, which a long history would empty of the matches in play. One that is
 * damaged must not keep the player from the rest. Returns whether it has written anything. */
static bool emit_match(Call *call, Store *store, int64_t key) {
    Export *export = CALL_STATE(call, Export);
    for (size_t i = 0; i < export->shown_unfinished.count; i++)
        if (export->shown_unfinished.items[i] == key)
            return false;
    char id[RECORD_ID_SIZE] = "";
    store_find_match_id(store, key, id);
    Snapshot *match = snapshot_load(store, id, &(Problem){0});
    if (match) {
        MoveTiming *timings = store_load_timings(store, &match->record);
        call_emit_match(call, &call->out, match);
        call->out.size--; /* opens the object again */
        emit_play(&call->out, &match->record, timings);
        free(timings);
        if (match->record.match.status <= MATCH_ACTIVE)
            *LIST_ADD(&export->shown_unfinished) = key;
    } else {
        emit_object(&call->out, NULL);
        emit_text(&call->out, "id", id);
        emit_bool(&call->out, "damaged", true);
    }
    emit_object_end(&call->out);
    store_forgive_damage(store);
    shared_release(match);
    return true;
}

static void emit_words(Buffer *out, const Shown *shown, int64_t number) {
    const char *word = NULL;
    if (shown->as == AS_WORDS)
        emit_list(out, shown->name);
    for (int i = 0; shown->words[i]; i++) {
        if (shown->as == AS_WORDS && (number >> i & 1))
            emit_text(out, NULL, shown->words[i]);
        word = i == number ? shown->words[i] : word;
    }
    if (shown->as == AS_WORDS)
        emit_list_end(out);
    else
        emit_text(out, shown->name, word);
}

static void emit_row(Buffer *out, const Share *share, SqlRows *rows) {
    emit_object(out, NULL);
    for (const Shown *shown = share->shown; shown->name; shown++) {
        if (shown->as == AS_TEXT)
            emit_text_or_null(out, shown->name, sql_text(rows));
        else if (shown->as == AS_REAL)
            emit_real(out, shown->name, sql_real(rows), DECIMALS);
        else if (shown->as == AS_BOOL)
            emit_bool(out, shown->name, sql_integer(rows));
        else if (shown->as == AS_TIME)
            emit_time(out, shown->name, sql_integer(rows));
        else if (shown->words)
            emit_words(out, shown, sql_integer(rows));
        else
            emit_integer(out, shown->name, sql_integer(rows));
    }
    emit_object_end(out);
}

/* Begins that share or, if its Schema has no more, the next of any. */
static void begin_share(Call *call, const Share *share) {
    Export *export = CALL_STATE(call, Export);
    while ((!share || !share->name) && *++export->part)
        share = (*export->part)->shares;
    export->share = *export->part ? share : NULL;
    export->place = (SharePlace){0};
    if (export->share)
        buffer_format(&call->out, ",\n\"%s\":%s", share->name, share->keys ? "[" : "");
    else
        buffer_text(&call->out, "\n}\n");
}

/* Each row has a line, and a block may begin between any two. So the commas are written here. */
static void read_rows(Call *call, Store *store) {
    Export *export = CALL_STATE(call, Export);
    const Share *share = export->share;
    SharePlace after = export->place;
    SqlRows rows = share_query(store, share, call_player(call), &after, ROWS_AT_ONCE);
    int count = 0;
    for (; share_next(&rows, share, &export->place); count++) {
        size_t size = call->out.size;
        if (share->keys)
            buffer_text(&call->out, count || after.has_begun ? ",\n" : "\n");
        if (share->shown->as != AS_MATCH)
            emit_row(&call->out, share, &rows);
        else if (!emit_match(call, store, sql_integer(&rows)))
            call->out.size = size;
    }
    if (count == ROWS_AT_ONCE || store_failed(store))
        return;
    if (share->keys || !count)
        buffer_text(&call->out, share->keys ? "]" : "null");
    begin_share(call, share + 1);
}

static bool is_all_read(const Call *call) {
    return !CALL_STATE(call, Export)->share;
}

static void read_block(Call *call, Reading *reading) {
    while (!is_all_read(call) && call->out.size < BLOCK_SIZE && !store_failed(reading->store))
        read_rows(call, reading->store);
}

static void stream(Call *call) {
    /* A block may overrun its size by one batch of rows. */
    if (!call_hold_for_client(call, (size_t)4 * BLOCK_SIZE)) {
        answer_too_much_unsent(call);
        return;
    }
    Headers headers = headers_new(TYPE_JSON);
    headers_add(&headers, "Content-Disposition", "attachment; filename=\"morpion-my-data.json\"");
    answer_in_blocks(call, &headers,
                     &(Blocks){read_block, is_all_read, BLOCK_SIZE, .may_be_packed = true});
}

void own_data_export(Call *call) {
    Export *export = CALL_NEW_STATE(call, Export, clear_export);
    export->part = schema_parts();
    emit_object(&call->out, NULL);
    emit_time(&call->out, "exported_at", calendar_now_at(&call->site->calendar));
    begin_share(call, (*export->part)->shares);
    stream(call);
}
