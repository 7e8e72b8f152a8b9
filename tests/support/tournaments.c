#include "tests/support/tournaments.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_ENTRANTS = 200, PATIENCE_MS = 60000, POLL_INTERVAL_MS = 5 };

Client entrant(const Server *server, int number) {
    static Client known[MOST_ENTRANTS + 1];
    require(number >= 1 && number <= MOST_ENTRANTS, "there is no p%d", number);
    if (!known[number].token)
        known[number] = sign_up(server, text("p%d", number));
    return known[number];
}

static int number_at(const Reply *reply, const char *path) {
    return (int)strtol(reply_text(reply, path) + 1, NULL, 10);
}

Events entrant_attend(const Server *server, int number) {
    return events_open(entrant(server, number), "/v1/me/events");
}

Reply *tournament_create(Client organiser, const char *settings) {
    json_t *body =
        json_pack("{ss ss ss s{si} si}", "name", "Cup", "game", "ultimate", "format", "round_robin",
                  "clock", "per_move_ms", 86400000, "first_move_ms", 3600000);
    json_t *chosen = json_loads(quoted("{%s}", settings), 0, NULL);
    require(json_object_update_new(body, chosen) == 0, "not JSON members: %s", settings);
    char *dumped = json_dumps(body, JSON_COMPACT);
    scope_defer(free, dumped);
    json_decref(body);
    return request(organiser, "POST", "/v1/tournaments", dumped);
}

Tournament tournament_open(const Server *server, int count, const char *settings) {
    Reply *guest = expect_status(post(anonymous(server), "/v1/players", "{}"), 201);
    Client organiser = {server, reply_text(guest, "name"), reply_text(guest, "token")};
    Reply *created = expect_status(tournament_create(organiser, settings), 201);
    Tournament tournament = {reply_text(created, "id"), organiser};
    for (int number = 1; number <= count; number++)
        expect_status(tournament_act(tournament, entrant(server, number), "join", ""), 200);
    /* A join in the very millisecond of the start would count as showing up for the first game. */
    sleep_ms(2);
    return tournament;
}

Tournament tournament_start(const Server *server, int count, const char *settings) {
    Tournament tournament = tournament_open(server, count, settings);
    expect_json(tournament_act(tournament, tournament.organiser, "start", ""), 200,
                "{'status': 'running', 'round': %d}", !strstr(settings, "ladder"));
    return tournament;
}

static const char *path_of(Tournament tournament, const char *part) {
    return text("/v1/tournaments/%s%s%s", tournament.id, *part ? "/" : "", part);
}

Reply *tournament_act(Tournament tournament, Client client, const char *action,
                      const char *members) {
    return post(client, path_of(tournament, action), "{%s}", members);
}

Reply *tournament_get(Tournament tournament, const char *part) {
    Client spectator = anonymous(tournament.organiser.server);
    return expect_status(get(spectator, "%s", path_of(tournament, part)), 200);
}

Reply *await_value(const Server *server, const char *path, const char *field, const char *value) {
    for (long start = now_ms();; sleep_ms(POLL_INTERVAL_MS)) {
        Reply *reply = expect_status(get(anonymous(server), "%s", path), 200);
        if (strcmp(reply_dump(reply, field), quoted("%s", value)) == 0)
            return reply;
        require(now_ms() - start < PATIENCE_MS, "%s never became %s in\n%s", field, value,
                reply_describe(reply));
    }
}

Reply *tournament_await(Tournament tournament, const char *field, const char *value) {
    return await_value(tournament.organiser.server, path_of(tournament, ""), field, value);
}

Reply *tournament_await_round(Tournament tournament, int round) {
    return tournament_await(tournament, "round", text("%d", round));
}

Reply *tournament_await_end(Tournament tournament) {
    return tournament_await(tournament, "status", "'finished'");
}

static Match listed_match(const Server *server, const Reply *list, int index) {
    return (Match){reply_text(list, text("items.%d.id", index)),
                   entrant(server, number_at(list, text("items.%d.players.x.0", index))),
                   entrant(server, number_at(list, text("items.%d.players.o.0", index)))};
}

Match tournament_match(Tournament tournament, int number) {
    const Server *server = tournament.organiser.server;
    const char *path =
        text("/v1/matches?tournament=%s&status=active&player=p%d", tournament.id, number);
    return listed_match(server, await_value(server, path, "items.#", "1"), 0);
}

Match tournament_win(Tournament tournament, int number) {
    Match match = tournament_match(tournament, number);
    bool is_x = strcmp(match.x.name, text("p%d", number)) == 0;
    expect_status(match_act(is_x ? match.o : match.x, match.id, "resign"), 200);
    return match;
}

Match tournament_draw(Tournament tournament, int number) {
    Match match = tournament_match(tournament, number);
    expect_status(post(match.x, match_path(match.id, "draw"), "action=offer"), 200);
    expect_status(post(match.o, match_path(match.id, "draw"), "action=accept"), 200);
    return match;
}

void tournament_favourites_win(Tournament tournament, int round) {
    const Server *server = tournament.organiser.server;
    tournament_await_round(tournament, round);
    Reply *list =
        get(anonymous(server), "/v1/matches?tournament=%s&status=active&limit=200", tournament.id);
    int count = reply_number(list, "items.#");
    Reply *resignations[MOST_ENTRANTS];
    for (int i = 0; i < count; i++) {
        Match match = listed_match(server, list, i);
        Client loser = strverscmp(match.x.name, match.o.name) > 0 ? match.x : match.o;
        resignations[i] = request_begin(loser, "POST", match_path(match.id, "resign"), NULL);
    }
    for (int i = 0; i < count; i++)
        expect_json(request_await(resignations[i]), 200, "{'round': %d}", round);
}

void expect_round_at(Place place, Tournament tournament, int round, const char *wanted) {
    tournament_await_round(tournament, round);
    Reply *rounds = tournament_get(tournament, "rounds");
    const char *item = text("items.%d", round - 1), *found = "";
    for (int i = 0; i < reply_number(rounds, text("%s.pairings.#", item)); i++)
        found = text("%s %d-%d", found, number_at(rounds, text("%s.pairings.%d.x", item, i)),
                     number_at(rounds, text("%s.pairings.%d.o", item, i)));
    for (int i = 0; i < reply_number(rounds, text("%s.byes.#", item)); i++)
        found = text("%s %d", found, number_at(rounds, text("%s.byes.%d", item, i)));
    if (strcmp(found, text(" %s", wanted)) != 0)
        fail_at(place, "round %d is%s, not %s", round, found, wanted);
}

Reply *expect_column_at(Place place, Tournament tournament, const char *column,
                        const char *wanted) {
    Reply *standings = expect_standings_add_up(tournament);
    const char *found = "";
    for (int i = 0; i < reply_number(standings, "items.#"); i++)
        found = text("%s %d:%g", found, number_at(standings, text("items.%d.name", i)),
                     reply_real(standings, text("items.%d.%s", i, column)));
    if (strcmp(found, text(" %s", wanted)) != 0)
        fail_at(place, "%s is%s, not %s, in\n%s", column, found, wanted, reply_describe(standings));
    return standings;
}

Reply *expect_standings_add_up(Tournament tournament) {
    Reply *standings = tournament_get(tournament, "standings");
    const char *columns[] = {"points", "buchholz", "sonneborn_berger"};
    for (int i = 0; i < reply_number(standings, "items.#"); i++) {
        const char *row = text("items.%d", i);
        if (strcmp(reply_dump(standings, text("%s.rating", row)), "null") != 0)
            continue; /* a ladder's rows have no rounds */
        for (int column = 0; column < COUNT_OF(columns); column++) {
            double sum = 0;
            for (int round = 0; round < reply_number(standings, text("%s.rounds.#", row)); round++)
                sum += reply_real(standings, text("%s.rounds.%d.%s", row, round, columns[column]));
            require(sum == reply_real(standings, text("%s.%s", row, columns[column])),
                    "the rounds give %g for %s in %s", sum, columns[column],
                    reply_dump(standings, row));
        }
    }
    return standings;
}

static void expect_new(json_t *seen, const char *meeting) {
    require(!json_object_get(seen, meeting), "twice: %s", meeting);
    json_object_set_new(seen, meeting, json_true());
}

Reply *expect_no_repeats(Tournament tournament) {
    Reply *rounds = tournament_get(tournament, "rounds");
    json_t *seen = json_object();
    for (int round = 0; round < reply_number(rounds, "items.#"); round++) {
        for (int i = 0; i < reply_number(rounds, text("items.%d.pairings.#", round)); i++) {
            const char *x = reply_text(rounds, text("items.%d.pairings.%d.x", round, i));
            const char *o = reply_text(rounds, text("items.%d.pairings.%d.o", round, i));
            expect_new(seen, text("%s meets %s", x, o));
            expect_new(seen, text("%s meets %s", o, x));
            expect_new(seen, text("%s in round %d", x, round + 1));
            expect_new(seen, text("%s in round %d", o, round + 1));
        }
        for (int i = 0; i < reply_number(rounds, text("items.%d.byes.#", round)); i++) {
            const char *name = reply_text(rounds, text("items.%d.byes.%d", round, i));
            expect_new(seen, text("a bye for %s", name));
            expect_new(seen, text("%s in round %d", name, round + 1));
        }
    }
    json_decref(seen);
    return rounds;
}

const char *standing_of(const Reply *standings, const char *name) {
    for (int i = 0;; i++)
        if (strcmp(reply_text(standings, text("items.%d.name", i)), name) == 0)
            return text("items.%d", i);
}

const char *date_in(long seconds) {
    char date[32];
    strftime(date, sizeof date, "%FT%TZ",
             gmtime_r(&(time_t){time(NULL) + seconds}, &(struct tm){0}));
    return text("%s", date);
}

Reply *tournament_change(Tournament tournament, const char *members) {
    return request(tournament.organiser, "PATCH", text("/v1/tournaments/%s", tournament.id),
                   quoted("{%s}", members));
}

Reply *tournament_disqualify_entrant(Tournament tournament, int number) {
    const char *members = text("'player': 'p%d', 'disqualify': true", number);
    return expect_status(tournament_act(tournament, tournament.organiser, "withdraw", members),
                         200);
}

Reply *tournament_reinstate_entrant(Tournament tournament, int number) {
    const char *members = text("'player': 'p%d'", number);
    return expect_status(tournament_act(tournament, tournament.organiser, "reinstate", members),
                         200);
}
