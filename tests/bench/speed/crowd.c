#include "tests/bench/speed/crowd.h"

#include <stdio.h>

#include "common/memory.h"
#include "rules/game.h"
#include "tests/bench/speed/fatal.h"
#include "tests/bench/speed/peek.h"

enum { OPENING_PLIES = 4 }; /* no game can end so soon */

typedef struct Table {
    Crowd *crowd;
    Random random;
    Link *links; /* one for each server */
    Link streams[2];
    Text tokens[2], match, move;
    long ply;               /* once the move in flight is made */
    double moved_ms;        /* when it was sent */
    bool answered, noticed; /* that move: to its maker, and by the opponent */
    bool ready;
} Table;

static Link *any_link(Table *table) {
    return &table->links[random_below(&table->random, (uint32_t)table->crowd->plan.server_count)];
}

static void request(Table *table, Side side, const char *path, const char *body, LinkHandler then) {
    if (table->crowd->stopping) {
        table->crowd->stopped++;
        return;
    }
    Link *link = any_link(table);
    link->on_answer = then;
    link_send(link, path, side == SIDE_NONE ? NULL : table->tokens[side].text, body);
}

static void request_of_match(Table *table, Side side, const char *action, const char *body,
                             LinkHandler then) {
    char path[PEEK_PATH_SIZE];
    stpcpy(stpcpy(stpcpy(path, "/v1/matches/"), table->match.text), action);
    request(table, side, path, body, then);
}

static void count(Table *table, double since_ms) {
    if (table->crowd->meter)
        meter_add(table->crowd->meter, meter_now_ms() - since_ms);
}

static void note_ready(Table *table) {
    table->crowd->ready += !table->ready;
    table->ready = true;
}

static void read_again(Link *link) {
    Table *table = link->owner;
    count(table, link->sent_ms);
    note_ready(table);
    request_of_match(table, SIDE_X, "", NULL, read_again);
}

static void create_match(Table *table);
static void on_moved(Link *link);

static void go_on(Table *table) {
    bool reads = table->crowd->plan.load == LOAD_READS;
    if (!reads)
        note_ready(table);
    if (reads && table->ply == OPENING_PLIES) {
        request_of_match(table, SIDE_X, "", NULL, read_again);
    } else if (!*table->move.text) {
        create_match(table);
    } else {
        char body[2 * PEEK_TEXT_SIZE];
        snprintf(body, sizeof body, "{\"move\":\"%s\",\"ply\":%ld}", table->move.text, table->ply);
        table->answered = table->noticed = false;
        table->moved_ms = meter_now_ms();
        request_of_match(table, (Side)(table->ply++ % 2), "/moves", body, on_moved);
    }
}

static void note_noticed(Table *table) {
    table->noticed = true;
    count(table, table->moved_ms);
}

static void choose_move(Table *table, const char *match) {
    if (peek_number(match, "ply") != table->ply)
        fatal("match %s is not at ply %ld: %.400s", table->match.text, table->ply, match);
    table->move = peek_any_move(match, &table->random);
}

static void on_moved(Link *link) {
    Table *table = link->owner;
    choose_move(table, link->answer.body.data);
    table->answered = true;
    if (table->crowd->plan.load != LOAD_PUSHES)
        note_noticed(table);
    if (table->noticed)
        go_on(table);
}

static void read_event(Table *table, Side side, const char *event) {
    bool awaited = table->ply > 0 && !table->noticed && side == table->ply % 2;
    if (!awaited || !strstr(event, table->match.text) || peek_number(event, "ply") != table->ply)
        return;
    note_noticed(table);
    if (table->answered)
        go_on(table);
}

static void on_events(Link *link) {
    Table *table = link->owner;
    Buffer *body = &link->answer.body;
    char *event = body->data;
    for (char *end; (end = strstr(event, "\n\n")); event = end + 2) {
        *end = '\0';
        read_event(table, (Side)(link - table->streams), event);
    }
    body->size -= (size_t)(event - body->data);
    memmove(body->data, event, body->size + 1);
}

static void on_joined(Link *link) {
    choose_move(link->owner, link->answer.body.data);
    go_on(link->owner);
}

static void on_created(Link *link) {
    Table *table = link->owner;
    table->match = peek_text(link->answer.body.data, "id");
    request_of_match(table, SIDE_O, "/join", "{}", on_joined);
}

static void create_match(Table *table) {
    char body[2 * PEEK_TEXT_SIZE];
    snprintf(body, sizeof body, "{\"game\":\"%s\",\"side\":\"x\"}", table->crowd->plan.game);
    table->ply = 0;
    request(table, SIDE_X, "/v1/matches", body, on_created);
}

static void follow_events(Table *table, Side side) {
    Link *stream = &table->streams[side];
    link_open(stream, any_link(table)->address);
    stream->owner = table;
    stream->on_data = on_events;
    link_send(stream, "/v1/me/events", table->tokens[side].text, NULL);
}

static void on_signed_up(Link *link) {
    Table *table = link->owner;
    Side side = *table->tokens[SIDE_X].text ? SIDE_O : SIDE_X;
    table->tokens[side] = peek_text(link->answer.body.data, "token");
    if (table->crowd->plan.load == LOAD_PUSHES)
        follow_events(table, side);
    if (side == SIDE_X)
        request(table, SIDE_NONE, "/v1/players", "{}", on_signed_up);
    else
        create_match(table);
}

static void open_table(Crowd *crowd, int number) {
    const CrowdPlan *plan = &crowd->plan;
    Table *table = &crowd->tables[number];
    *table = (Table){crowd, {(uint64_t)number}, memory_new(plan->server_count * sizeof(Link))};
    for (int i = 0; i < plan->server_count; i++) {
        link_open(&table->links[i], &plan->servers[i]);
        table->links[i].owner = table;
    }
    if (plan->load != LOAD_BARE) {
        request(table, SIDE_NONE, "/v1/players", "{}", on_signed_up);
        return;
    }
    /* As long as real ones. */
    snprintf(table->match.text, PEEK_TEXT_SIZE, "%012d", number);
    snprintf(table->tokens[SIDE_X].text, PEEK_TEXT_SIZE, "%047d", number);
    request_of_match(table, SIDE_X, "", NULL, read_again);
}

static void close_table(Table *table) {
    const CrowdPlan *plan = &table->crowd->plan;
    for (int i = 0; i < plan->server_count; i++)
        link_close(&table->links[i]);
    for (Side side = SIDE_X; plan->load == LOAD_PUSHES && side <= SIDE_O; side++)
        link_close(&table->streams[side]);
    free(table->links);
}

static bool all_are_ready(const void *context) {
    const Crowd *crowd = context;
    return crowd->ready == crowd->plan.tables;
}

static bool all_have_stopped(const void *context) {
    const Crowd *crowd = context;
    return crowd->stopped == crowd->plan.tables;
}

Crowd *crowd_start(const CrowdPlan *plan) {
    Crowd *crowd = memory_new(sizeof *crowd);
    *crowd = (Crowd){*plan, .tables = memory_new(plan->tables * sizeof(Table))};
    for (int i = 0; i < plan->tables; i++)
        open_table(crowd, i);
    links_run_until(all_are_ready, crowd);
    return crowd;
}

void crowd_stop(Crowd *crowd) {
    crowd->stopping = true;
    links_run_until(all_have_stopped, crowd);
    for (int i = 0; i < crowd->plan.tables; i++)
        close_table(&crowd->tables[i]);
    free(crowd->tables);
    free(crowd);
}
