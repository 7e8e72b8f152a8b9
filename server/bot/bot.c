#include "server/bot/bot.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>

#include "common/memory.h"
#include "server/base/log.h"
#include "server/base/thread.h"
#include "server/bot/seat.h"

typedef struct Worker {
    struct Worker *next;
    Link link;
    pthread_t thread;
    atomic_bool done;
} Worker;

typedef struct {
    Bot *bot;
    Worker *workers;
} Crew;

static void *work(void *argument) {
    Worker *worker = argument;
    seat_play(&worker->link);
    worker->done = true;
    return NULL;
}

static void hire(Crew *crew, const char *id) {
    Worker *worker = memory_new(sizeof *worker);
    bool opened = link_open(&worker->link, crew->bot, id);
    if (opened && thread_try_start(&worker->thread, "match", work, worker)) {
        worker->next = crew->workers;
        crew->workers = worker;
        return;
    }
    log_line("match %s: cannot take it on: %s", id, strerror(errno));
    if (opened)
        link_close(&worker->link);
    free(worker);
}

static void dismiss(Crew *crew, bool everyone) {
    for (Worker **place = &crew->workers, *worker; (worker = *place);) {
        if (!everyone && !worker->done) {
            place = &worker->next;
            continue;
        }
        *place = worker->next;
        pthread_join(worker->thread, NULL);
        link_close(&worker->link);
        free(worker);
    }
}

static void deliver(Crew *crew, const View *view) {
    Worker *worker = crew->workers;
    while (worker && strcmp(worker->link.id, view->id) != 0)
        worker = worker->next;
    if (worker)
        link_tell_view(&worker->link, view);
    else if (view->status != VIEW_OVER)
        hire(crew, view->id);
}

/* An event's data is one line, and only a match's names a game, so the other lines can go. */
static void read_line(void *context, const char *line) {
    static const char prefix[] = "data:";
    Crew *crew = context;
    if (strncmp(line, prefix, sizeof prefix - 1) != 0)
        return;
    dismiss(crew, false);
    json_t *data = json_loads(line + sizeof prefix - 1, 0, NULL);
    View view;
    if (view_read(&view, data, crew->bot->player_id))
        deliver(crew, &view);
    json_decref(data);
}

static void stream_opened(void *context) {
    for (Worker *worker = ((Crew *)context)->workers; worker; worker = worker->next)
        link_tell_missed(&worker->link);
}

static void play(Bot *bot, Client *client) {
    Crew crew = {bot};
    Listener listener = {stream_opened, read_line, &crew};
    if (client_listen(client, "/v1/me/events", &listener).status) {
        log_line("cannot follow the player's matches: %s", client_trouble(client));
        bot->failed = true;
    }
    eventfd_write(bot->stop, 1);
    for (Worker *worker = crew.workers; worker; worker = worker->next)
        link_tell_stopping(&worker->link);
    dismiss(&crew, true);
}

/* A server that is busy is waited for. One that does not answer is more likely a wrong address. */
static bool sign_in(Bot *bot, Client *client) {
    Answer me = client_try(client, "/v1/me", NULL);
    if (me.status && client_may_retry(me))
        me = client_request(client, "/v1/me", NULL);
    const char *id = json_string_value(json_object_get(me.body, "id"));
    const char *name = json_string_value(json_object_get(me.body, "name"));
    if (me.status == 200 && id && name) {
        snprintf(bot->player_id, sizeof bot->player_id, "%s", id);
        log_line("playing as %s", name);
        return true;
    }
    if (client_is_stopping(client))
        return false;
    bool refused = me.status == 401 || me.status == 403;
    log_line("%s %s: %s", refused ? "the token is refused by" : "cannot use the server",
             bot->server, client_trouble(client));
    bot->failed = true;
    return false;
}

bool bot_run(Bot *bot) {
    Client *client = client_new(bot);
    if (sign_in(bot, client))
        play(bot, client);
    client_free(client);
    return !bot->failed;
}
