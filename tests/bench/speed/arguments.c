#include <getopt.h>
#include <stdio.h>

#include "common/number.h"
#include "tests/bench/speed/bench.h"
#include "tests/bench/speed/fatal.h"

static const char USAGE[] =
    "Usage: speed [OPTION]... [PART]...  start servers on loopback, and measure them\n"
    "       speed [OPTION]... URL...     play against running servers that share a database\n"
    "\n"
    "Parts, all but the last by default:\n"
    "  moves reads push watchers scale connections flags swiss export lists neighbours arena\n"
    "  ladder lab rosters boards organisers page pull hosting verify\n"
    "\n"
    "  --seconds N      the length of one measurement (2), or of the play against URLs (10)\n"
    "  --rounds N       measurements of which a figure is the median (3)\n"
    "  --connections N  requests in flight (64)\n"
    "  --game ID        the game to play (ultimate)\n"
    "  --watchers N     idle event streams (10000)\n"
    "  --matches N      in the large database (1000000); the small one has a tenth\n"
    "  --data FOLDER    where databases are made and kept (bench-data in TMPDIR)\n"
    "  --morpion PATH   the binary to measure (the one beside this program)\n"
    "  --baseline PATH  another binary, whose moves, reads and page are measured in turn\n"
    "  --postgresql URL a database in which to make schemas (./run starts one)\n"
    "  --case N         only that row of the neighbours' table, from 1 to 16\n"
    "  --push           with URLs: each player also follows an event stream\n"
    "  --pid PID        with URLs: add this process's CPU and memory; it may be repeated\n";

/* In the order of Part's bits. */
static const char *const PART_NAMES[] = {
    "moves",      "reads", "push",       "watchers", "scale",  "connections", "flags",   "swiss",
    "export",     "lists", "neighbours", "arena",    "ladder", "lab",         "rosters", "boards",
    "organisers", "page",  "pull",       "hosting",  "verify", NULL};

static const struct option OPTIONS[] = {
    {"seconds", required_argument, NULL, 's'},
    {"rounds", required_argument, NULL, 'r'},
    {"connections", required_argument, NULL, 'c'},
    {"game", required_argument, NULL, 'g'},
    {"watchers", required_argument, NULL, 'w'},
    {"matches", required_argument, NULL, 'm'},
    {"data", required_argument, NULL, 'd'},
    {"morpion", required_argument, NULL, 'b'},
    {"baseline", required_argument, NULL, 'l'},
    {"postgresql", required_argument, NULL, 'q'},
    {"case", required_argument, NULL, 'n'},
    {"push", no_argument, NULL, 'u'},
    {"pid", required_argument, NULL, 'p'},
    {"help", no_argument, NULL, 'h'},
    {0},
};

static long number(long min, long max) {
    long value;
    if (!number_read(optarg, min, max, &value))
        fatal("%s is not a number from %ld to %ld", optarg, min, max);
    return value;
}

static int next_place(int *count) {
    if (*count == BENCH_MAX_SERVERS)
        fatal("at most %d URLs, and as many processes", BENCH_MAX_SERVERS);
    return (*count)++;
}

static void read_option(Bench *bench, int letter) {
    if (letter == 's')
        bench->seconds = number(1, 7L * 24 * 3600);
    else if (letter == 'r')
        bench->rounds = number(1, BENCH_MAX_ROUNDS);
    else if (letter == 'c')
        bench->connections = number(1, 4096);
    else if (letter == 'g')
        bench->game = optarg;
    else if (letter == 'w')
        bench->watchers = number(1, 25000);
    else if (letter == 'm')
        bench->matches = number(10000, NUMBER_MAX);
    else if (letter == 'd')
        bench->data = optarg;
    else if (letter == 'b')
        bench->morpion = optarg;
    else if (letter == 'l')
        bench->baseline = optarg;
    else if (letter == 'q')
        bench->postgresql = optarg;
    else if (letter == 'n')
        bench->only_case = number(1, 16);
    else if (letter == 'u')
        bench->pushes = true;
    else if (letter == 'p')
        bench->pids[next_place(&bench->pid_count)] = (pid_t)number(1, NUMBER_MAX);
    else {
        fputs(USAGE, letter == 'h' ? stdout : stderr);
        exit(letter == 'h' ? EXIT_SUCCESS : 2);
    }
}

static unsigned find_part(const char *name) {
    for (unsigned i = 0; PART_NAMES[i]; i++)
        if (strcmp(name, PART_NAMES[i]) == 0)
            return 1U << i;
    fatal("there is no part called %s; see --help", name);
}

static const char *default_data(void) {
    static char path[1024];
    const char *temporary = getenv("TMPDIR");
    snprintf(path, sizeof path, "%s/bench-data", temporary ? temporary : P_tmpdir);
    return path;
}

Bench bench_read_arguments(int count, char **arguments) {
    Bench bench = {.rounds = 3,
                   .connections = 64,
                   .watchers = 10000,
                   .matches = 1000000,
                   .game = "ultimate",
                   .data = default_data(),
                   .morpion = MORPION_PROGRAM,
                   .postgresql = getenv("TEST_POSTGRESQL_URL")};
    for (int letter; (letter = getopt_long(count, arguments, "h", OPTIONS, NULL)) != -1;)
        read_option(&bench, letter);
    for (int i = optind; i < count; i++) {
        if (strstr(arguments[i], "://"))
            bench.servers[next_place(&bench.server_count)] = address_parse(arguments[i]);
        else
            bench.parts |= find_part(arguments[i]);
    }
    if (bench.server_count ? bench.parts : bench.pushes || bench.pid_count)
        fatal("URLs go with --push and --pid, and parts go without; see --help");
    if (!bench.parts)
        bench.parts = PART_VERIFY - 1;
    if (!bench.seconds)
        bench.seconds = bench.server_count ? 10 : 2;
    return bench;
}
