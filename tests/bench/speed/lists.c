/* Pages of the match list under every mix of filters, and all pages of the leaderboard. */
#include <jansson.h>

#include "tests/bench/fill/facts.h"
#include "tests/bench/speed/ask.h"
#include "tests/bench/speed/databases.h"
#include "tests/bench/speed/fatal.h"
#include "tests/bench/speed/meter.h"
#include "tests/bench/speed/report.h"

enum { REPEATS = 3, UNFINISHED_MATCHES = 2000, MOST_VALUES = 6, TARGET_MS = 10 };

/* A filter's values, each as "&name=value". `$` ends one that needs something found at run time. */
static const char *const FILTERS[][MOST_VALUES] = {
    {"", "&game=ultimate"},
    {"", "&status=waiting", "&status=active", "&status=finished", "&status=aborted"},
    {"", "&player=" FILL_BUSIEST_PLAYER, "&player=" FILL_ORDINARY_PLAYER},
    {"", "&invited=" FILL_BUSY_PLAYER},
    {"", "&open=true", "&open=false"},
    {"", "&tournament=$"},
    {"", "&rated=true", "&rated=false"},
    {"", "&since=" FILL_YEAR "-12-01", "&until=" FILL_YEAR "-07-01",
     "&since=" FILL_YEAR "-01-05&until=" FILL_YEAR "-01-06", "&cursor=$"},
};
enum { FILTER_COUNT = sizeof FILTERS / sizeof *FILTERS };

typedef struct {
    char path[PEEK_PATH_SIZE], label[PEEK_PATH_SIZE];
    int filters;
} Request;

/* Many pages, and the slowest of them. */
typedef struct {
    Meter meter, cpu;
    Request slowest;
} Pages;

typedef struct {
    Link link;
    pid_t server;
    Text tournament, deep_cursor;
    Pages single, mixed;
} Survey;

/* A filled database has none, since they would expire while it is kept. */
static void add_unfinished_matches(Link *link) {
    static const char *const KINDS[] = {"game=ultimate", "game=tempest&rated=true",
                                        "game=ultimate&opponent=" FILL_BUSY_PLAYER, "game=tempest"};
    Text creator = ask_new_player(link), joiner = ask_new_player(link);
    for (int i = 0; i < UNFINISHED_MATCHES; i++) {
        Text match = ask_new_match(link, &creator, KINDS[i % 4]);
        if (i % 4 == 3)
            ask_join(link, &joiner, &match);
    }
}

static Text find_largest_tournament(Link *link) {
    json_t *page = json_loads(ask(link, NULL, NULL, "/v1/tournaments"), 0, NULL), *item;
    Text id = {""};
    size_t index;
    json_array_foreach(json_object_get(page, "items"), index, item) {
        if (strcmp(json_string_value(json_object_get(item, "name")), FILL_LARGEST_TOURNAMENT) == 0)
            snprintf(id.text, sizeof id.text, "%s", json_string_value(json_object_get(item, "id")));
    }
    json_decref(page);
    if (!*id.text)
        fatal("the database has no tournament called " FILL_LARGEST_TOURNAMENT);
    return id;
}

static void time_page(Survey *survey, const Request *request, Pages *pages) {
    double times_ms[REPEATS], before_ms = process_cpu_ms(survey->server);
    for (int i = 0; i < REPEATS; i++) {
        ask(&survey->link, NULL, NULL, "%s", request->path);
        times_ms[i] = meter_now_ms() - survey->link.sent_ms;
    }
    meter_add(&pages->cpu, (process_cpu_ms(survey->server) - before_ms) / REPEATS);
    double time_ms = meter_median(times_ms, REPEATS);
    if (time_ms > pages->meter.longest_ms)
        pages->slowest = *request;
    meter_add(&pages->meter, time_ms);
}

static void append(char text[PEEK_PATH_SIZE], const char *value, const char *variable) {
    size_t length = strlen(text);
    snprintf(text + length, PEEK_PATH_SIZE - length, "%.*s%s", (int)strcspn(value, "$"), value,
             strchr(value, '$') ? variable : "");
}

static void time_mixes(Survey *survey, const Request *request, int filter) {
    if (filter == FILTER_COUNT) {
        time_page(survey, request, request->filters > 1 ? &survey->mixed : &survey->single);
        return;
    }
    for (const char *const *value = FILTERS[filter]; *value; value++) {
        Request longer = *request;
        bool is_cursor = strstr(*value, "cursor");
        append(longer.path, *value, is_cursor ? survey->deep_cursor.text : survey->tournament.text);
        append(longer.label, *value, is_cursor ? "DEEP" : "LARGEST");
        longer.filters += **value != '\0';
        time_mixes(survey, &longer, filter + 1);
    }
}

static void time_leaderboard(Survey *survey, Pages *pages) {
    Text cursor = {""};
    do {
        Request request = {"/v1/leaderboard?game=ultimate"};
        append(request.path, *cursor.text ? "&cursor=$" : "", cursor.text);
        time_page(survey, &request, pages);
        cursor = peek_text(survey->link.answer.body.data, "next_cursor");
    } while (*cursor.text);
}

static void report_pages(const char *name, const Pages *pages) {
    char row[2 * PEEK_PATH_SIZE];
    const char *label = pages->slowest.label;
    snprintf(row, sizeof row, "%s, median of %ld", name, (long)pages->meter.count);
    report_figure(row, meter_quantile_ms(&pages->meter, 0.5), "ms");
    if (*label)
        snprintf(row, sizeof row, "%s, slowest: `%s`", name, label + 1);
    else
        snprintf(row, sizeof row, "%s, slowest", name);
    report_at_most(row, pages->meter.longest_ms, TARGET_MS, "ms");
    snprintf(row, sizeof row, "%s, most server CPU", name);
    report_figure(row, pages->cpu.longest_ms, "ms");
}

static void time_clients_lists(Survey *survey) {
    static const char *const PATHS[] = {
        "players?q=p",
        "players?q=nobody",
        "players?bot=true",
        "players?online=true",
        "players?online=false&limit=200",
        ("players/" FILL_BUSIEST_PLAYER "/ratings?game=ultimate&limit=200"),
        ("matches?order=finished&player=" FILL_BUSIEST_PLAYER),
        ("matches?order=finished&rated=true&game=tempest&player=" FILL_BUSY_PLAYER),
        ("matches?order=finished&until=" FILL_YEAR "-01-02"),
        "matches?order=finished&tournament=$",
        ("tournaments?player=" FILL_BUSIEST_PLAYER),
        ("tournaments?invited=" FILL_BUSIEST_PLAYER),
        ("tournaments?organiser=" FILL_BUSIEST_PLAYER),
        NULL};
    Pages pages = {0};
    for (const char *const *path = PATHS; *path; path++) {
        Request request = {"/v1/", "/"};
        append(request.path, *path, survey->tournament.text);
        append(request.label, *path, "LARGEST");
        time_page(survey, &request, &pages);
    }
    report_pages("Players, ratings, latest results and tournaments", &pages);
}

static void survey_pages(Survey *survey) {
    Pages longest = {0}, leaders = {0};
    time_mixes(survey, &(Request){"/v1/matches?limit=50"}, 0);
    time_page(survey, &(Request){"/v1/matches?limit=200&status=finished"}, &longest);
    time_leaderboard(survey, &leaders);
    report_pages("One filter or none", &survey->single);
    report_pages("Several filters", &survey->mixed);
    report_at_most("200 finished matches", longest.meter.longest_ms, TARGET_MS, "ms");
    report_figure("200 finished matches, server CPU", longest.cpu.longest_ms, "ms");
    report_pages("Leaderboard", &leaders);
    time_clients_lists(survey);
}

void bench_lists(const Bench *bench) {
    Path database = databases_scratch(bench, bench->matches);
    Process server = databases_serve(bench, &database);
    Survey survey = {.server = server.pid};
    Link *link = &survey.link;
    link_open(link, &server.address);
    add_unfinished_matches(link);
    survey.tournament = find_largest_tournament(link);
    survey.deep_cursor =
        peek_text(ask(link, NULL, NULL, "/v1/matches?until=" FILL_YEAR "-01-10"), "next_cursor");
    char subject[PEEK_TEXT_SIZE];
    snprintf(subject, sizeof subject, "A page, among %ld matches", bench->matches);
    report_targets(subject);
    survey_pages(&survey);
    link_close(link);
    process_stop(&server);
}
