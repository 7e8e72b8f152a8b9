/* The match runner's command line. */
#include <getopt.h>
#include <stdio.h>

#include "rules/options.h"
#include "server/tools/arena/contest.h"
#include "server/tools/arena/number.h"

enum { EXIT_USAGE = 2 };

static const char HELP[] =
    "Usage: arena [OPTION]... PLAYER PLAYER\n"
    "Plays games between two players, and reports the first one's score with its 95% margin.\n"
    "\n"
    "Players:\n"
    "  level:N          the computer at level N, from 1 to 8\n"
    "  search:MS        the full search, for MS milliseconds a move\n"
    "  nodes:N          the full search, for N nodes a move\n"
    "  random           any legal move\n"
    "  baseline:MS      tempest only: plain alpha-beta on the score\n"
    "  program:COMMAND  ultimate only: a shell command that speaks CodinGame's protocol,\n"
    "                   started for each game; it forfeits a game in which it fails\n"
    "\n"
    "Options:\n"
    "  --game NAME      ultimate (the default) or tempest\n"
    "  --options TEXT   the game's options, as tiebreak=most_boards or\n"
    "                   'tiles=veil,fate,... max_plies=200'\n"
    "  --games N        an even number: each opening is played from both sides (default 100)\n"
    "  --opening PLIES  random plies at the start, from 0 to 8 (default 4); a program is\n"
    "                   offered only the opening's move\n"
    "  --seed N         decides openings, tiles and the players' chance (default 1)\n"
    "  --cpu-time       time all but programs by processor time, which suits a busy machine\n"
    "  --help           show this\n";

static const struct option OPTIONS[] = {
    {"game", required_argument, NULL, 'g'},  {"options", required_argument, NULL, 'o'},
    {"games", required_argument, NULL, 'n'}, {"opening", required_argument, NULL, 'p'},
    {"seed", required_argument, NULL, 's'},  {"cpu-time", no_argument, NULL, 'c'},
    {"help", no_argument, NULL, 'h'},        {0},
};

typedef struct {
    const char *game_options;
    clockid_t clock;
} Settings;

static _Noreturn void refuse(const char *subject, const char *fault) {
    fprintf(stderr, "arena: %s %s; see --help\n", subject, fault);
    exit(EXIT_USAGE);
}

static void read_option(int option, Contest *contest, Settings *settings) {
    switch (option) {
    case 'g':
        contest->game = game_find(optarg);
        if (!contest->game)
            refuse(optarg, "is not a game");
        break;
    case 'o':
        settings->game_options = optarg;
        break;
    case 'n':
        if (!number_read(optarg, 2, NUMBER_MAX, &contest->games) || contest->games % 2)
            refuse("--games", "takes an even number from 2 up");
        break;
    case 'p':
        if (!number_read(optarg, 0, CONTEST_MAX_OPENING, &contest->opening_plies))
            refuse("--opening", "takes a number from 0 to 8");
        break;
    case 's':
        if (!number_read(optarg, 0, NUMBER_MAX, &contest->seed))
            refuse("--seed", "takes a number from 0 to 2000000000");
        break;
    case 'c':
        settings->clock = CLOCK_THREAD_CPUTIME_ID;
        break;
    case 'h':
        fputs(HELP, stdout);
        exit(EXIT_SUCCESS);
    default:
        exit(EXIT_USAGE); /* getopt_long has said why */
    }
}

static void read_arguments(int argc, char **argv, Contest *contest) {
    Settings settings = {"", CLOCK_MONOTONIC};
    for (int option; (option = getopt_long(argc, argv, "", OPTIONS, NULL)) != -1;)
        read_option(option, contest, &settings);
    if (!options_parse(contest->game, settings.game_options, &contest->options))
        refuse(settings.game_options, "are not options of this game, in its order");
    if (argc - optind != 2)
        refuse("a contest", "takes two players");
    for (int i = 0; i < 2; i++) {
        char *name = argv[optind + i];
        const char *fault = player_open(&contest->players[i], name, contest->game, settings.clock);
        if (fault)
            refuse(name, fault);
    }
}

int main(int argc, char **argv) {
    Contest contest = {.game = game_find("ultimate"), .games = 100, .opening_plies = 4, .seed = 1};
    read_arguments(argc, argv, &contest);
    bool is_complete = contest_run(&contest);
    if (is_complete)
        tally_report(&contest.tally, contest.players);
    player_close(&contest.players[0]);
    player_close(&contest.players[1]);
    return is_complete ? EXIT_SUCCESS : EXIT_FAILURE;
}
