#include "server/bot/bot.h"

#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/memory.h"
#include "server/base/log.h"
#include "server/base/thread.h"
#include "server/bot/lobby.h"
#include "server/bot/seat.h"
#include "server/bot/terms.h"
#include "server/programs/awake.h"
#include "server/programs/guard.h"

typedef struct Worker {
    struct Worker *next;
    Link link;
    pthread_t thread;
    atomic_bool done;
} Worker;

typedef struct {
    Bot *bot;
    Worker *workers;
    Lobby *lobby;
} Crew;

void bot_report(const Bot *bot, const char *match, const char *format, ...) {
    char text[512];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    log_line("%smatch %s: %s", bot->prefix, match, text);
}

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
    bot_report(crew->bot, id, "cannot take it on: %s", strerror(errno));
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

static void deliver(Crew *crew, const View *view, const char *json) {
    Worker *worker = crew->workers;
    while (worker && strcmp(worker->link.id, view->id) != 0)
        worker = worker->next;
    if (worker)
        link_tell_match(&worker->link, json);
    else if (view->status == VIEW_ACTIVE && view->side && terms_can_play(crew->bot, view))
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
    if (view_read(&view, data, crew->bot->player_id)) {
        deliver(crew, &view, line + sizeof prefix - 1);
        lobby_tell(crew->lobby, &view);
    }
    json_decref(data);
}

static void stream_opened(void *context) {
    lobby_forget(((Crew *)context)->lobby);
    for (Worker *worker = ((Crew *)context)->workers; worker; worker = worker->next)
        link_tell_missed(&worker->link);
}

static void play(Bot *bot, Client *client) {
    Crew crew = {bot, .lobby = lobby_open(bot)};
    Listener listener = {stream_opened, read_line, &crew};
    if (client_listen(client, "/v1/me/events", &listener).status) {
        log_line("%scannot follow the player's matches: %s", bot->prefix, client_trouble(client));
        bot->failed = true;
    }
    eventfd_write(bot->stop, 1);
    for (Worker *worker = crew.workers; worker; worker = worker->next)
        link_tell_stopping(&worker->link);
    lobby_close(crew.lobby);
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
    log_line("%s%s %s: %s", bot->prefix,
             refused ? "the token is refused by" : "cannot use the server", bot->settings->server,
             client_trouble(client));
    bot->failed = true;
    return false;
}

typedef struct {
    Bot *bot;
    int ended; /* an eventfd that counts those that have returned */
    pthread_t thread;
} Runner;

static void *run(void *argument) {
    const Runner *runner = argument;
    Client *client = client_new(runner->bot);
    if (sign_in(runner->bot, client))
        play(runner->bot, client);
    client_free(client);
    eventfd_write(runner->ended, 1);
    return NULL;
}

static void await_end(int count, int ended, int stop) {
    struct pollfd watched[] = {{ended, POLLIN}, {stop, POLLIN}};
    for (eventfd_t more; count > 0 && !watched[1].revents;)
        if (poll(watched, 2, -1) > 0 && watched[0].revents && eventfd_read(ended, &more) == 0)
            count -= (int)more;
}

bool bots_run(Bot *bots, int count, int stop) {
    Runner *runners = memory_new((size_t)count * sizeof *runners);
    int ended = thread_new_event();
    guard_start();
    awake_start();
    for (int i = 0; i < count; i++) {
        bots[i].stop = thread_new_event();
        runners[i] = (Runner){&bots[i], ended};
        thread_start(&runners[i].thread, "events", run, &runners[i]);
    }
    await_end(count, ended, stop);
    for (int i = 0; i < count; i++)
        eventfd_write(bots[i].stop, 1);
    bool is_fine = true;
    for (int i = 0; i < count; i++) {
        pthread_join(runners[i].thread, NULL);
        close(bots[i].stop);
        is_fine &= !bots[i].failed;
    }
    awake_stop();
    guard_stop();
    close(ended);
    free(runners);
    return is_fine;
}
