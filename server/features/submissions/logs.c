#include "server/features/submissions/logs.h"

#include <sys/param.h>
#include <zlib.h>

#include "api/unicode.h"
#include "db/gate.h"
#include "server/features/submissions/room.h"
#include "server/features/tournaments/store/tournaments.h"

enum {
    GAME_LOGS_PER_ENTRANT = 4 * 1024 * 1024,
    TRIAL_LOGS_PER_ENTRANT = 512 * 1024,
    ORGANISERS_TO_FILL_THE_SITE = 8,
    /* Each log counts for so much at least. So one never takes the place of more than the next,
     * which keeps the step short. */
    LEAST_COST = 4096,
    MOST_DROPPED = LOG_MAX_SIZE / LEAST_COST + 1,
};

static Span last_of(const char *text) {
    Span last = span_of(text);
    if (last.size <= LOG_MAX_SIZE)
        return last;
    last = span_skip(last, last.size - LOG_MAX_SIZE);
    while (last.size && !unicode_valid_size(last.bytes, MIN(last.size, 4)))
        last = span_skip(last, 1);
    return last;
}

static Buffer pack(Span text) {
    Buffer packed = {0};
    uLongf size = compressBound(text.size);
    buffer_grow(&packed, size);
    if (compress2((Bytef *)packed.data, &size, (const Bytef *)text.bytes, text.size,
                  Z_BEST_SPEED) == Z_OK)
        packed.size = size;
    return packed;
}

bool logs_unpack(const Buffer *packed, Buffer *out) {
    uLongf size = LOG_MAX_SIZE;
    buffer_grow(out, size);
    bool is_whole = uncompress((Bytef *)out->data + out->size, &size, (const Bytef *)packed->data,
                               packed->size) == Z_OK;
    out->size += is_whole ? size : 0;
    out->data[out->size] = '\0';
    return is_whole;
}

static void drop_oldest(Store *store, Usage usage, int64_t excess) {
    LogRecord log;
    for (int i = 0; i < MOST_DROPPED && excess > 0 && store_find_oldest_log(store, usage, &log);
         i++) {
        store_drop_log(store, &log);
        excess -= log.cost;
    }
}

static void keep_within(Store *store, Usage usage, int64_t bound) {
    drop_oldest(store, usage, store_load_usage(store, usage) - bound);
}

static void make_way(Store *store, const LogRecord *log) {
    keep_within(store, log_entrant_usage(log),
                log->subject.is_of_trial ? TRIAL_LOGS_PER_ENTRANT : GAME_LOGS_PER_ENTRANT);
    keep_within(store, (Usage){USAGE_ORGANISER_LOGS, log->organiser},
                room_for_logs() / ORGANISERS_TO_FILL_THE_SITE);
    int64_t excess = store_load_usage(store, (Usage){USAGE_SITE_LOGS}) - room_for_logs();
    if (excess > 0)
        drop_oldest(store, (Usage){USAGE_ORGANISER_LOGS, store_find_largest_log_user(store)},
                    excess);
}

void logs_save(Txn *txn, LogSubject subject, int64_t tournament, PlayerKey player,
               const char *text) {
    Store *store = txn->store;
    TournamentRecord record;
    if (!text || !*text || store_has_log(store, subject) ||
        store_standing(store, player) == STANDING_REMOVED ||
        !store_load_tournament(store, tournament, &record))
        return;
    Buffer packed = pack(last_of(text));
    LogRecord log = {0,
                     subject,
                     tournament,
                     player,
                     record.organiser.key,
                     MAX((int64_t)packed.size, LEAST_COST)};
    if (packed.size) {
        store_add_log(store, &log, &packed);
        make_way(store, &log);
    }
    buffer_free(&packed);
}

LogState logs_load(Store *store, LogSubject subject, Buffer *out) {
    LogRecord log;
    Buffer packed = {0};
    if (!store_find_log(store, subject, &log, &packed))
        return LOG_NONE;
    if (log.cost && !logs_unpack(&packed, out))
        store_fail_damaged(store, "a program's log is damaged");
    buffer_free(&packed);
    return log.cost ? LOG_KEPT : LOG_GONE;
}
