#include "tests/bench/speed/neighbours/scene.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"

enum { LINKS_PER_SOURCE = 250, GUESTS_PER_SOURCE = 200, AT_ONCE = 32 };

void scene_await_start(Scene *scene) {
    scene->ready_count++;
    while (!scene->has_begun)
        links_run_for(10);
}

void scene_linger(void) {
    for (;;)
        links_run_for(1000);
}

void scene_open_link(Scene *scene, Link *link) {
    link_open_from(link, &scene->address, ++scene->sources);
}

Link *scene_open_links(Scene *scene, long count) {
    Link *links = memory_new((size_t)count * sizeof *links);
    unsigned source = 0;
    for (long i = 0; i < count; i++) {
        source = i % LINKS_PER_SOURCE ? source : ++scene->sources;
        link_open_from(&links[i], &scene->address, source);
    }
    return links;
}

Guest *scene_new_guests(Scene *scene, int count) {
    Guest *guests = memory_new((size_t)count * sizeof *guests);
    for (int first = 0; first < count; first += GUESTS_PER_SOURCE) {
        Link link;
        scene_open_link(scene, &link);
        for (int i = first; i < count && i < first + GUESTS_PER_SOURCE; i++) {
            const char *player = ask(&link, NULL, "{}", "/v1/players");
            guests[i] = (Guest){peek_text(player, "name"), peek_text(player, "token")};
        }
        link_close(&link);
    }
    return guests;
}

void scene_repeat(Scene *scene, long count,
                  void (*send)(Link *link, long number, const void *context), const void *context) {
    Link *links = scene_open_links(scene, AT_ONCE);
    for (long number = 0; number < count; number++) {
        link_await(&links[number % AT_ONCE]);
        send(&links[number % AT_ONCE], number, context);
    }
    for (int i = 0; i < AT_ONCE; i++) {
        link_await(&links[i]);
        link_close(&links[i]);
    }
    free(links);
}

static void join(Link *link, long number, const void *context) {
    const Event *event = context;
    char path[PEEK_PATH_SIZE];
    snprintf(path, sizeof path, "/v1/tournaments/%s/join", event->id.text);
    link_send(link, path, event->entrants[number].token.text, "{}");
}

void scene_open_event(Scene *scene, Event *event, int entrant_count, const char *settings) {
    char form[PEEK_PATH_SIZE];
    snprintf(form, sizeof form,
             "name=Open&game=ultimate&clock.per_move_ms=3600000&first_move_ms=3600000&%s",
             settings);
    event->organiser = scene_new_guests(scene, 1 + entrant_count);
    event->entrants = event->organiser + 1;
    scene_open_link(scene, &event->link);
    event->id =
        peek_text(ask(&event->link, event->organiser->token.text, form, "/v1/tournaments"), "id");
    scene_repeat(scene, entrant_count, join, event);
    link_close(&event->link);
}

/* On a new link, since the server closes one that has been idle for a minute. */
void scene_run_event(Event *event, const char *action, const char *body) {
    link_open(&event->link, event->link.address);
    ask(&event->link, event->organiser->token.text, body, "/v1/tournaments/%s/%s", event->id.text,
        action);
    link_close(&event->link);
}
