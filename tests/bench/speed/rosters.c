/* What the worst class lists cost, each on a new server with the default limits. */
#include <stdio.h>
#include <sys/param.h>

#include "server/features/class_lists/class_list.h"
#include "tests/bench/speed/ask.h"
#include "tests/bench/speed/bench.h"
#include "tests/bench/speed/databases.h"
#include "tests/bench/speed/meter.h"
#include "tests/bench/speed/report.h"

enum { AT_ONCE = 16, TARGET_MIB = 50 };

static const char ADMIN[] = "the-benchmark-admin";

/* A start, a piece again and again, and an end. A # in the piece stands for its number. */
typedef struct {
    const char *name, *start, *piece, *end;
    int count; /* of pieces; 0 fills 1 MiB */
    const char *query;
} List;

#define LONG_LABEL "Іванна-Ілона Ільківна Іваницька-Ільницька з Івано-Франківська #\n"

static const List LISTS[] = {
    {"One pupil, then blank rows", "Name\nAda\n", "\n", ""},
    {"One pupil, then a row of commas", "Name\nAda\n", ",", ""},
    {"Rows of one letter", "Name\n", "a\n", ""},
    {"One pupil, then totals", "Name\nAda\n", "Total\n", ""},
    {"The most rows that are skipped", "Name,Role\nAda,student\n",
     "Іванна-Ілона Іваницька #,guardian\n", "", 5118},
    {"One row of headings", "Name,ID", ",a", "\nAda,1\n"},
    {"One heading, in Windows-1252", "Name,", "\x80", "\nAda,\n", 0, "charset=windows-1252"},
    {"JSON of empty rows", "{\"rows\":[", "{},", "{}]}"},
    {"JSON with the most values", "{\"rows\":[{\"name\":\"Ada\"", ",\"#\":\"\"", "}]}", 65000},
    {"1,024 long, similar labels", "Name\n", LONG_LABEL, "", CLASS_LIST_MAX_ROWS},
    {"The same with public names", "Name\n", LONG_LABEL, "", CLASS_LIST_MAX_ROWS,
     "public_names=true"},
};

static Buffer write_list(const List *list) {
    Buffer text = {0};
    buffer_text(&text, list->start);
    size_t room = CLASS_LIST_MAX_SIZE - strlen(list->start) - strlen(list->end);
    int count = list->count ? list->count : (int)(room / strlen(list->piece));
    for (int i = 0; i < count; i++) {
        for (const char *at = list->piece; *at; at++) {
            if (*at == '#')
                buffer_integer(&text, i);
            else
                buffer_add(&text, at, 1);
        }
    }
    buffer_text(&text, list->end);
    return text;
}

static bool are_answered(const Link *links) {
    for (int i = 0; i < AT_ONCE; i++)
        if (links[i].answer.stage != ANSWER_DONE)
            return false;
    return true;
}

/* The longest wait of somebody who meanwhile makes one change after another. */
static double wait_beside(const Link *senders, Link *link) {
    double slowest_ms = 0;
    do {
        double start_ms = meter_now_ms();
        ask(link, ADMIN, "{}", "/v1/players");
        slowest_ms = MAX(slowest_ms, meter_now_ms() - start_ms);
        links_run_for(1);
    } while (!are_answered(senders));
    return slowest_ms;
}

/* Returns how far the server's memory rose. */
static double measure(const Bench *bench, const List *list) {
    Path database = databases_scratch(bench, 0);
    Process server = process_start_server((const char *[]){bench->morpion, "serve", "--db",
                                                           database.text, "--listen", "127.0.0.1:0",
                                                           "--admin-token", ADMIN, NULL});
    Link link, senders[AT_ONCE];
    link_open(&link, &server.address);
    Text id = peek_text(ask(&link, ask_new_player(&link).text,
                            "name=Class&game=ultimate&format=knockout&clock.per_move_ms=1000",
                            "/v1/tournaments"),
                        "id");
    char path[PEEK_PATH_SIZE];
    snprintf(path, sizeof path, "/v1/tournaments/%s/roster?%s", id.text,
             list->query ? list->query : "");
    Buffer text = write_list(list);
    double before_kib = process_memory_kib(server.pid), before_ms = process_cpu_ms(server.pid);
    for (int i = 0; i < AT_ONCE; i++) {
        link_open(&senders[i], &server.address);
        senders[i].takes_any_status = true;
        link_send(&senders[i], path, ADMIN, text.data);
    }
    double slowest_ms = wait_beside(senders, &link);
    double mib = (process_peak_memory_kib(server.pid) - before_kib) / 1024;
    printf("| %s | %d | %.0f | %.0f | %.0f |\n", list->name, senders->answer.status, mib,
           (process_cpu_ms(server.pid) - before_ms) / AT_ONCE, slowest_ms);
    for (int i = 0; i < AT_ONCE; i++)
        link_close(&senders[i]);
    link_close(&link);
    buffer_free(&text);
    process_stop(&server);
    return mib;
}

void bench_rosters(const Bench *bench) {
    report_table("A list, sent 16 times at once | Status | Extra MiB | Server ms a list | "
                 "Another's slowest change ms");
    double most_mib = 0;
    for (size_t i = 0; i < sizeof LISTS / sizeof *LISTS; i++) {
        double mib = measure(bench, &LISTS[i]);
        most_mib = MAX(most_mib, mib);
    }
    report_targets("Class lists");
    report_at_most("Extra memory", most_mib, TARGET_MIB, "MiB");
}
