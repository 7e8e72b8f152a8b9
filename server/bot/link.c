#include "server/bot/link.h"

#include <sys/eventfd.h>
#include <unistd.h>

#include "server/base/log.h"

enum { PATH_SIZE = 2 * BOT_ID_SIZE };

bool link_open(Link *link, Bot *bot, const char *id) {
    *link = (Link){bot, .wake = eventfd(0, EFD_CLOEXEC)};
    if (link->wake < 0)
        return false;
    snprintf(link->id, sizeof link->id, "%s", id);
    pthread_mutex_init(&link->lock, NULL);
    link->client = client_new(bot);
    return true;
}

void link_close(Link *link) {
    client_free(link->client);
    pthread_mutex_destroy(&link->lock);
    close(link->wake);
}

void link_tell_view(Link *link, const View *view) {
    pthread_mutex_lock(&link->lock);
    link->news.newest = *view;
    pthread_mutex_unlock(&link->lock);
    eventfd_write(link->wake, 1);
}

static void raise_flag(Link *link, bool *flag) {
    pthread_mutex_lock(&link->lock);
    *flag = true;
    pthread_mutex_unlock(&link->lock);
    eventfd_write(link->wake, 1);
}

void link_tell_missed(Link *link) {
    raise_flag(link, &link->news.missed);
}

void link_tell_stopping(Link *link) {
    raise_flag(link, &link->news.stopping);
}

void link_await_news(Link *link) {
    eventfd_t count;
    eventfd_read(link->wake, &count);
    pthread_mutex_lock(&link->lock);
    News news = link->news;
    link->news = (News){0};
    pthread_mutex_unlock(&link->lock);
    /* The answer to our own move may have overtaken the stream. */
    if (news.newest.version > link->view.version)
        link->view = news.newest;
    link->closed |= news.stopping;
    if (news.missed && link_is_live(link))
        link_refresh(link);
}

static Answer request(Link *link, const char *action, const char *body) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "/v1/matches/%s%s%s", link->id, *action ? "/" : "", action);
    return client_request(link->client, path, body);
}

static void give_up(Link *link, Answer answer) {
    if (answer.status)
        log_line("match %s: leaving it: %s", link->id, client_trouble(link->client));
    link->closed = true;
}

bool link_act(Link *link, const char *action, const char *body) {
    Answer answer = request(link, action, body);
    const json_t *match =
        answer.status == 409 ? json_object_get(answer.body, "match") : answer.body;
    if (!view_read(&link->view, match, link->bot->player_id))
        give_up(link, answer);
    return !link->closed && answer.status == 200;
}

void link_refresh(Link *link) {
    link_act(link, "", NULL);
}

int link_read_history(Link *link, Square history[PROGRAM_MAX_MOVES]) {
    Answer answer = request(link, "moves", NULL);
    int count = view_read_history(history, answer.body);
    if (count < link->view.ply)
        give_up(link, answer);
    return count;
}
