#include "server/features/push/deliveries.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/base/log.h"
#include "server/base/secrets.h"
#include "server/courier/pauses.h"
#include "server/features/push/message.h"
#include "server/features/push/posting.h"
#include "server/site/commit/due.h"
#include "server/site/commit/jobs.h"

enum {
    RELOAD_MS = 1500, /* so short an absence is a page that reloads, or the gap between two polls */
    LONGEST_LOOK_PAUSE_MS = 30000,
    LONGEST_LIFE_MS = 7 * 24 * 3600 * 1000,

    /* What one account can make one browser hear: so many at once, and then that many an hour. */
    MOST_OFFERS = 10,
    MOST_OTHER_NEWS = 60,
    HOUR_MS = 3600 * 1000,
};

enum { STATUS_NOT_FOUND = 404, STATUS_TIMEOUT = 408, STATUS_GONE = 410, STATUS_BUSY = 429 };

typedef struct {
    Job job; /* of a subscription */
    Notice notice;
    Post post;
} Attempt;

static void end_attempt(Parcel *parcel, bool is_tried) {
    jobs_end(&CONTAINER_OF(parcel, Attempt, post.parcel)->job, is_tried);
}

static void begin_attempt(Job *job) {
    push_send(&((Attempt *)job)->post);
}

static void free_attempt(Job *job) {
    buffer_free(&((Attempt *)job)->post.message);
    free(job);
}

static bool may_pass_later(const Parcel *parcel) {
    long status = parcel->status;
    return !status || status == STATUS_TIMEOUT || status == STATUS_BUSY || status >= 500;
}

/* Only the first in a row, and only by its host: the rest of an endpoint is a secret. */
static void log_failure(const Subscription *subscription, const Parcel *parcel) {
    UrlParts endpoint;
    if (!subscription->failures && url_read(subscription->endpoint, &endpoint))
        log_line("a push message to %s has failed: %s", endpoint.host, parcel->failure);
}

static void follow_answer(Txn *txn, const Attempt *attempt, Subscription *subscription) {
    const Parcel *parcel = &attempt->post.parcel;
    if (parcel->status == STATUS_NOT_FOUND || parcel->status == STATUS_GONE) {
        store_remove_subscription(txn->store, subscription->key);
        return;
    }
    if (!may_pass_later(parcel))
        store_remove_notice(txn->store, &attempt->notice);
    if (*parcel->failure) {
        log_failure(subscription, parcel);
        subscription->resumes_ms =
            txn->now_ms + pause_after_failure_ms(parcel, ++subscription->failures);
        store_save_subscription(txn->store, subscription);
    } else if (subscription->failures) {
        subscription->failures = 0;
        store_save_subscription(txn->store, subscription);
    }
}

static void write_outcome(Job *job, Txn *txn) {
    const Attempt *attempt = (Attempt *)job;
    Subscription subscription;
    Work work;
    /* An attempt that has outlasted its lease leaves all to the one that has replaced it. */
    if (!store_load_work(txn->store, WORK_PUSH, job->subject, &work) || work.stage != job->stage)
        return;
    /* The key of a subscription that has ended may be another's by now. */
    if (store_load_subscription(txn->store, job->subject, &subscription) &&
        !strcmp(subscription.endpoint, attempt->post.subscription.endpoint))
        follow_answer(txn, attempt, &subscription);
    /* Otherwise the work ends with this job. */
    if (store_load_next_notice(txn->store, job->subject, &(Notice){0}))
        due_save_work(
            txn, &(Work){WORK_PUSH, job->subject, .stage = job->stage + 1, .due_ms = txn->now_ms});
}

static void lease_attempt(Txn *txn, Work *work, const Subscription *subscription,
                          const Notice *notice, const News *news) {
    static const JobKind ATTEMPT = {WORK_PUSH,     LANE_OTHER,   NULL,
                                    write_outcome, free_attempt, begin_attempt};
    Attempt *attempt = memory_new(sizeof *attempt);
    /* The stage is drawn, since a counter would start again whenever the work does. */
    attempt->job = (Job){&ATTEMPT,
                         subscription->key,
                         secret_draw(NULL, UINT32_MAX),
                         NULL,
                         (uint64_t)subscription->player,
                         COURIER_LEASE_MS,
                         COURIER_LEASE_MS};
    attempt->notice = *notice;
    Post *post = &attempt->post;
    *post = (Post){*subscription, .life_ms = MIN(news->left_ms, LONGEST_LIFE_MS),
                   .is_urgent = news->is_urgent, .parcel.done = end_attempt};
    memcpy(post->topic, news->match ? news->match->id : news->tournament.id, sizeof post->topic);
    store_load_push_key(txn->store, &post->site_key);
    push_write_message(&post->message, news, subscription->language);
    jobs_lease(txn, &attempt->job, work);
}

static bool is_offer(NoticeKind kind) {
    return kind == NOTICE_INVITATION || kind == NOTICE_TOURNAMENT_INVITATION ||
           kind == NOTICE_DRAW_OFFER;
}

/* Counts the message against whoever is behind it. Offers are counted apart, so that no number of
 * them keeps a result from being told. */
static bool is_within_limit(const Txn *txn, const Subscription *subscription, const News *news) {
    Limiter *limiter = txn->site->limiter;
    if (!limiter || news->is_own_pace)
        return true;
    int most = is_offer(news->kind) ? MOST_OFFERS : MOST_OTHER_NEWS;
    /* A tournament's games are made by its organiser, whoever the opponents are. */
    bool is_organisers = news->match && news->match->tournament && !is_offer(news->kind);
    PlayerKey sender = is_organisers ? news->match->people[0].key : news->other.key;
    const int64_t who[] = {WORK_PUSH, subscription->player, subscription->key, sender, most};
    return !limiter_spend(limiter, limiter_key(limiter, who, sizeof who), HOUR_MS / most, HOUR_MS,
                          now_steady_ms());
}

/* A turn's warning is noted only once the turn has lasted, which spares most moves a write. Returns
 * whether the notice is itself such a warning, and has been put off or dropped. */
static bool arrange_low_clock(Txn *txn, const Notice *notice, const News *news) {
    if (notice->kind != NOTICE_TURN && notice->kind != NOTICE_LOW_CLOCK)
        return false;
    int64_t low_ms = news_low_clock_ms(txn, news->match);
    bool is_to_come = low_ms > txn->now_ms;
    if (is_to_come)
        store_save_notice(
            txn->store, &(Notice){notice->subscription, notice->subject, NOTICE_LOW_CLOCK, low_ms});
    if (notice->kind == NOTICE_TURN)
        return false;
    if (!low_ms)
        store_remove_notice(txn->store, notice);
    return is_to_come || !low_ms;
}

/* Somebody who is looking has seen what has begun or ended. What waits for their answer is kept, in
 * case they leave without giving one. The longer they stay, the less often they are looked for. */
static bool wait_while_looking(Txn *txn, Work *work, PlayerKey player, const Notice *notice) {
    if (!online_has(txn->site->looking, player, RELOAD_MS))
        return false;
    if (online_has(txn->site->looking, player, 0))
        store_remove_news_notices(txn->store, notice->subscription);
    int64_t waited_ms = txn->now_ms - notice->due_ms;
    work->due_ms += MIN(MAX(waited_ms / 4, RELOAD_MS), LONGEST_LOOK_PAUSE_MS);
    return true;
}

static bool wait_for_service(Txn *txn, Work *work, const Subscription *subscription) {
    if (subscription->resumes_ms > txn->now_ms)
        work->due_ms = subscription->resumes_ms;
    else if (!push_has_room_for(subscription))
        work->due_ms += COURIER_CROWDED_PAUSE_MS;
    else
        return false;
    return true;
}

bool push_deliver(Txn *txn, Work *work) {
    Notice notice;
    Subscription subscription;
    News news;
    work->leases = 0; /* any has run out */
    if (!store_load_next_notice(txn->store, work->subject, &notice))
        return false;
    if (notice.due_ms > txn->now_ms) {
        work->due_ms = notice.due_ms;
        return true;
    }
    if (!store_load_subscription(txn->store, work->subject, &subscription))
        return false;
    bool is_true = news_read(txn, &notice, subscription.player, &news);
    if (is_true && arrange_low_clock(txn, &notice, &news))
        return true;
    bool is_wanted = is_true && push_is_on() && txn->now_ms - notice.due_ms < NEWS_LIFE_MS;
    if (is_wanted && (wait_while_looking(txn, work, subscription.player, &notice) ||
                      wait_for_service(txn, work, &subscription)))
        return true;
    /* While it fails, the pauses are limit enough, and a message is not counted again. */
    if (is_wanted && (subscription.failures || is_within_limit(txn, &subscription, &news)))
        lease_attempt(txn, work, &subscription, &notice, &news);
    else
        store_remove_notice(txn->store, &notice);
    return true;
}
