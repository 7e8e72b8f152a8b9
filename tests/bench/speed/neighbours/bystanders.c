#include "tests/bench/speed/neighbours/bystanders.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THOUGHT_MS = 50 };

typedef enum { CREATING, JOINING, THINKING, LOOKING, MOVING, OVER } Stage;

typedef struct {
    const Guest *players; /* x, then o */
    Link actor, waiter;   /* the waiter is the long poll of whoever is not to move */
    Stage stage;
    Text id;
    int ply;
    double since_ms; /* the thought began, or the move was sent */
    Ordeal *ordeal;
    Random random;
} Table;

static const char *token_of(const Table *table, int ply) {
    return table->players[ply % 2].token.text;
}

static bool is_idle(const Link *link) {
    return link->answer.stage == ANSWER_DONE;
}

static void post(Table *table, Stage stage, int ply, const char *action, const char *body) {
    char path[PEEK_PATH_SIZE];
    snprintf(path, sizeof path, "/v1/matches/%s/%s", table->id.text, action);
    table->stage = stage;
    link_send(&table->actor, path, token_of(table, ply), body);
}

static void think(Table *table) {
    table->stage = THINKING;
    table->since_ms = meter_now_ms();
    link_send(&table->waiter, "/v1/me/turn?timeout_s=2", token_of(table, table->ply + 1), NULL);
}

static void move(Table *table, const char *match) {
    char body[PEEK_PATH_SIZE];
    snprintf(body, sizeof body, "move=%s&ply=%d", peek_any_move(match, &table->random).text,
             table->ply);
    table->since_ms = meter_now_ms();
    post(table, MOVING, table->ply, "moves", body);
}

static void hear_answer(Link *link) {
    Table *table = link->owner;
    const char *match = link->answer.body.data;
    if (table->stage == LOOKING || table->stage == MOVING)
        meter_add(&table->ordeal->waits, meter_now_ms() - link->sent_ms);
    if (table->stage == CREATING) {
        table->id = peek_text(match, "id");
        table->ply = 0;
        post(table, JOINING, 1, "join", "{}");
    } else if (table->stage == JOINING) {
        think(table);
    } else if (link->answer.status != 200 || strstr(match, "\"status\":\"finished\"")) {
        table->stage = OVER;
    } else if (table->stage == LOOKING) {
        move(table, match);
    }
}

static void hear_turn(Link *link) {
    Table *table = link->owner;
    if (link->answer.status == 200)
        meter_add(&table->ordeal->waits, meter_now_ms() - table->since_ms);
}

static void go_on(Table *table) {
    bool both_are_idle = is_idle(&table->actor) && is_idle(&table->waiter);
    if (table->stage == THINKING && meter_now_ms() - table->since_ms >= THOUGHT_MS) {
        table->stage = LOOKING;
        link_send(&table->actor, "/v1/me/turn?timeout_s=0", token_of(table, table->ply), NULL);
    } else if (table->stage == MOVING && both_are_idle) {
        table->ply++;
        think(table);
    } else if (table->stage == OVER && both_are_idle) {
        table->stage = CREATING;
        link_send(&table->actor, "/v1/matches", token_of(table, 0),
                  "game=ultimate&side=x&rated=true&clock.per_move_ms=1000");
    }
}

/* By what the server says of them afterwards. A game that is cut short is resigned first. */
static int count_timeouts(Link *link, const Guest *player) {
    const char *list =
        ask(link, NULL, NULL, "/v1/matches?player=%s&status=finished", player->name.text);
    int count = 0;
    while ((list = strstr(list + 1, "\"timeout\"")))
        count++;
    return count;
}

static bool is_calm(const Table *table) {
    return table->stage == THINKING || (table->stage == OVER && is_idle(&table->actor));
}

Ordeal bystanders_play(Scene *scene, const Guest *players, double duration_ms) {
    Ordeal ordeal = {0};
    Table tables[BYSTANDER_GAMES];
    for (Table *table = tables; table < tables + BYSTANDER_GAMES; table++, players += 2) {
        *table = (Table){players, .stage = OVER, .ordeal = &ordeal,
                         .random = {(uint64_t)(table - tables)}};
        scene_open_link(scene, &table->actor);
        scene_open_link(scene, &table->waiter);
        table->actor.owner = table->waiter.owner = table;
        table->actor.on_answer = hear_answer;
        table->waiter.on_answer = hear_turn;
        table->actor.takes_refusals = true;
    }
    double end_ms = meter_now_ms() + duration_ms;
    for (int playing = BYSTANDER_GAMES; playing; links_run_for(0.1)) {
        for (Table *table = tables; table < tables + BYSTANDER_GAMES; table++) {
            if (!table->actor.on_answer)
                continue;
            if (meter_now_ms() < end_ms || !is_calm(table)) {
                go_on(table);
                continue;
            }
            table->actor.on_answer = table->waiter.on_answer = NULL;
            if (table->stage == THINKING)
                post(table, OVER, 0, "resign", "{}");
            playing--;
        }
    }
    for (Table *table = tables; table < tables + BYSTANDER_GAMES; table++) {
        link_await(&table->actor);
        ordeal.lost_count += count_timeouts(&table->actor, table->players);
        link_close(&table->actor);
        link_close(&table->waiter);
    }
    return ordeal;
}
