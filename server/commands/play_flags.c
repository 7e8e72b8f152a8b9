#include "server/commands/play_flags.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "api/clock_fields.h"
#include "api/form.h"
#include "api/game_view.h"

enum { MOST_JOBS = 1024, LARGEST_FILE = 64 << 20 };

bool play_flags_refuse(const char *flag, const Problem *problem) {
    return command_fail(false, "--%s: %s", flag, problem->detail);
}

/* A pair begins after a separator, but so does each item of a list. Only a pair has "=". */
char *play_flags_form(const char *text, const char *separators) {
    Buffer form = {0};
    buffer_text(&form, "");
    for (size_t size; *(text += strspn(text, separators)); text += size) {
        size = strcspn(text, separators);
        bool is_pair = memchr(text, '=', size) || !form.size;
        buffer_format(&form, "%s%.*s", is_pair ? "&" : ",", (int)size, text);
    }
    return form.data;
}

static json_t *read_pairs(const char *text, Problem *problem) {
    char *form = play_flags_form(text, ", &");
    json_t *group = form_read((Span){form, strlen(form)}, false, problem);
    free(form);
    return group;
}

/* The flags make a request's body. It is checked after each, so that a fault names its flag. */
static bool read_flag(const Arguments *arguments, const char *flag, json_t *body,
                      Problem *problem) {
    static const Field FIELDS[] = {
        {"game", FIELD_GAME}, {"options", FIELD_OPTIONS}, CLOCK_FIELD, {0}};
    const char *text = argument_is_known(arguments, flag) ? argument_text(arguments, flag) : NULL;
    if (!text)
        return true;
    json_t *value =
        strcmp(flag, "game") == 0 ? json_string_nocheck(text) : read_pairs(text, problem);
    return (json_object_set_new(body, flag, value) == 0 && fields_check(FIELDS, body, problem)) ||
           play_flags_refuse(flag, problem);
}

bool play_flags_settings(const Arguments *arguments, MatchSettings *settings) {
    json_t *body = json_pack("{ss}", "game", game_at(0)->word.id);
    Problem problem;
    bool is_good = read_flag(arguments, "game", body, &problem) &&
                   read_flag(arguments, "options", body, &problem) &&
                   read_flag(arguments, "clock", body, &problem);
    settings->game = field_game(body, "game");
    is_good = is_good &&
              (game_options_read(settings->game, json_object_get(body, "options"),
                                 &settings->options, &problem) ||
               play_flags_refuse("options", &problem)) &&
              (clock_fields_read(body, &settings->clock, &problem) ||
               play_flags_refuse("clock", &problem));
    json_decref(body);
    return is_good;
}

bool play_flags_jobs(const Arguments *arguments, int *jobs) {
    const char *text = argument_text(arguments, "jobs");
    cpu_set_t cores;
    if (strcasecmp(text, "all") != 0 && strcmp(text, "0") != 0)
        return argument_number(arguments, "jobs", 1, MOST_JOBS, jobs);
    *jobs = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return true;
}

const char *play_flags_read(const char *path, Buffer *content) {
    FILE *file = fopen(path, "rbe");
    char block[4096];
    buffer_text(content, "");
    for (size_t size;
         file && content->size <= LARGEST_FILE && (size = fread(block, 1, sizeof block, file));)
        buffer_add(content, block, size);
    const char *fault = !file || ferror(file)          ? strerror(errno)
                        : content->size > LARGEST_FILE ? "it is over 64 MiB"
                                                       : NULL;
    if (file)
        fclose(file);
    return fault;
}

bool play_flags_file(const Arguments *arguments, const char *flag, Buffer *content) {
    const char *path = argument_text(arguments, flag), *fault = play_flags_read(path, content);
    return !fault || command_fail(false, "--%s: cannot read %s: %s", flag, path, fault);
}

Builder *play_flags_builder(const Arguments *arguments) {
    Buffer why = {0};
    Builder *builder = building_open(argument_text(arguments, "languages"), &why);
    if (!builder)
        command_fail(EXIT_USAGE, "%s", why.data);
    buffer_free(&why);
    return builder;
}

bool play_flags_refuse_write(const Arguments *arguments, const char *flag) {
    return command_fail(false, "--%s: cannot write %s: %s", flag, argument_text(arguments, flag),
                        strerror(errno));
}

/* Sets errno. A file that exists is not opened, since closing a named pipe would end its reader. */
static bool can_write(const char *path) {
    struct stat file;
    if (stat(path, &file) == 0) {
        errno = EISDIR;
        return !S_ISDIR(file.st_mode) && access(path, W_OK) == 0;
    }
    int trial = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (trial < 0)
        return errno == EEXIST; /* a link to a file that is still to be made */
    close(trial);
    unlink(path);
    return true;
}

bool play_flags_can_write(const Arguments *arguments, const char *flag) {
    const char *path = argument_text(arguments, flag);
    return !path || can_write(path) || play_flags_refuse_write(arguments, flag);
}
