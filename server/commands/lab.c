#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/number.h"
#include "rules/options.h"
#include "server/commands/lab_variants.h"
#include "server/commands/play_flags.h"
#include "server/lab/lab.h"
#include "server/lab/reports.h"
#include "server/programs/halt.h"

enum { MOST_GAMES = 1000000, MOST_LAYOUTS = 10000, USUAL_LAYOUTS = 20 };

extern const EmbeddedFile WEB_FILES[];

static bool read_layouts(const Arguments *arguments, Study *study) {
    Variant *reference = study->reference;
    const GameOption *shuffle = options_find_kind(study->game, OPTION_SHUFFLE);
    bool is_shuffled = shuffle && options_is_unshuffled(shuffle, &reference->options);
    int layouts = -1;
    if (!argument_number(arguments, "layouts", 0, MOST_LAYOUTS, &layouts))
        return false;
    if (layouts > 0 && !is_shuffled)
        return command_fail(false, "--layouts: %s",
                            shuffle ? "--options fixes the layout" : "this game has only one");
    for (int i = 0; layouts > 0 && i < study->variant_count; i++)
        study->variants[i].layouts = layouts;
    if (layouts < 0 && is_shuffled)
        reference->layouts = USUAL_LAYOUTS;
    return true;
}

/* It goes into the report's links. */
static bool check_site(const char *site) {
    bool is_good = !strncmp(site, "http://", strlen("http://")) ||
                   !strncmp(site, "https://", strlen("https://"));
    for (const char *c = site; *c; c++)
        is_good &= *c > ' ' && *c <= '~' && !strchr("\"<>#?", *c);
    return is_good ||
           command_fail(false, "--site takes a server's address, as https://example.org");
}

static bool read_study(const Arguments *arguments, Study *study) {
    return lab_read_variants(arguments, study) &&
           argument_number(arguments, "level", 1, ENGINE_LEVELS, &study->level) &&
           argument_number(arguments, "games", 2, MOST_GAMES, &study->games) &&
           argument_number(arguments, "seed", 0, NUMBER_MAX, &study->seed) &&
           play_flags_jobs(arguments, &study->jobs) && read_layouts(arguments, study) &&
           check_site(argument_text(arguments, "site")) && play_flags_can_write(arguments, "html");
}

static bool write_html(const Arguments *arguments, const Study *study) {
    const char *path = argument_text(arguments, "html");
    if (!path)
        return true;
    Buffer html = {0};
    report_html(study, &(ReportLook){WEB_FILES, argument_text(arguments, "site")}, &html);
    FILE *file = fopen(path, "we");
    bool is_written = file && fwrite(html.data, html.size, 1, file) == 1;
    is_written = (!file || fclose(file) == 0) && is_written;
    buffer_free(&html);
    return is_written || play_flags_refuse_write(arguments, "html");
}

static bool print_results(const Arguments *arguments, const Study *study) {
    Buffer text = {0};
    (argument_text(arguments, "json") ? report_json : report_text)(study, &text);
    bool is_written = fputs(text.data, stdout) >= 0 || command_fail_output();
    buffer_free(&text);
    return is_written;
}

static int run_study(const Arguments *arguments, Study *study) {
    halt_prepare();
    int status = lab_run(study) ? EXIT_SUCCESS : EXIT_INTERRUPTED;
    if (!study->variant_count)
        return command_fail(status, "stopped before any variant was finished");
    bool has_html = write_html(arguments, study);
    return print_results(arguments, study) && has_html ? status : EXIT_FAILURE;
}

static int run(const Arguments *arguments) {
    Study *study = memory_new(sizeof *study);
    int status = read_study(arguments, study) ? run_study(arguments, study) : EXIT_USAGE;
    study_keep_variants(study, 0);
    free(study);
    return status;
}

static const Flag FLAGS[] = {
    {"game", "NAME", "the game", "tempest"},
    OPTIONS_FLAG,
    {"vary", "OPTION=A,B,C",
     "one variant for each value, as points=5,7,9; given again, for every combination",
     .is_repeatable = true},
    {"blank-each", NULL, "one more variant for each tile, in which that tile is blank"},
    {"level", "N", "the computer's level, from 1 to 8", "5"},
    {"games", "N", "games between equals for each variant", "1000"},
    {"layouts", "N",
     "layouts to search for lopsided ones, in each variant; without it, 20 in the variant that "
     "the others are compared with"},
    {"seed", "N", "decides every figure, whatever --jobs is", "1"},
    JOBS_FLAG("all"),
    {"html", "FILE", "write a report with plots and example games"},
    {"site", "URL", "the server that the report's links open", "http://127.0.0.1:8080"},
    {"json", NULL, "print the results as JSON"},
    {0},
};

const Command LAB_COMMAND = {"lab", "Playtest a game's variants, the computer against itself",
                             FLAGS, .run = run};
