/* Routes about the server itself. */
#include "api/emit.h"
#include "common/memory.h"
#include "db/backup_date.h"
#include "server/site/calls/answer.h"
#include "server/site/service/openapi.h"

static void answer_healthy(Call *call) {
    int64_t damaged = call->site->metrics.damaged_records;
    emit_object(&call->out, NULL);
    emit_text(&call->out, "status", "ok");
    if (damaged)
        emit_integer(&call->out, "damaged_records", damaged);
    emit_object_end(&call->out);
    answer_json(call);
}

static void write_probe(Call *call, Txn *txn) {
    (void)call;
    store_save_play_clock(txn->store, txn->now_ms, txn->now_at);
}

/* Only a write shows that writing works. A recent one will do, so probes cannot wear the disk. */
void service_get_health(Call *call) {
    if (writer_is_proven(call->site->writer))
        answer_healthy(call);
    else
        call_write(call, write_probe, answer_healthy);
}

bool service_check_metrics(Call *call) {
    return !*call->service->admin_token_hash || call->is_admin ||
           problem_set(&call->problem, call->token ? PROBLEM_FORBIDDEN : PROBLEM_UNAUTHORIZED,
                       "This server shows its metrics only to its admin token.");
}

static void answer_metrics(Call *call) {
    const HttpServer *server = call->service->server;
    metrics_write(&call->out, &call->site->metrics);
    metrics_write_gauge(&call->out, "morpion_connections", "Open connections.",
                        server ? http_server_connection_count(server) : 0);
    metrics_write_gauge(
        &call->out, "morpion_queued_reads", "Reads that wait for a thread.",
        (int64_t)(pool_queued(call->site->readers) + pool_queued(call->site->play_readers)));
    metrics_write_gauge(&call->out, "morpion_unsent_bytes",
                        "Memory held for large answers that are not yet read.",
                        call->service->unsent->used);
    metrics_write_gauge(&call->out, "morpion_queued_passwords", "Passwords that wait to be hashed.",
                        (int64_t)pool_queued(call->site->hashers));
    metrics_write_gauge(&call->out, "morpion_heap_bytes", "Allocated memory.",
                        (int64_t)memory_in_use());
    EACH_FEATURE_WITH (write_metrics, feature)
        feature->write_metrics(&call->out);
    Headers headers = headers_new("text/plain; version=0.0.4; charset=utf-8");
    answer_with(call, &headers);
}

static void read_stored_metrics(Call *call, void *store) {
    store_begin(store);
    int64_t backed_up_at = store_last_backup_at(store);
    EACH_FEATURE_WITH (read_metrics, feature)
        feature->read_metrics(store);
    if (store_end(store))
        call->site->metrics.backed_up_at = backed_up_at;
}

/* Another process makes the backups, so their date must be read. But the metrics matter most when
 * the store fails or is busy, and then the last reading will do. */
void service_get_metrics(Call *call) {
    Site *site = call->site;
    if (writer_is_failing(site->writer) || pool_queued(site->play_readers))
        answer_metrics(call);
    else
        call_compute(call, site->play_readers, read_stored_metrics, answer_metrics);
}
