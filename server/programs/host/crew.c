#include "server/programs/host/crew.h"

#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "api/fields.h"
#include "common/memory.h"
#include "server/base/thread.h"
#include "server/programs/host/game.h"
#include "server/programs/host/trial.h"

/* The crew takes a job from finished to idle to busy, and its thread from busy to finished. */
typedef enum { JOB_IDLE, JOB_BUSY, JOB_FINISHED } JobState;

typedef struct {
    Crew *crew;
    pthread_t thread;
    pthread_cond_t has_task;
    JobState state; /* under the crew's lock */
    Task task;
    char id[HOST_ID_SIZE]; /* of the task, so that no two threads share its tree */
} Job;

struct Crew {
    pthread_mutex_t lock;
    bool is_stopping;
    /* Ends the jobs' requests. A cancelled task does not: it may be cancelled only because its last
     * report has arrived, and then the answer is on its way. */
    int stop_event;
    int finished_event;
    int count;
    Job jobs[];
};

static TaskOutcome attempt(Task *task) {
    if (!strcmp(task->kind, "trial"))
        return trial_do(task);
    if (!strcmp(task->kind, "game"))
        return game_do(task);
    return task_meet_trouble(task, "this release does not know such a task");
}

static void do_task(Task *task) {
    Trouble *trouble = &task->host->trouble;
    TaskOutcome outcome = TASK_TRY_AGAIN;
    while (outcome == TASK_TRY_AGAIN && !task_is_cancelled(task, trouble_rest_ms(trouble)))
        outcome = attempt(task);
    if (outcome == TASK_DONE)
        trouble_note_success(trouble);
    json_decref(task->json);
}

static void *work(void *argument) {
    Job *job = argument;
    Crew *crew = job->crew;
    pthread_mutex_lock(&crew->lock);
    while (job->state == JOB_BUSY || !crew->is_stopping) {
        if (job->state != JOB_BUSY) {
            pthread_cond_wait(&job->has_task, &crew->lock);
            continue;
        }
        pthread_mutex_unlock(&crew->lock);
        do_task(&job->task);
        pthread_mutex_lock(&crew->lock);
        job->state = JOB_FINISHED;
        eventfd_write(crew->finished_event, 1);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

Crew *crew_start(Host *host) {
    int count = host->settings->jobs;
    Crew *crew = memory_new(sizeof *crew + (size_t)count * sizeof(Job));
    *crew = (Crew){PTHREAD_MUTEX_INITIALIZER, .stop_event = thread_new_event(),
                   .finished_event = thread_new_event(), .count = count};
    for (Job *job = crew->jobs; job < crew->jobs + count; job++) {
        *job =
            (Job){crew, .has_task = PTHREAD_COND_INITIALIZER,
                  .task = {host, host_new_client(host, crew->stop_event, 0), thread_new_event()}};
        thread_start(&job->thread, "job", work, job);
    }
    return crew;
}

void crew_stop(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    crew->is_stopping = true;
    for (Job *job = crew->jobs; job < crew->jobs + crew->count; job++) {
        eventfd_write(job->task.cancel, 1);
        pthread_cond_signal(&job->has_task);
    }
    eventfd_write(crew->stop_event, 1);
    pthread_mutex_unlock(&crew->lock);
    for (Job *job = crew->jobs; job < crew->jobs + crew->count; job++) {
        pthread_join(job->thread, NULL);
        client_free(job->task.client);
        close(job->task.cancel);
    }
    close(crew->stop_event);
    close(crew->finished_event);
    free(crew);
}

int crew_finished_event(const Crew *crew) {
    return crew->finished_event;
}

/* Whether or not it has been written. */
static void clear_event(int event) {
    eventfd_write(event, 1);
    eventfd_read(event, &(eventfd_t){0});
}

void crew_clear_finished(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    clear_event(crew->finished_event);
    for (Job *job = crew->jobs; job < crew->jobs + crew->count; job++)
        if (job->state == JOB_FINISHED)
            job->state = JOB_IDLE;
    pthread_mutex_unlock(&crew->lock);
}

static bool is_listed(const json_t *tasks, const char *id) {
    for (size_t i = 0; i < json_array_size(tasks); i++)
        if (!strcmp(field_text_or_empty(json_array_get(tasks, i), "id"), id))
            return true;
    return false;
}

/* NULL if a job has that task already, or if the jobs of cancelled tasks are not idle yet. */
static Job *find_job_for(Crew *crew, const char *id) {
    Job *idle = NULL;
    for (Job *job = crew->jobs; job < crew->jobs + crew->count; job++) {
        if (job->state != JOB_IDLE && !strcmp(job->id, id))
            return NULL;
        if (job->state == JOB_IDLE && !idle)
            idle = job;
    }
    return idle;
}

static void begin(Job *job, const char *host_id, const json_t *listed) {
    Task *task = &job->task;
    task->json = json_deep_copy(listed);
    task->id = field_text_or_empty(task->json, "id");
    task->kind = field_text_or_empty(task->json, "kind");
    snprintf(task->path, sizeof task->path, "/v1/hosts/%s/%ss/%s", host_id, task->kind, task->id);
    snprintf(job->id, sizeof job->id, "%s", task->id);
    clear_event(task->cancel);
    job->state = JOB_BUSY;
    pthread_cond_signal(&job->has_task);
}

void crew_follow(Crew *crew, const char *host_id, const json_t *tasks) {
    pthread_mutex_lock(&crew->lock);
    for (Job *job = crew->jobs; job < crew->jobs + crew->count; job++)
        if (job->state == JOB_BUSY && !is_listed(tasks, job->id))
            eventfd_write(job->task.cancel, 1);
    for (size_t i = 0; i < json_array_size(tasks); i++) {
        const json_t *listed = json_array_get(tasks, i);
        Job *job = find_job_for(crew, field_text_or_empty(listed, "id"));
        if (job)
            begin(job, host_id, listed);
    }
    pthread_mutex_unlock(&crew->lock);
}
