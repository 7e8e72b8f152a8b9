#include "server/programs/bot/link.h"

#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/now.h"

enum { PATH_SIZE = 2 * BOT_ID_SIZE };

bool link_open(Link *link, Bot *bot, const char *id) {
    *link = (Link){bot, .wake = eventfd(0, EFD_CLOEXEC)};
    if (link->wake < 0)
        return false;
    snprintf(link->id, sizeof link->id, "%s", id);
    link->client = bot_new_client(bot);
    link->moves = json_array();
    return true;
}

void link_close(Link *link) {
    client_free(link->client);
    json_decref(link->view.match);
    json_decref(link->moves);
    free(link->news);
    close(link->wake);
}

void link_tell_match(Link *link, const char *json) {
    size_t size = strlen(json) + 1;
    News *news = memory_resize(NULL, sizeof *news + size);
    news->heard_us = now_steady_us();
    memcpy(news->json, json, size);
    free(atomic_exchange(&link->news, news));
    eventfd_write(link->wake, 1);
}

void link_raise(Link *link, atomic_bool *flag) {
    *flag = true;
    eventfd_write(link->wake, 1);
}

/* False unless it is a match. The answer to our own move may have overtaken the stream. */
static bool adopt(Link *link, json_t *match, int64_t heard_us) {
    View view;
    if (!view_read(&view, match, link->bot->player_id))
        return false;
    if (view.version <= link->view.version)
        return true;
    json_incref(match);
    json_decref(link->view.match);
    link->view = view;
    link->heard_us = heard_us;
    if (view.last_move && (size_t)view.ply == json_array_size(link->moves) + 1)
        json_array_append_new(link->moves, json_string(view.last_move));
    return true;
}

static bool begins_with(const json_t *moves, const json_t *beginning) {
    for (size_t i = 0; i < json_array_size(beginning); i++)
        if (!json_equal(json_array_get(moves, i), json_array_get(beginning, i)))
            return false;
    return true;
}

/* While the stream was down, the site may have been restored from a backup. The match then has a
 * lower version, or even other moves under the same one. So all of it is read again. */
static void read_afresh(Link *link) {
    json_t *known = link->moves;
    link->moves = json_array();
    link->view.version = 0;
    link_refresh(link);
    if (link_is_live(link) && link_complete_moves(link) && !begins_with(link->moves, known)) {
        link->is_rewound = true;
        json_decref(known);
    } else {
        json_decref(link->moves);
        link->moves = known; /* a replay that is under way points into it */
    }
}

void link_await_news(Link *link) {
    eventfd_t count;
    eventfd_read(link->wake, &count);
    News *news = atomic_exchange(&link->news, NULL);
    if (news) {
        json_t *match = json_loads(news->json, 0, NULL);
        adopt(link, match, news->heard_us);
        json_decref(match);
        free(news);
    }
    link->closed |= link->stopping;
    if (atomic_exchange(&link->missed, false) && link_is_live(link))
        read_afresh(link);
}

static Answer request(Link *link, const char *action, const char *body) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "/v1/matches/%s%s%s", link->id, *action ? "/" : "", action);
    return client_request(link->client, path, body);
}

static void give_up(Link *link, Answer answer) {
    if (answer.status)
        bot_report(link->bot, link->id, "leaving it: %s", client_trouble(link->client));
    link->closed = true;
}

Answer link_act(Link *link, const char *action, json_t *body) {
    char *text = body ? json_dumps(body, 0) : NULL;
    Answer answer = request(link, action, text);
    free(text);
    json_decref(body);
    json_t *match = answer.status == 409 ? json_object_get(answer.body, "match") : answer.body;
    if (!adopt(link, match, now_steady_us()) && !json_object_get(answer.body, "legal_moves"))
        give_up(link, answer);
    return answer;
}

void link_refresh(Link *link) {
    link_act(link, "", NULL);
}

bool link_complete_moves(Link *link) {
    size_t ply = (size_t)link->view.ply;
    if (json_array_size(link->moves) >= ply)
        return true;
    Answer answer = request(link, "moves", NULL);
    const json_t *items = json_object_get(answer.body, "items");
    json_array_clear(link->moves);
    for (size_t i = 0; i < ply; i++)
        json_array_append(link->moves, json_object_get(json_array_get(items, i), "move"));
    if (json_array_size(link->moves) < ply)
        give_up(link, answer);
    return !link->closed;
}
