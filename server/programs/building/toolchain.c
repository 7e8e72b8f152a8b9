#include "server/programs/building/toolchain.h"

#include <limits.h>
#include <unistd.h>

#include "server/base/log.h"
#include "server/programs/building/command.h"
#include "server/programs/building/files.h"

enum { FIND_TIMEOUT_MS = 30000 };

static bool is_within(const char *path, const char *folder) {
    size_t size = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, size) == 0 && (!path[size] || path[size] == '/');
}

/* Whether showing it would show our home folder, or the builds of other people. */
static bool holds(const char *path, const char *secret) {
    char real_path[PATH_MAX], real_secret[PATH_MAX];
    return secret && realpath(path, real_path) && realpath(secret, real_secret) &&
           is_within(real_secret, real_path);
}

/* Every sandbox has the system's own folders, most of which are links that nothing can be put in.
 */
static bool is_shown(const Toolchain *toolchain, const char *path) {
    static const char *const SYSTEM[] = {"/usr", "/bin", "/sbin", "/lib", "/lib64"};
    bool found = false;
    for (size_t i = 0; i < sizeof SYSTEM / sizeof *SYSTEM; i++)
        found |= is_within(path, SYSTEM[i]);
    for (size_t i = 0; i < toolchain->paths.count; i++)
        found |= is_within(path, toolchain->paths.items[i]);
    return found;
}

/* Any other line is a warning that the toolchain has printed. */
static bool read_paths(Toolchain *toolchain, char *lines, const Language *language,
                       const char *folder) {
    for (const char *line; (line = strsep(&lines, "\n"));) {
        if (*line != '/' || access(line, F_OK) != 0)
            continue;
        if (!toolchain->tool)
            toolchain->tool = memory_copy_text(line);
        if (is_shown(toolchain, line))
            continue;
        if (holds(line, getenv("HOME")) || holds(line, folder)) {
            log_line("%s is not used: its \"find\" names %s, which holds more than a toolchain",
                     language->name, line);
            return false;
        }
        words_add(&toolchain->paths, line);
    }
    return toolchain->tool && access(toolchain->tool, X_OK) == 0;
}

BuildStatus toolchain_find(Toolchain *toolchain, const Language *language, const char *folder,
                           Buffer *log) {
    Words words = {0};
    Buffer output = {0};
    buffer_text(&output, "");
    command_fill(language->find, NULL, &words, log);
    const Launch launch = {.folder = folder, .words = words.items};
    RunResult result = sandbox_run(&launch, FIND_TIMEOUT_MS, -1, &output);
    bool is_found = result == RUN_SUCCEEDED && read_paths(toolchain, output.data, language, folder);
    if (result == RUN_TROUBLE)
        buffer_text(log, output.data);
    if (!is_found)
        toolchain_free(toolchain);
    words_free(&words);
    buffer_free(&output);
    return is_found ? BUILD_READY : result == RUN_TROUBLE ? BUILD_TROUBLE : BUILD_LACKS_LANGUAGE;
}

void toolchain_free(Toolchain *toolchain) {
    free(toolchain->tool);
    toolchain->tool = NULL;
    words_free(&toolchain->paths);
}
