/* A teacher runs a Swiss for 40 bots, of which some crash and some never come. The server is killed
 * half way. The spreadsheets are then checked against what the bots themselves saw. */
#include "tests/support/harness.h"
#include "tests/support/tables.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

#include <stdlib.h>

enum { BOTS = 40, ROUNDS = 6, CRASH_ROUND = 2, KILL_ROUND = 3, MOST_GAMES = BOTS / 2 * ROUNDS };

typedef struct {
    Client client;
    const char *cell; /* its name in a spreadsheet */
    bool absent, crashes, down;
    int last_round; /* in which it had a turn */
    double points;
    int games;
} Bot;

typedef struct {
    const char *id, *moves;
    Reply *latest; /* the answer to the last move */
} Game;

typedef struct {
    Server *server;
    Tournament cup;
    Bot bots[BOTS];
    Game games[MOST_GAMES];
    int game_count;
    unsigned seed;
    bool killed;
} Room;

static void enter_bots(Room *room) {
    for (int i = 0; i < BOTS; i++) {
        const char *name = i == 0 ? "Zoé" : i == 1 ? "-2-3" : text("bot %d", i);
        /* Seeds 10 and 30 meet in the first round, and both are absent. */
        bool absent = i == 9 || i == 29 || i == 12 || i == 35 || i == 38;
        room->bots[i] = (Bot){.client = sign_up(room->server, name),
                              .cell = i == 1 ? "'-2-3" : name,
                              .absent = absent,
                              .crashes = i % 10 == 4,
                              .down = absent};
        expect_status(tournament_act(room->cup, room->bots[i].client, "join", ""), 200);
    }
}

static Game *game_of(Room *room, const char *id) {
    for (int i = 0; i < room->game_count; i++)
        if (strcmp(room->games[i].id, id) == 0)
            return &room->games[i];
    require(room->game_count < MOST_GAMES, "too many games");
    room->games[room->game_count] = (Game){id, ""};
    return &room->games[room->game_count++];
}

typedef struct {
    Client client;
    Game *game;
    const char *move;
    int ply;
    Reply *answer;
} Turn;

/* Asks for every living bot's turn, and chooses its move. Returns their number. */
static int gather_turns(Room *room, Turn turns[BOTS], bool *half_way) {
    Reply *asked[BOTS] = {0};
    for (int i = 0; i < BOTS; i++)
        if (!room->bots[i].down)
            asked[i] = request_begin(room->bots[i].client, "GET", "/v1/me/turn?timeout_s=0", NULL);
    int count = 0;
    for (int i = 0; i < BOTS; i++) {
        if (!asked[i] || request_await(asked[i])->status == 204)
            continue;
        Bot *bot = &room->bots[i];
        int round = reply_number(asked[i], "round"), ply = reply_number(asked[i], "ply");
        bot->down = bot->crashes && round >= CRASH_ROUND && ply >= 4;
        bot->last_round = round;
        *half_way |= round == KILL_ROUND && ply >= 5;
        if (!bot->down)
            turns[count++] = (Turn){bot->client, game_of(room, reply_text(asked[i], "id")),
                                    random_legal_move(asked[i], &room->seed), ply};
    }
    return count;
}

/* Returns whether anybody has moved. */
static bool let_bots_move(Room *room) {
    Turn turns[BOTS];
    bool half_way = false;
    int count = gather_turns(room, turns, &half_way);
    for (Turn *turn = turns; turn < turns + count; turn++)
        turn->answer = request_begin(turn->client, "POST", match_path(turn->game->id, "moves"),
                                     quoted("{'move': '%s', 'ply': %d}", turn->move, turn->ply));
    bool kill = half_way && count > 0 && !room->killed;
    if (kill) {
        request_await(turns[0].answer);
        server_kill(room->server);
        for (int i = 0; i < count; i++)
            request_await(turns[i].answer);
        time_pass(room->server, DAY_S);
        server_restart(room->server);
        room->killed = true;
    }
    for (Turn *turn = turns; turn < turns + count; turn++) {
        Game *game = turn->game;
        if (kill && turn->answer->error)
            turn->answer = match_move(turn->client, game->id, turn->move, turn->ply);
        game->latest = expect_json(request_await(turn->answer), 200, "{'ply': %d}", turn->ply + 1);
        game->moves = text("%s%s%s", game->moves, turn->ply ? " " : "", turn->move);
    }
    return count > 0;
}

/* Time passes only when every game waits for a bot that is down, so a slow machine flags nobody. */
static void play_round(Room *room, int round) {
    tournament_await_round(room->cup, round);
    const char *active = text("/v1/matches?tournament=%s&status=active", room->cup.id);
    do {
        if (reply_number(tournament_get(room->cup, ""), "round") > round)
            return;
    } while (let_bots_move(room));
    Reply *stuck = get(room->cup.organiser, "%s", active);
    if (reply_number(stuck, "items.#") == 0 || reply_number(stuck, "items.0.round") > round)
        return;
    time_pass(room->server, HOUR_S + 1);
    for (int i = 0; i < reply_number(stuck, "items.#"); i++)
        await_value(room->server, text("/v1/matches/%s", reply_text(stuck, text("items.%d.id", i))),
                    "status", "'finished'");
}

static const char *cell(const Reply *sheet, int row, const char *column) {
    return reply_text(sheet, text("items.%d.%s", row, column));
}

static Bot *bot_in(Room *room, const char *name) {
    for (Bot *bot = room->bots; bot < room->bots + BOTS; bot++)
        if (strcmp(bot->cell, name) == 0)
            return bot;
    fail_at(HERE, "no bot is called %s", name);
}

/* Checks one row of the games' sheet, and credits its points. Returns its reason. */
static const char *check_game(Room *room, const Reply *sheet, int row) {
    Game *game = game_of(room, cell(sheet, row, "id"));
    Bot *x = bot_in(room, cell(sheet, row, "x")), *o = bot_in(room, cell(sheet, row, "o"));
    const char *winner = cell(sheet, row, "winner"), *reason = cell(sheet, row, "reason");
    int ply = game->latest ? reply_number(game->latest, "ply") : 0;
    const char *wanted_winner = ply % 2 ? "x" : "o", *wanted_reason = "timeout";
    if (game->latest && reply_find(game->latest, "result.reason")) {
        wanted_winner = json_string_value(reply_find(game->latest, "result.winner"));
        wanted_reason = reply_text(game->latest, "result.reason");
    } else {
        require((ply % 2 ? o : x)->down, "a living bot lost on time in row %d", row);
        if (ply < 2)
            wanted_reason = "forfeit";
        if (ply == 0 && o->down && o->last_round < strtol(cell(sheet, row, "round"), NULL, 10))
            wanted_winner = NULL;
    }
    require(strcmp(winner, wanted_winner ? wanted_winner : "") == 0 &&
                strcmp(reason, wanted_reason) == 0 &&
                strcmp(cell(sheet, row, "moves"), game->moves) == 0,
            "the bots saw %s by %s after \"%s\", but the row is %s",
            wanted_winner ? wanted_winner : "nobody", wanted_reason, game->moves,
            reply_dump(sheet, text("items.%d", row)));
    double draw = !*winner && strcmp(reason, "forfeit") != 0 ? 0.5 : 0;
    x->points += *winner == 'x' ? 1 : draw;
    o->points += *winner == 'o' ? 1 : draw;
    x->games++;
    o->games++;
    return reason;
}

static void check_games(Room *room) {
    Reply *csv = get(room->cup.organiser, "/v1/export?format=csv&tournament=%s", room->cup.id);
    Reply *sheet = csv_records(expect_status(csv, 200)->body.data, ',');
    int timeouts = 0, rows = reply_number(sheet, "items.#");
    for (int row = 0; row < rows; row++)
        timeouts += strcmp(check_game(room, sheet, row), "timeout") == 0;
    require(timeouts == BOTS / 10, "%d bots crashed in a game", timeouts);
    require(rows == room->game_count, "%d rows for %d games", rows, room->game_count);
}

static void check_standings(Room *room) {
    Reply *rounds = expect_json(expect_no_repeats(room->cup), 200, "{'items.#': %d}", ROUNDS);
    Reply *sheet = csv_records(tournament_get(room->cup, "standings?format=csv")->body.data, ',');
    expect_json(sheet, 200, "{'items.#': %d, 'items.0.rank': '1'}", BOTS);
    const char *withdrawn = reply_dump(tournament_get(room->cup, ""), "withdrawn");
    double above = ROUNDS;
    for (int row = 0; row < BOTS; row++) {
        Bot *bot = bot_in(room, cell(sheet, row, "name"));
        const char *name = text("\"%s\"", bot->client.name);
        int byes = 0;
        for (int round = 0; round < ROUNDS; round++)
            byes += strstr(reply_dump(rounds, text("items.%d.byes", round)), name) != NULL;
        double points = strtod(cell(sheet, row, "points"), NULL);
        require(points == bot->points + byes && points <= above &&
                    strtol(cell(sheet, row, "played"), NULL, 10) == bot->games,
                "%s has %g points from %d games, and %d byes, but the row is %s", name, bot->points,
                bot->games, byes, reply_dump(sheet, text("items.%d", row)));
        above = points;
        require(bot->down || (bot->games + byes == ROUNDS && !strstr(withdrawn, name)),
                "%s was left out of a round", name);
        require(!bot->absent || (bot->games == 2 && strstr(withdrawn, name)),
                "%s never came, but had %d games", name, bot->games);
    }
    expect_standings_add_up(room->cup);
}

PROCESS_TEST(classroom, forty_bots_with_crashes_and_a_restart_give_the_right_spreadsheets) {
    Room *room = scope_alloc(sizeof *room);
    room->server = server_start_in_shifted_time();
    room->seed = 1;
    room->cup = tournament_open(
        room->server, 0,
        text("'game': 'tempest', 'options': {'max_plies': 12}, 'format': 'swiss', 'rounds': %d, "
             "'rated': true, 'clock': {'per_move_ms': 3600000}",
             ROUNDS));
    enter_bots(room);
    time_pass(room->server, MINUTE_S);
    expect_status(tournament_act(room->cup, room->cup.organiser, "start", ""), 200);
    for (int round = 1; round <= ROUNDS; round++)
        play_round(room, round);
    tournament_await_end(room->cup);
    require(room->killed, "the server was never killed");
    check_games(room);
    check_standings(room);
    server_verify(room->server);
}
