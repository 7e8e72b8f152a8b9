#include "server/programs/bot/lobby.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/emit.h"
#include "common/memory.h"
#include "common/now.h"
#include "server/base/log.h"
#include "server/base/thread.h"
#include "server/programs/bot/room.h"

enum {
    LOOK_EVERY_MS = 250,
    SETTLING_MS = 200, /* for a new stream to tell of all that takes room already */
    RETRY_MS = 2000,
    WATCH_EVERY_MS = 20000, /* a seek that nobody reads expires */
    PATH_SIZE = 2 * BOT_ID_SIZE,
};

struct Lobby {
    Bot *bot;
    Client *client;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Room room;
    bool is_closing;
    bool has_complained; /* since a request last went well */
};

/* Notes that the errand is being run, so that the room does not ask for it again at once. Returns
 * the request's body, which the caller frees; NULL for a GET. */
static char *prepare(Lobby *lobby, Errand errand, char path[PATH_SIZE]) {
    static const char *const ACTIONS[] = {[ERRAND_ACCEPT] = "/join",
                                          [ERRAND_DECLINE] = "/abort",
                                          [ERRAND_ABORT] = "/abort",
                                          [ERRAND_WATCH] = "",
                                          [ERRAND_LEAVE] = "/leave"};
    Booking *booking = errand.booking;
    if (errand.kind == ERRAND_SEEK) {
        lobby->room.seek_not_before_ms = now_steady_ms() + RETRY_MS;
        snprintf(path, PATH_SIZE, "/v1/matchmaking");
        return memory_copy_text(lobby->bot->settings->seek);
    }
    snprintf(path, PATH_SIZE, "/v1/matches/%s%s", booking->id, ACTIONS[errand.kind]);
    if (errand.kind == ERRAND_WATCH) {
        lobby->room.seek_not_before_ms = now_steady_ms() + WATCH_EVERY_MS;
        return NULL;
    }
    booking->not_before_ms = now_steady_ms() + RETRY_MS;
    Buffer body = {0};
    emit_object(&body, NULL);
    if (errand.kind == ERRAND_DECLINE || errand.kind == ERRAND_ABORT) {
        bool is_abort = errand.kind == ERRAND_ABORT;
        const char *note =
            is_abort ? "This bot has waited too long for the match to begin." : booking->note;
        bot_report(lobby->bot, booking->id, "%s: %s", is_abort ? "aborting" : "declining", note);
        emit_text(&body, "note", note);
    }
    emit_object_end(&body);
    return body.data;
}

static void note_answer(Lobby *lobby, Errand errand, const char *path, Answer answer) {
    int64_t now_ms = now_steady_ms();
    View view;
    json_t *match = answer.status == 409 ? json_object_get(answer.body, "match") : answer.body;
    if (view_read(&view, match, lobby->bot->player_id)) {
        room_note(&lobby->room, &view, errand.kind == ERRAND_SEEK, now_ms);
        if (errand.kind == ERRAND_SEEK && view.status != VIEW_WAITING)
            lobby->room.seek_not_before_ms = now_ms;
        lobby->has_complained = false;
        return;
    }
    /* The other invitations would be refused for the same reason. */
    if (client_may_retry(answer) && errand.kind == ERRAND_ACCEPT)
        lobby->room.not_before_ms = now_ms + RETRY_MS;
    if (!lobby->has_complained && !client_is_stopping(lobby->client))
        log_line("%s%s: %s; trying again", lobby->bot->prefix, path, client_trouble(lobby->client));
    lobby->has_complained = true;
}

static void *serve(void *argument) {
    Lobby *lobby = argument;
    pthread_mutex_lock(&lobby->lock);
    while (!lobby->is_closing) {
        Errand errand = room_next_errand(&lobby->room, now_steady_ms());
        if (!errand.kind) {
            thread_condition_wait(&lobby->changed, &lobby->lock, LOOK_EVERY_MS);
            continue;
        }
        char path[PATH_SIZE], *body = prepare(lobby, errand, path);
        pthread_mutex_unlock(&lobby->lock);
        Answer answer = client_try(lobby->client, path, body);
        pthread_mutex_lock(&lobby->lock);
        note_answer(lobby, errand, path, answer);
        free(body);
    }
    pthread_mutex_unlock(&lobby->lock);
    return NULL;
}

Lobby *lobby_open(Bot *bot) {
    Lobby *lobby = memory_new(sizeof *lobby);
    /* It does nothing until the stream has opened: see lobby_forget. */
    *lobby = (Lobby){bot, bot_new_client(bot), .lock = PTHREAD_MUTEX_INITIALIZER,
                     .room = {bot, .not_before_ms = INT64_MAX}};
    thread_condition_init(&lobby->changed);
    thread_start(&lobby->thread, "lobby", serve, lobby);
    return lobby;
}

void lobby_close(Lobby *lobby) {
    pthread_mutex_lock(&lobby->lock);
    lobby->is_closing = true;
    pthread_cond_signal(&lobby->changed);
    pthread_mutex_unlock(&lobby->lock);
    pthread_join(lobby->thread, NULL);
    Booking *seek = room_find_seek(&lobby->room);
    if (seek) {
        char path[PATH_SIZE], *body = prepare(lobby, (Errand){ERRAND_LEAVE, seek}, path);
        client_send_parting(lobby->client, path, body);
        free(body);
    }
    room_empty(&lobby->room);
    client_free(lobby->client);
    pthread_cond_destroy(&lobby->changed);
    free(lobby);
}

void lobby_tell(Lobby *lobby, const View *view) {
    pthread_mutex_lock(&lobby->lock);
    if (room_note(&lobby->room, view, false, now_steady_ms()))
        pthread_cond_signal(&lobby->changed);
    pthread_mutex_unlock(&lobby->lock);
}

void lobby_forget(Lobby *lobby) {
    const BotSettings *settings = lobby->bot->settings;
    pthread_mutex_lock(&lobby->lock);
    room_empty(&lobby->room);
    lobby->room.seek_not_before_ms = 0;
    lobby->room.not_before_ms = now_steady_ms() + (settings->max_games ? SETTLING_MS : 0);
    pthread_mutex_unlock(&lobby->lock);
}
