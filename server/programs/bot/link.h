/* A match's thread and the server: its requests, and the news that the stream's thread passes on.
 */
#ifndef MORPION_SERVER_PROGRAMS_BOT_LINK_H
#define MORPION_SERVER_PROGRAMS_BOT_LINK_H

#include "server/programs/bot/view.h"

/* A match as the stream told of it. It is text, so that no two threads share a tree. */
typedef struct {
    int64_t heard_us;
    char json[];
} News;

typedef struct {
    Bot *bot;
    char id[BOT_ID_SIZE];

    /* The stream's thread sets one of these three, and then makes `wake` readable. */
    News *_Atomic news; /* only the newest, which tells all; whoever takes it frees it */
    atomic_bool missed; /* the stream was down, and does not tell of a match that ended meanwhile */
    atomic_bool stopping;
    int wake;

    /* The rest belongs to the match's thread. */
    Client *client;
    View view;
    int64_t heard_us; /* when that came */
    json_t *moves;    /* the match's, as far as they are known */
    bool is_rewound;  /* a restore of the site has undone some of them; the seat clears it */
    bool closed;      /* the bot is stopping, or the server has refused us this match */
} Link;

/* Sets errno on failure. */
bool link_open(Link *link, Bot *bot, const char *id);
void link_close(Link *link);

/* For the stream's thread. */
void link_tell_match(Link *link, const char *json);
/* `flag` is the link's `missed` or `stopping`. */
void link_raise(Link *link, atomic_bool *flag);

/* Waits for news, and brings `view` up to date. */
void link_await_news(Link *link);
/* These two update `view` too. The action takes over `body`. A refusal that is not of a move, and
 * not because the match has moved on, closes the link. */
void link_refresh(Link *link);
Answer link_act(Link *link, const char *action, json_t *body);
/* Makes `moves` reach the view's ply. False if the link closes. */
bool link_complete_moves(Link *link);

static inline bool link_is_live(const Link *link) {
    return !link->closed && link->view.status != VIEW_OVER;
}

#endif
