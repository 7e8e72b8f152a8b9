/* A match's thread and the server: its requests, and the news that the main thread passes on. */
#ifndef MORPION_SERVER_BOT_LINK_H
#define MORPION_SERVER_BOT_LINK_H

#include <pthread.h>

#include "server/bot/client.h"
#include "server/bot/view.h"

typedef struct {
    View newest;
    bool missed; /* the stream was down, and does not tell of a match that ended meanwhile */
    bool stopping;
} News;

typedef struct {
    Bot *bot;
    char id[BOT_ID_SIZE];
    int wake; /* readable while there is news */
    pthread_mutex_t lock;
    News news;
    /* The rest belongs to the match's thread. */
    Client *client;
    View view;
    bool closed; /* the bot is stopping, or the server has refused us this match */
} Link;

/* Sets errno on failure. */
bool link_open(Link *link, Bot *bot, const char *id);
void link_close(Link *link);

/* For the main thread. */
void link_tell_view(Link *link, const View *view);
void link_tell_missed(Link *link);
void link_tell_stopping(Link *link);

/* Waits for news, and brings `view` up to date. */
void link_await_news(Link *link);
/* These two update `view`. An action is false if the match had moved on, or the link closes. */
void link_refresh(Link *link);
bool link_act(Link *link, const char *action, const char *body);
/* Returns the number of moves, which is at least the view's ply unless the link closes. */
int link_read_history(Link *link, Square history[PROGRAM_MAX_MOVES]);

static inline bool link_is_live(const Link *link) {
    return !link->closed && link->view.status != VIEW_OVER;
}

#endif
