/* A class that hands in the largest programs there can be. */
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"
#include "tests/bench/speed/neighbours/scene.h"

enum { PUPILS = 40, VERSIONS = 3, FILE_SIZE = 4 * 1024 * 1024 };

static void await_all(const Link *links) {
    for (int i = 0; i < PUPILS; i++)
        link_await(&links[i]);
}

/* All hand in together, a few times over. Then they download together, without end. */
void neighbour_programs(Scene *scene) {
    Event event;
    scene_open_event(scene, &event, PUPILS, "format=knockout&hosted=true");
    char *file = memory_new(FILE_SIZE + 1), path[PEEK_PATH_SIZE];
    unsigned seed = 1;
    for (int i = 0; i < FILE_SIZE; i++)
        file[i] = (char)(1 + rand_r(&seed) % 255);
    snprintf(path, sizeof path, "/v1/tournaments/%s/programs?filename=bot.zip", event.id.text);
    scene_await_start(scene);
    Link *links = scene_open_links(scene, PUPILS);
    for (int version = 0; version < VERSIONS; version++) {
        for (int i = 0; i < PUPILS; i++) {
            file[0] = (char)(1 + version * PUPILS + i); /* so that each is stored */
            link_send(&links[i], path, event.entrants[i].token.text, file);
        }
        await_all(links);
    }
    free(file);
    Text id = peek_text(links->answer.body.data, "id");
    snprintf(path, sizeof path, "/v1/programs/%s/file", id.text);
    for (;;) {
        for (int i = 0; i < PUPILS; i++)
            link_send(&links[i], path, event.organiser->token.text, NULL);
        await_all(links);
    }
}
