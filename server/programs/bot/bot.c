#include "server/programs/bot/bot.h"

#include <errno.h>
#include <poll.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <unistd.h>

#include "api/fields.h"
#include "common/memory.h"
#include "server/base/log.h"
#include "server/base/thread.h"
#include "server/programs/bot/lobby.h"
#include "server/programs/bot/room.h"
#include "server/programs/bot/seat.h"
#include "server/programs/halt.h"

/* A pupil may join all of a teacher's open tournaments, other classes' too. */
enum { GAMES_OF_A_ROW = 4 };

typedef struct MatchThread {
    struct MatchThread *next;
    Link link;
    sem_t *places;
    pthread_t thread;
    atomic_bool done;
} MatchThread;

/* What the thread that reads the stream has started. */
typedef struct {
    Bot *bot;
    MatchThread *matches;
    Lobby *lobby;
    sem_t places; /* for matches to be played in */

    /* For a row of a class. */
    Client *client;     /* to ask whose a tournament is */
    json_t *left_alone; /* the ids of unfinished matches in others' tournaments, as keys */
} Follower;

static void *work(void *argument) {
    MatchThread *match = argument;
    /* It needs no waking to stop: those that hold the places stop, and hand them on. */
    while (sem_wait(match->places) != 0)
        continue;
    seat_play(&match->link);
    sem_post(match->places);
    /* A ladder pairs whoever has missed a game only once they ask for a turn again. */
    if (match->link.view.was_no_show)
        client_request(match->link.client, "/v1/me/turn?timeout_s=0", NULL);
    match->done = true;
    return NULL;
}

static void start_match(Follower *follower, const char *id) {
    MatchThread *match = memory_new(sizeof *match);
    match->places = &follower->places;
    bool opened = link_open(&match->link, follower->bot, id);
    if (opened && thread_try_start(&match->thread, "match", work, match)) {
        match->next = follower->matches;
        follower->matches = match;
        return;
    }
    bot_report(follower->bot, id, "cannot take it on: %s", strerror(errno));
    if (opened)
        link_close(&match->link);
    free(match);
}

static void join_matches(Follower *follower, bool even_unfinished) {
    for (MatchThread **place = &follower->matches, *match; (match = *place);) {
        if (!even_unfinished && !match->done) {
            place = &match->next;
            continue;
        }
        *place = match->next;
        pthread_join(match->thread, NULL);
        link_close(&match->link);
        free(match);
    }
}

static void deliver(Follower *follower, const View *view, const char *json) {
    MatchThread *match = follower->matches;
    while (match && strcmp(match->link.id, view->id) != 0)
        match = match->next;
    if (match)
        link_tell_match(&match->link, json);
    else if (view->status == VIEW_ACTIVE && view->side &&
             room_can_play(follower->bot->settings, view))
        start_match(follower, view->id);
}

/* A class's accounts are its pupils' own. What they do outside its tournaments is neither played
 * nor answered, and starts no thread. */
static bool is_our_business(Follower *follower, const View *view) {
    Organisers *organisers = follower->bot->settings->organisers;
    if (view->is_hosted || !organisers)
        return !view->is_hosted;
    if (!view->in_tournament)
        return false;
    if (view->status == VIEW_OVER) {
        json_object_del(follower->left_alone, view->id);
        return true; /* its end starts nothing */
    }
    if (json_object_get(follower->left_alone, view->id))
        return false;
    if (organisers_run(organisers, follower->client, view->tournament))
        return true;
    json_object_set_new(follower->left_alone, view->id, json_true());
    return false;
}

/* An event's data is one line, and only a match's names a game, so the other lines can go. */
static void read_line(void *context, const char *line) {
    static const char prefix[] = "data:";
    Follower *follower = context;
    if (strncmp(line, prefix, sizeof prefix - 1) != 0)
        return;
    join_matches(follower, false);
    json_t *data = json_loads(line + sizeof prefix - 1, 0, NULL);
    View view;
    if (view_read(&view, data, follower->bot->player_id) && is_our_business(follower, &view)) {
        deliver(follower, &view, line + sizeof prefix - 1);
        lobby_tell(follower->lobby, &view);
    }
    json_decref(data);
}

static void stream_opened(void *context) {
    lobby_forget(((Follower *)context)->lobby);
    for (MatchThread *match = ((Follower *)context)->matches; match; match = match->next)
        link_raise(&match->link, &match->link.missed);
}

static void play(Bot *bot, Client *client) {
    const BotSettings *settings = bot->settings;
    Follower follower = {bot, .lobby = lobby_open(bot), .client = bot_new_client(bot),
                         .left_alone = json_object()};
    int places = settings->organisers ? MAX(GAMES_OF_A_ROW, settings->max_games) : INT_MAX;
    sem_init(&follower.places, 0, (unsigned)places);
    Listener listener = {stream_opened, read_line, &follower};
    if (client_listen(client, "/v1/me/events", &listener).status) {
        log_line("%scannot follow the player's matches: %s", bot->prefix, client_trouble(client));
        bot->failed = true;
    }
    eventfd_write(bot->stop, 1);
    for (MatchThread *match = follower.matches; match; match = match->next)
        link_raise(&match->link, &match->link.stopping);
    lobby_close(follower.lobby);
    join_matches(&follower, true);
    sem_destroy(&follower.places);
    client_free(follower.client);
    json_decref(follower.left_alone);
}

/* A server that is busy is waited for. One that does not answer is more likely a wrong address. */
static bool sign_in(Bot *bot, Client *client) {
    Answer me = client_try(client, "/v1/me", NULL);
    if (me.status && client_may_retry(me))
        me = client_request(client, "/v1/me", NULL);
    if (bot->settings->organisers)
        organisers_note_account(bot->settings->organisers, me.body);
    const char *id = field_text(me.body, "id");
    const char *name = field_text(me.body, "name");
    /* As after sorting some of a sheet's columns. The program would earn another pupil's grade. */
    if (me.status == 200 && id && bot->wanted_id && strcmp(id, bot->wanted_id) != 0) {
        log_line("%snot playing: the row's token is not that of its player_id", bot->prefix);
        bot->failed = true;
        return false;
    }
    if (me.status == 200 && id && name) {
        snprintf(bot->player_id, sizeof bot->player_id, "%s", id);
        log_line("%splaying as %s", bot->prefix, name);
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

static atomic_int running; /* players who have not given up */

static void *run(void *argument) {
    Bot *bot = argument;
    Client *client = bot_new_client(bot);
    bool is_signed_in = sign_in(bot, client);
    if (bot->settings->organisers)
        organisers_note_sign_in(bot->settings->organisers, is_signed_in ? client : NULL);
    if (is_signed_in)
        play(bot, client);
    client_free(client);
    if (!--running)
        halt_now();
    return NULL;
}

bool bots_run(Bot *bots, int count) {
    running = count;
    for (int i = 0; i < count; i++) {
        bots[i].stop = thread_new_event();
        thread_start(&bots[i].thread, "events", run, &bots[i]);
    }
    while (poll(&(struct pollfd){halt_event(), POLLIN}, 1, -1) <= 0)
        continue;
    for (int i = 0; i < count; i++)
        eventfd_write(bots[i].stop, 1);
    bool is_fine = true;
    for (int i = 0; i < count; i++) {
        pthread_join(bots[i].thread, NULL);
        close(bots[i].stop);
        is_fine &= !bots[i].failed;
    }
    return is_fine;
}
