#include <stdio.h>
#include <stdlib.h>

#include "api/form.h"
#include "api/game_view.h"
#include "common/memory.h"
#include "common/number.h"
#include "rules/options.h"
#include "server/commands/play_flags.h"
#include "server/lab/lab.h"
#include "server/lab/reports.h"
#include "server/programs/halt.h"

enum { MOST_GAMES = 1000000, MOST_LAYOUTS = 10000, USUAL_LAYOUTS = 20 };

extern const EmbeddedFile WEB_FILES[];

/* One that is there already is left out. */
static bool add_variant(Study *study, const GameOptions *options) {
    for (int i = 0; i < study->variant_count; i++)
        if (!memcmp(&study->variants[i].options, options, sizeof *options))
            return true;
    if (study->variant_count == STUDY_MAX_VARIANTS)
        return command_fail(false, "that makes more than %d variants", STUDY_MAX_VARIANTS);
    study_add_variant(study, options);
    return true;
}

/* `name` ends in "=". */
static bool change_option(const Game *game, Span name, Span value, GameOptions *options) {
    Buffer form = {0};
    Problem problem;
    buffer_add(&form, name.bytes, name.size);
    buffer_add(&form, value.bytes, value.size);
    json_t *given = form_read((Span){form.data, form.size}, false, &problem);
    bool is_good = given && game_options_change(game, given, options, &problem);
    json_decref(given);
    buffer_free(&form);
    return is_good || play_flags_refuse("vary", &problem);
}

/* `form` is as "&points=5,7&max_plies=20,40". Each level of the recursion takes one option. */
static bool add_combinations(Study *study, const char *form, GameOptions options) {
    if (!*form)
        return add_variant(study, &options);
    const char *name = form + 1, *rest = strchrnul(name, '&');
    size_t length = strcspn(name, "=&");
    const char *value = name + length;
    if (!length || value + strspn(value, "=,") == rest)
        return command_fail(false, "--vary takes an option and its values, as points=5,7,9");
    if (memmem(rest, strlen(rest), form, length + strlen("&=")))
        return command_fail(false, "--vary has \"%.*s\" twice", (int)length, name);
    for (size_t size; (value += strspn(value, "=,")) < rest; value += size) {
        size = strcspn(value, ",&");
        GameOptions changed = options;
        if (!change_option(study->game, (Span){name, length + 1}, (Span){value, size}, &changed) ||
            !add_combinations(study, rest, changed))
            return false;
    }
    return true;
}

static bool add_blanks(Study *study, const GameOptions *base) {
    const GameOption *map = options_find_kind(study->game, OPTION_MAP);
    int blank = map ? options_find_word(map, "blank") : -1;
    if (blank < 0)
        return command_fail(false, "--blank-each: %s has nothing that can be blank",
                            study->game->word.id);
    for (int key = 0; key < map->key_count; key++) {
        GameOptions options = *base;
        options_map(map, &options, key, blank);
        if (!add_variant(study, &options))
            return false;
    }
    return true;
}

/* From --game, --options, --vary and --blank-each. */
static bool read_variants(const Arguments *arguments, Study *study) {
    MatchSettings base = {0};
    if (!play_flags_settings(arguments, &base))
        return false;
    study->game = base.game;
    study->reference = study->variants; /* unless the base is among them */
    const char *text = argument_text(arguments, "vary");
    char *form = play_flags_form(text ? text : "", ", ;&");
    bool is_good = add_combinations(study, form, base.options);
    free(form);
    /* The blanks are changes to the base, so they need it to be compared with. */
    if (is_good && argument_text(arguments, "blank-each"))
        is_good = add_variant(study, &base.options) && add_blanks(study, &base.options);
    for (int i = 0; i < study->variant_count; i++)
        if (!memcmp(&study->variants[i].options, &base.options, sizeof base.options))
            study->reference = &study->variants[i];
    return is_good;
}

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
    return read_variants(arguments, study) &&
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
    report_html(study, WEB_FILES, argument_text(arguments, "site"), &html);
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
