/* Neighbours who hold large tournaments, or follow them. */
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "common/memory.h"
#include "tests/bench/speed/fatal.h"
#include "tests/bench/speed/ladder_player.h"
#include "tests/bench/speed/neighbours/scene.h"

enum {
    LEAGUE = 128,
    SWISS = 1024,
    TAB_PERIOD_MS = 5000,
    NON_READERS = 850,
    COMPUTER_SWISSES = 30,
    GUESTS = 2048,
};

void neighbour_withdrawals(Scene *scene) {
    Event event;
    scene_open_event(scene, &event, LEAGUE, "format=round_robin&games_per_pairing=100");
    scene_await_start(scene);
    scene_run_event(&event, "start", "{}");
    Link *links = scene_open_links(scene, LEAGUE - 1);
    char path[PEEK_PATH_SIZE];
    snprintf(path, sizeof path, "/v1/tournaments/%s/withdraw", event.id.text);
    for (int i = 0; i < LEAGUE - 1; i++)
        link_send(&links[i], path, event.entrants[i].token.text, "{}");
    scene_linger();
}

typedef struct {
    const Event *event;
    json_t *pairings;
    const char *side, *move; /* of the next move in each game */
} Round;

static const char *match_on(const Round *round, long board) {
    json_t *matches = json_object_get(json_array_get(round->pairings, (size_t)board), "matches");
    const char *id = json_string_value(json_array_get(matches, 0));
    if (!id)
        fatal("a pairing has no match");
    return id;
}

static void play(Link *link, long board, const void *context) {
    const Round *round = context;
    json_t *name = json_object_get(json_array_get(round->pairings, (size_t)board), round->side);
    const Guest *mover = round->event->entrants;
    while (strcmp(mover->name.text, json_string_value(name)) != 0)
        mover++;
    char path[PEEK_PATH_SIZE];
    snprintf(path, sizeof path, "/v1/matches/%s/moves", match_on(round, board));
    link_send(link, path, mover->token.text, round->move);
}

static void adjudicate(Link *link, long board, const void *context) {
    const Round *round = context;
    const char *id = match_on(round, board);
    char path[PEEK_PATH_SIZE];
    snprintf(path, sizeof path, "/v1/matches/%s/adjudicate", id);
    link_send(link, path, round->event->organiser->token.text, id[1] % 2 ? "winner=x" : "winner=o");
}

static void end_round(Scene *scene, const Event *event, Link *link, int number) {
    json_t *rounds =
        json_loads(ask(link, NULL, NULL, "/v1/tournaments/%s/rounds", event->id.text), 0, NULL);
    json_t *round = json_array_get(json_object_get(rounds, "items"), (size_t)number - 1);
    json_t *pairings = json_object_get(round, "pairings");
    /* Both sides move first, since an organiser may have only so many unplayed games. */
    scene_repeat(scene, SWISS / 2, play, &(Round){event, pairings, "x", "move=e5"});
    scene_repeat(scene, SWISS / 2, play, &(Round){event, pairings, "o", "move=d4"});
    scene_repeat(scene, SWISS / 2, adjudicate, &(Round){event, pairings});
    json_decref(rounds);
    while (peek_number(ask(link, NULL, NULL, "/v1/tournaments/%s", event->id.text), "round") ==
           number)
        links_run_for(20);
}

static void play_swiss_to(Scene *scene, Event *event, int round) {
    Link link;
    scene_open_event(scene, event, SWISS, "format=swiss&rounds=40");
    scene_run_event(event, "start", "{}");
    scene_open_link(scene, &link);
    for (int number = 1; number < round; number++)
        end_round(scene, event, &link, number);
    link_close(&link);
}

static void discard(Link *link) {
    link->answer.body.size = 0;
}

static void ask_for(Link *link, const Event *event, const char *part) {
    char path[PEEK_PATH_SIZE];
    snprintf(path, sizeof path, "/v1/tournaments/%s/%s", event->id.text, part);
    link->on_data = discard;
    link_send(link, path, NULL, NULL);
}

static void ask_for_rounds(Link *link) {
    link->on_answer = NULL;
    ask_for(link, link->owner, "rounds");
}

/* The worst of tabs: they ask all at once, and send no ETag. A result comes between, so that the
 * answers must be made anew. */
void neighbour_tabs(Scene *scene) {
    Event event;
    play_swiss_to(scene, &event, 11);
    scene_await_start(scene);
    Link *tabs = scene_open_links(scene, SWISS);
    for (int period = 0;; period++) {
        char body[PEEK_PATH_SIZE];
        snprintf(body, sizeof body, "player=%s", event.entrants[period].name.text);
        scene_run_event(&event, "withdraw", body);
        for (Link *tab = tabs; tab < tabs + SWISS; tab++) {
            if (tab->answer.stage != ANSWER_DONE)
                continue;
            tab->owner = &event;
            tab->on_answer = ask_for_rounds;
            ask_for(tab, &event, "standings");
        }
        links_run_for(TAB_PERIOD_MS);
    }
}

void neighbour_non_readers(Scene *scene) {
    Event event;
    play_swiss_to(scene, &event, 30);
    scene_await_start(scene);
    Link *links = scene_open_links(scene, NON_READERS);
    for (int i = 0; i < NON_READERS; i++) {
        link_ignore(&links[i]);
        ask_for(&links[i], &event, "standings");
    }
    scene_linger();
}

void neighbour_computer_swisses(Scene *scene) {
    Event event = {.organiser = scene_new_guests(scene, 1)};
    Text ids[COMPUTER_SWISSES];
    for (int i = 0; i < COMPUTER_SWISSES; i++) {
        scene_open_link(scene, &event.link);
        ids[i] = event.id = peek_text(ask(&event.link, event.organiser->token.text,
                                          "name=Machines&game=ultimate&format=swiss&rounds=100&"
                                          "games_per_pairing=100&clock.per_move_ms=1000",
                                          "/v1/tournaments"),
                                      "id");
        link_close(&event.link);
        for (char level[] = "computer=1"; level[9] <= '8'; level[9]++)
            scene_run_event(&event, "join", level);
    }
    scene_await_start(scene);
    for (int i = 0; i < COMPUTER_SWISSES; i++) {
        event.id = ids[i];
        scene_run_event(&event, "start", "{}");
    }
    scene_linger();
}

/* Two lists in turn, as fast as they are answered. */
void neighbour_guest_lists(Scene *scene) {
    Event event;
    scene_open_event(scene, &event, 0, "format=knockout");
    const Guest *guests = scene_new_guests(scene, GUESTS);
    Buffer lists[2] = {0};
    for (int i = 0; i < 2 * GUESTS; i++)
        buffer_format(&lists[i % 2], "%s%s", i < 2 ? "invited=" : ",",
                      guests[i % 2 ? i / 2 : GUESTS - 1 - i / 2].name.text);
    char path[PEEK_PATH_SIZE];
    snprintf(path, sizeof path, "/v1/tournaments/%s", event.id.text);
    scene_await_start(scene);
    scene_open_link(scene, &event.link);
    event.link.takes_refusals = true;
    for (int turn = 0;; turn = !turn) {
        link_send_as(&event.link, "PATCH", path, event.organiser->token.text, lists[turn].data);
        link_await(&event.link);
    }
}

void neighbour_ladder(Scene *scene) {
    enum { COUNT = 1024 };
    static LadderPlayer players[COUNT];
    Event event;
    scene_open_event(scene, &event, COUNT, ladder_settings());
    Link *links = scene_open_links(scene, COUNT);
    scene_await_start(scene);
    for (int i = 0; i < COUNT; i++) {
        players[i] = (LadderPlayer){&links[i], event.entrants[i].token};
        ladder_player_start(&players[i]);
    }
    scene_run_event(&event, "start", "{}");
    scene_linger();
}
