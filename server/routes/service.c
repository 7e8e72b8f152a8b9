/* Routes about the server itself. */
#include "server/routes/answer.h"

static void answer_healthy(Call *call) {
    buffer_text(&call->out, "{\"status\":\"ok\"}");
    answer_json(call);
}

static void write_probe(Call *call, Txn *txn) {
    (void)call;
    store_save_play_clock(txn->store, txn->now_ms, txn->now_at);
}

/* Only a write shows that writing works. A recent one will do, so probes cannot wear the disk. */
static void get_health(Call *call) {
    if (writer_is_proven(call->site->writer))
        answer_healthy(call);
    else
        call_write(call, write_probe, answer_healthy);
}

const Route SERVICE_ROUTES[] = {
    {"GET", "/healthz", get_health},
    {0},
};
