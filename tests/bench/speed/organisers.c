/* What one organiser can make the server store, within the default limits. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/buffer.h"
#include "tests/bench/speed/ask.h"
#include "tests/bench/speed/bench.h"
#include "tests/bench/speed/databases.h"
#include "tests/bench/speed/meter.h"
#include "tests/bench/speed/report.h"

enum { DURATION_MS = 15000, LEAGUES = 5, LEAGUE = 128, SWISS = 1024 };

static const char ADMIN[] = "the-benchmark-admin";

typedef struct {
    Path database;
    Process server;
    Link link;
    Text organiser;
    double began_ms, began_cpu_ms, began_mib;
} Site;

static double stored_mib(const Site *site) {
    char log_path[sizeof site->database.text + sizeof "-wal"];
    snprintf(log_path, sizeof log_path, "%s-wal", site->database.text);
    struct stat file = {0}, log = {0};
    stat(site->database.text, &file);
    stat(log_path, &log);
    return (double)(file.st_size + log.st_size) / (1024 * 1024);
}

static void open_site(const Bench *bench, Site *site) {
    *site = (Site){databases_scratch(bench, 0)};
    site->server = process_start_server((const char *[]){
        bench->morpion, "serve", "--db", site->database.text, "--listen", "127.0.0.1:0",
        "--admin-token", ADMIN, "--webhook-allow", "127.0.0.1", NULL});
    link_open(&site->link, &site->server.address);
    site->organiser = ask_new_player(&site->link);
}

/* The admin sends its roster, since one address may make only 200 accounts at once. */
static Text open_event(Site *site, const char *settings, int entrants) {
    char form[PEEK_PATH_SIZE];
    snprintf(form, sizeof form, "name=Cup&game=ultimate&clock.per_move_ms=3600000&%s", settings);
    Text id = peek_text(ask(&site->link, site->organiser.text, form, "/v1/tournaments"), "id");
    Buffer list = {0};
    buffer_text(&list, "Name\n");
    for (int i = 0; i < entrants; i++)
        buffer_format(&list, "Pupil %d of class %s\n", i, id.text);
    ask(&site->link, ADMIN, list.data, "/v1/tournaments/%s/roster?public_names=true", id.text);
    buffer_free(&list);
    return id;
}

static void start_event(Site *site, const Text *id) {
    ask(&site->link, site->organiser.text, "{}", "/v1/tournaments/%s/start", id->text);
}

static void begin_measuring(Site *site) {
    site->began_ms = meter_now_ms();
    site->began_cpu_ms = process_cpu_ms(site->server.pid);
    site->began_mib = stored_mib(site);
}

static void report_and_close(Site *site, const char *name, long count) {
    printf("| %s | %ld | %.1f | %.1f |\n", name, count, stored_mib(site) - site->began_mib,
           (process_cpu_ms(site->server.pid) - site->began_cpu_ms) / 1000);
    link_close(&site->link);
    process_stop(&site->server);
}

static void leave_games_unplayed(const Bench *bench) {
    Site site;
    Text ids[LEAGUES];
    open_site(bench, &site);
    for (int i = 0; i < LEAGUES; i++)
        ids[i] =
            open_event(&site, "format=round_robin&games_per_pairing=100&first_move_ms=100", LEAGUE);
    begin_measuring(&site);
    for (int i = 0; i < LEAGUES; i++)
        start_event(&site, &ids[i]);
    links_run_for(DURATION_MS);
    const char *metrics = ask(&site.link, ADMIN, NULL, "/metrics");
    static const char FINISHED[] = "\nmorpion_matches_finished_total ";
    report_and_close(&site, "Games in five round robins of 128 that nobody attends",
                     strtol(strstr(metrics, FINISHED) + strlen(FINISHED), NULL, 10));
}

/* The server itself is the receiver, and answers 404, so every message goes on waiting. */
static void correct_again_and_again(const Bench *bench) {
    Site site;
    Link *link = &site.link;
    char form[PEEK_PATH_SIZE];
    open_site(bench, &site);
    Text id = open_event(&site, "format=swiss&rounds=1&first_move_ms=100", SWISS);
    start_event(&site, &id);
    while (!*peek_text(ask(link, NULL, NULL, "/v1/tournaments/%s", id.text), "finished_at").text)
        links_run_for(50);
    Text game = peek_text(ask(link, NULL, NULL, "/v1/matches?tournament=%s", id.text), "id");
    snprintf(form, sizeof form, "url=%s/nowhere", site.server.address.url);
    ask(link, site.organiser.text, form, "/v1/webhooks");
    begin_measuring(&site);
    link->takes_refusals = true;
    long count = 0;
    while (meter_now_ms() - site.began_ms < DURATION_MS) {
        ask(link, site.organiser.text, count % 2 ? "winner=x" : "winner=o",
            "/v1/matches/%s/correct", game.text);
        if (link->answer.status == 200)
            count++;
        else
            links_run_for(100);
    }
    report_and_close(&site, "Corrections in a Swiss of 1,024, with a webhook that fails", count);
}

void bench_organisers(const Bench *bench) {
    report_table("One organiser, for 15 s | How many | MiB stored | Server CPU s");
    leave_games_unplayed(bench);
    correct_again_and_again(bench);
}
