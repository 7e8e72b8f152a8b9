/* Whether a class is played fairly on one core, and what a host adds to a move and to a game. */
#include <jansson.h>
#include <sched.h>
#include <signal.h>

#include "tests/bench/speed/ask.h"
#include "tests/bench/speed/databases.h"
#include "tests/bench/speed/fatal.h"
#include "tests/bench/speed/meter.h"
#include "tests/bench/speed/report.h"

enum {
    CLASS_SIZE = 40,
    GAMES = CLASS_SIZE / 2,
    LARGEST_SOURCE = 1 << 14,
    SHORT_PLIES = 10,
    LONG_PLIES = 200
};

#define SOURCE_OF(name) SOURCE_DIR "/tests/bench/" name "/main.c"

/* One round of a Swiss, in which everybody has handed in the same file. */
typedef struct {
    const char *source, *settings, *jobs;
} Round;

typedef struct {
    double wall_ms, plies; /* of all its games */
    int lost_on_time;
    long slowest_move_ms;
} Played;

static const char *read_source(const char *path) {
    static char source[LARGEST_SOURCE];
    FILE *file = fopen(path, "re");
    if (!file)
        fatal_errno("cannot read %s", path);
    source[fread(source, 1, sizeof source - 1, file)] = '\0';
    fclose(file);
    return source;
}

static Text open_round(Link *link, const Text *teacher, const Round *round) {
    char settings[PEEK_PATH_SIZE];
    snprintf(settings, sizeof settings, "name=Class&format=swiss&rounds=1&hosted=true&%s",
             round->settings);
    Text id = peek_text(ask(link, teacher->text, settings, "/v1/tournaments"), "id");
    const char *source = read_source(round->source);
    for (int i = 0; i < CLASS_SIZE; i++) {
        Text pupil = ask_new_player(link);
        ask(link, pupil.text, "{}", "/v1/tournaments/%s/join", id.text);
        ask(link, pupil.text, source, "/v1/tournaments/%s/programs?filename=bot.c", id.text);
    }
    return id;
}

/* By the server's record, and not by what the host says. */
static void add_game(Link *link, const char *id, Played *played) {
    json_t *match = json_loads(ask(link, NULL, NULL, "/v1/matches/%s", id), 0, NULL);
    const char *reason;
    if (json_unpack(match, "{s{ss}}", "result", "reason", &reason) ||
        !strcmp(reason, "resignation"))
        fatal("the game %s was not played out", id);
    played->lost_on_time += !strcmp(reason, "timeout");
    json_decref(match);
    json_t *moves = json_loads(ask(link, NULL, NULL, "/v1/matches/%s/moves", id), 0, NULL), *move;
    size_t ply;
    json_array_foreach(json_object_get(moves, "items"), ply, move) {
        long think_ms = (long)json_integer_value(json_object_get(move, "think_ms"));
        played->slowest_move_ms =
            think_ms > played->slowest_move_ms ? think_ms : played->slowest_move_ms;
        played->plies++;
    }
    json_decref(moves);
}

static Played play_hosted(const Bench *bench, const Round *round) {
    Path database = databases_scratch(bench, 0);
    Process server = databases_serve(bench, &database);
    Link link;
    link_open(&link, &server.address);
    Text teacher = ask_new_player(&link), id = open_round(&link, &teacher, round), games[GAMES];
    Process host =
        process_start((const char *[]){bench->morpion, "host", "--server", server.address.url,
                                       "--token", teacher.text, "--jobs", round->jobs, NULL});
    process_read_line(&host);
    for (int i = 0; i < CLASS_SIZE; i++)
        if (!strstr(process_read_line(&host), ": ready"))
            fatal("the host says %s", host.line);
    ask(&link, teacher.text, "{}", "/v1/tournaments/%s/start", id.text);
    link_close(&link); /* it would be idle for too long */
    double began_ms = 0;
    for (int i = 0; i < GAMES; i++) {
        if (sscanf(process_read_line(&host), "game %63[^:]", games[i].text) != 1)
            fatal("the host says %s", host.line);
        began_ms = i ? began_ms : meter_now_ms();
    }
    /* An idle host hears of its first game up to 300 ms late, so that counts as an average one. */
    Played played = {(meter_now_ms() - began_ms) * GAMES / (GAMES - 1)};
    kill(host.pid, SIGTERM);
    process_finish_kib(&host);
    link_open(&link, &server.address);
    for (int i = 0; i < GAMES; i++)
        add_game(&link, games[i].text, &played);
    link_close(&link);
    process_stop(&server);
    return played;
}

/* The server, the host and the programs all inherit that core. */
static void play_class_on_one_core(const Bench *bench, const char *jobs) {
    cpu_set_t all, one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    if (sched_getaffinity(0, sizeof all, &all) != 0 || sched_setaffinity(0, sizeof one, &one) != 0)
        fatal_errno("sched_setaffinity");
    Played played =
        play_hosted(bench, &(Round){SOURCE_OF("thinker"),
                                    "game=ultimate&opening_plies=4&clock.per_move_ms=400", jobs});
    sched_setaffinity(0, sizeof all, &all);
    printf("| %s | %d | %.1f | %ld | %d | %s |\n", jobs, GAMES, played.wall_ms / 1000,
           played.slowest_move_ms, played.lost_on_time, played.lost_on_time ? "**missed**" : "met");
}

static Played play_instantly_on_host(const Bench *bench, int max_plies) {
    char settings[PEEK_PATH_SIZE];
    snprintf(settings, sizeof settings, "game=tempest&options.max_plies=%d&clock.per_move_ms=5000",
             max_plies);
    return play_hosted(bench, &(Round){SOURCE_OF("instant"), settings, "1"});
}

static Played play_instantly_in_arena(const Bench *bench, int max_plies) {
    char options[PEEK_TEXT_SIZE], games[PEEK_TEXT_SIZE];
    snprintf(options, sizeof options, "max_plies=%d", max_plies);
    snprintf(games, sizeof games, "%d", GAMES);
    const char *player = "json:" INSTANT_PROGRAM;
    double began_ms = meter_now_ms();
    Process arena = process_start((const char *[]){"sh",
                                                   "-c",
                                                   "exec \"$@\" 2>/dev/null",
                                                   "sh",
                                                   bench->morpion,
                                                   "arena",
                                                   "--json",
                                                   "--game",
                                                   "tempest",
                                                   "--options",
                                                   options,
                                                   "--opening",
                                                   "0",
                                                   "--games",
                                                   games,
                                                   "--jobs",
                                                   "1",
                                                   player,
                                                   player,
                                                   NULL});
    json_t *results = json_loadf(arena.output, 0, NULL);
    Played played = {meter_now_ms() - began_ms};
    json_int_t first, second;
    if (json_unpack(results, "{s[{sI}{sI}]}", "players", "moves", &first, "moves", &second))
        fatal("the arena failed");
    played.plies = (double)(first + second);
    json_decref(results);
    process_stop(&arena);
    return played;
}

typedef struct {
    double move_ms[BENCH_MAX_ROUNDS], game_ms[BENCH_MAX_ROUNDS];
} Costs;

/* The shortest games tell what a game costs, and what longer ones take besides is their moves'. */
static void measure(const Bench *bench, Played (*play)(const Bench *, int), Costs *costs,
                    long round) {
    Played shortest = play(bench, SHORT_PLIES), longer = play(bench, LONG_PLIES);
    costs->game_ms[round] = shortest.wall_ms / GAMES;
    costs->move_ms[round] = (longer.wall_ms - shortest.wall_ms) / (longer.plies - shortest.plies);
}

static void print_cost(const Bench *bench, const char *name, double *arena_ms, double *host_ms,
                       double target_ms) {
    double arena = meter_median(arena_ms, (size_t)bench->rounds),
           host = meter_median(host_ms, (size_t)bench->rounds);
    printf("| %s | %.2f | %.2f | %.2f | %.0f | %s |\n", name, arena, host, host - arena, target_ms,
           host - arena < target_ms ? "met" : "**missed**");
}

void bench_hosting(const Bench *bench) {
    printf("\n%d bots that use 40 ms of 400 a move, on one core. Target: no loss on time.\n",
           CLASS_SIZE);
    report_table("Jobs | Games | Seconds | Slowest move ms | Lost on time | Verdict");
    play_class_on_one_core(bench, "1");
    play_class_on_one_core(bench, "8");
    Costs arena, host;
    for (long round = 0; round < bench->rounds; round++) {
        measure(bench, play_instantly_in_arena, &arena, round);
        measure(bench, play_instantly_on_host, &host, round);
    }
    report_table(
        "Programs that answer at once | Arena ms | Host ms | Added ms | Target ms | Verdict");
    print_cost(bench, "A move", arena.move_ms, host.move_ms, 1);
    print_cost(bench, "A game", arena.game_ms, host.game_ms, 100);
}
