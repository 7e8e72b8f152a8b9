#include "server/site/commit/batch.h"

#include "server/site/commit/due.h"

enum { MAX_BATCH = 256, PLAY_SLICE_US = 12000, SLICE_US = 3000 };

static void decide(Txn *txn, Write *write, Batch *batch) {
    Problem *unheard = txn->problem;
    bool was_sound = !store_failed(txn->store);
    write->problem->code = 0;
    txn->problem = write->problem;
    txn->arrived_ms = txn_time_of(txn, write->awake_ms);
    txn->postponed = false;
    txn->has_play |= write_is_a_players(write);
    if (was_sound)
        write->decide(write, txn);
    txn->problem = unheard;
    if (was_sound && store_met_damage(txn->store))
        batch->culprit = write;
    else
        task_queue_push(txn->postponed ? &batch->postponed : &batch->decided, &write->link);
}

/* After a failure of the store a full batch is still taken, so that each need not fail by itself.
 */
static void decide_lane(Txn *txn, WriteQueue *queue, WriteLane lane, Batch *batch) {
    txn_make_room(txn, lane == LANE_PLAY ? PLAY_SLICE_US : SLICE_US);
    Write *write;
    for (int count = 0; count < MAX_BATCH && !store_met_damage(txn->store) &&
                        (!count || store_failed(txn->store) || txn_has_room(txn)) &&
                        (write = write_queue_pop(queue, lane));
         count++)
        decide(txn, write, batch);
}

static void run_what_is_due(Txn *txn) {
    Agenda *agenda = &txn->agenda;
    if (agenda->flag_ms > txn->now_ms && agenda->date_at > txn->now_at &&
        agenda->work_ms > txn->now_ms)
        return;
    txn->arrived_ms = txn_settled_ms(txn) - FLAG_GRACE_MS;
    txn_make_room(txn, SLICE_US);
    if (agenda->flag_ms <= txn->arrived_ms) {
        agenda->flag_ms = INT64_MAX;
        EACH_FEATURE_WITH (run_flags, feature)
            txn_expect_timer(txn, TIMER_BY_PLAY_CLOCK, feature->run_flags(txn));
    }
    if (agenda->date_at <= txn->now_at) {
        agenda->date_at = INT64_MAX;
        EACH_FEATURE_WITH (run_dates, feature)
            txn_expect_timer(txn, TIMER_BY_DATE, feature->run_dates(txn));
    }
    txn_make_room(txn, SLICE_US);
    if (agenda->work_ms <= txn->now_ms)
        due_run_work(txn);
}

void batch_decide(Txn *txn, WriteQueue *queue, Batch *batch) {
    TaskQueue again = batch->decided;
    batch->decided = (TaskQueue){0};
    txn->queued_play = &queue->queued_play;
    for (Task *task; (task = task_queue_pop(&again));)
        decide(txn, CONTAINER_OF(task, Write, link), batch);
    for (; batch->next_part <= WRITE_LANES && !store_met_damage(txn->store); batch->next_part++) {
        if (batch->next_part < WRITE_LANES)
            decide_lane(txn, queue, (WriteLane)batch->next_part, batch);
        else
            run_what_is_due(txn);
    }
}
