/* Neighbours who make, watch, export or change a great many matches. */
#include <stdio.h>
#include <string.h>

#include "tests/bench/fill/facts.h"
#include "tests/bench/speed/neighbours/scene.h"

enum {
    MATCHES_EACH = 200,
    ABANDONED = 11000,
    INVITATIONS = 20000,
    EXPORTERS = 4,
    OPENED_AT_ONCE = 250,
    WATCHED_MOVE_MS = 250,
};

typedef struct {
    const Guest *makers;
    const char *form;
} Making;

static void make(Link *link, long number, const void *context) {
    const Making *making = context;
    link_send(link, "/v1/matches", making->makers[number / MATCHES_EACH].token.text, making->form);
}

static void make_matches(Scene *scene, long count, const char *form) {
    const Guest *makers = scene_new_guests(scene, (int)(count + MATCHES_EACH - 1) / MATCHES_EACH);
    scene_repeat(scene, count, make, &(Making){makers, form});
}

static bool has_answer(const void *link) {
    return ((const Link *)link)->answer.stage == ANSWER_DONE;
}

/* A wait counts while it lasts, since it may outlast the measurement. */
static void await_computer(Scene *scene, Link *link, const Text *token) {
    char path[PEEK_PATH_SIZE];
    double asked_ms = meter_now_ms();
    Text id = ask_new_match(link, token, "game=ultimate&side=o&computer=5");
    snprintf(path, sizeof path, "/v1/matches/%s?after=1&timeout_s=60", id.text);
    for (link_send(link, path, token->text, NULL); !has_answer(link);) {
        links_run_for(5);
        if (meter_now_ms() - asked_ms > scene->computer_ms)
            scene->computer_ms = meter_now_ms() - asked_ms;
    }
}

void neighbour_level_8(Scene *scene) {
    const Guest *other = scene_new_guests(scene, 1);
    Link link;
    scene_await_start(scene);
    make_matches(scene, MATCHES_EACH - 1, "game=ultimate&side=o&computer=8");
    for (scene_open_link(scene, &link);; links_run_for(500))
        await_computer(scene, &link, &other->token);
}

void neighbour_abandoned_games(Scene *scene) {
    make_matches(scene, ABANDONED, "game=ultimate&side=x&computer=1");
    scene_await_start(scene);
    scene_linger();
}

/* Makes a match and has it aborted, unless that is refused. */
static void make_and_abort(Link *link, const Guest *maker, const Guest *aborter, const char *form) {
    const char *match = ask(link, maker->token.text, form, "/v1/matches");
    if (link->answer.status == 201)
        ask(link, aborter->token.text, "{}", "/v1/matches/%s/abort", peek_text(match, "id").text);
}

/* The invitations go to a bystander. Then it makes matches, and invitations that are declined. */
void neighbour_pest(Scene *scene) {
    char form[PEEK_PATH_SIZE];
    snprintf(form, sizeof form, "game=ultimate&opponent=%s", scene->bystander.text);
    make_matches(scene, INVITATIONS, form);
    const Guest *guests = scene_new_guests(scene, 3);
    snprintf(form, sizeof form, "game=ultimate&opponent=%s", guests[2].name.text);
    scene_await_start(scene);
    Link link;
    scene_open_link(scene, &link);
    for (link.takes_refusals = true;;) {
        make_and_abort(&link, &guests[0], &guests[0], "game=ultimate");
        make_and_abort(&link, &guests[1], &guests[2], form);
    }
}

static void export_again(Link *link) {
    link_send(link, link->owner, NULL, NULL);
}

static void discard(Link *link) {
    link->answer.body.size = 0;
}

void neighbour_exports(Scene *scene) {
    static char paths[EXPORTERS][PEEK_TEXT_SIZE] = {
        "/v1/export?player=" FILL_ORDINARY_PLAYER, "/v1/export?player=" FILL_BUSIEST_PLAYER,
        "/v1/export?until=" FILL_YEAR "-01-02", "/v1/export?game=tempest&rated=true"};
    scene_await_start(scene);
    Link *links = scene_open_links(scene, EXPORTERS);
    for (int i = 0; i < EXPORTERS; i++) {
        links[i].owner = paths[i];
        links[i].on_data = discard;
        links[i].on_answer = export_again;
        export_again(&links[i]);
    }
    scene_linger();
}

static bool has_status(const void *link) {
    return ((const Link *)link)->answer.status;
}

/* The server hangs up after a stream. The watcher leaves its own end open, as a browser may. */
static void stop_watching(Link *link) {
    link_ignore(link);
    ((Scene *)link->owner)->open_streams--;
}

static void open_watchers(Scene *scene, const Text *match) {
    char path[PEEK_PATH_SIZE];
    snprintf(path, sizeof path, "/v1/matches/%s/events", match->text);
    for (long opened = 0; opened < scene->watchers; opened += OPENED_AT_ONCE) {
        Link *links = scene_open_links(scene, OPENED_AT_ONCE);
        for (int i = 0; i < OPENED_AT_ONCE; i++) {
            links[i].owner = scene;
            links[i].on_data = discard;
            links[i].on_answer = stop_watching;
            link_send(&links[i], path, NULL, NULL);
            scene->open_streams++;
        }
        links_run_until(has_status, &links[OPENED_AT_ONCE - 1]);
    }
}

void neighbour_watchers(Scene *scene) {
    const Guest *players = scene_new_guests(scene, 2);
    Random random = {0};
    Link link;
    scene_open_link(scene, &link);
    Text id = ask_new_match(&link, &players[0].token, "game=ultimate&side=x");
    Text move = peek_any_move(ask_join(&link, &players[1].token, &id), &random);
    link_close(&link);
    open_watchers(scene, &id);
    scene_await_start(scene);
    scene_open_link(scene, &link);
    for (int ply = 0; *move.text; ply++, links_run_for(WATCHED_MOVE_MS)) {
        char body[PEEK_PATH_SIZE];
        snprintf(body, sizeof body, "move=%s", move.text);
        move = peek_any_move(
            ask(&link, players[ply % 2].token.text, body, "/v1/matches/%s/moves", id.text),
            &random);
    }
    scene_linger();
}

/* One player after another, so that the work lasts however fast the machine is. It begins with the
 * second busiest, since the busiest may have been renamed. */
void neighbour_annulments(Scene *scene) {
    Link link;
    scene_open_link(scene, &link);
    scene_await_start(scene);
    for (int number = 1; number < FILL_FEWEST_PLAYERS;) {
        const char *answer = ask(&link, SCENE_ADMIN_TOKEN, "note=Had+help",
                                 "/v1/players/" FILL_PLAYER "%d/annul", number);
        if (strstr(answer, "\"finished\":true"))
            number++;
        links_run_for(500); /* within the rate of requests */
    }
    scene_linger();
}

/* It begins with the last of the busy ones. Every 20 seconds, SQLite's log is emptied too. */
void neighbour_removals(Scene *scene) {
    Link link;
    scene_open_link(scene, &link);
    link.takes_refusals = true; /* an earlier run may have removed them */
    scene_await_start(scene);
    for (int number = FILL_BUSY_PLAYERS - 1; number < FILL_FEWEST_PLAYERS / 2; number++) {
        char path[PEEK_PATH_SIZE];
        snprintf(path, sizeof path, "/v1/players/" FILL_PLAYER "%d", number);
        link_send_as(&link, "DELETE", path, SCENE_ADMIN_TOKEN, "");
        link_await(&link);
        links_run_for(1000); /* within the rate of requests */
    }
    scene_linger();
}

/* Each rename gives every match of theirs a new `change`. */
void neighbour_renames(Scene *scene) {
    Link link;
    scene_open_link(scene, &link);
    Text token = peek_text(
        ask(&link, SCENE_ADMIN_TOKEN, "{}", "/v1/players/" FILL_BUSIEST_PLAYER "/tokens"), "token");
    scene_await_start(scene);
    for (int count = 0;; count++) {
        char form[PEEK_TEXT_SIZE];
        snprintf(form, sizeof form, "name=renamed-%d", count);
        link_send_as(&link, "PATCH", "/v1/me", token.text, form);
        link_await(&link);
        link.takes_refusals = true; /* the first must be accepted */
        links_run_for(100);
    }
}
