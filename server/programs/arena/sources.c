#include "server/programs/arena/sources.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/base/awake.h"
#include "server/base/secrets.h"
#include "server/programs/arena/report.h"
#include "server/programs/halt.h"

static int build_player(Contest *contest, Builder *builder, int player) {
    Source *source = &contest->sources[player];
    const char *slash = strrchr(source->path, '/');
    secret_sha256(source->content.data, source->content.size, source->sha256);
    const Build *build = source->build = building_make(
        builder, (Span){source->content.data, source->content.size},
        slash ? slash + 1 : source->path, &contest->bounds, contest->is_sandboxed, halt_event());
    if (build->status == BUILD_WOKEN)
        return EXIT_INTERRUPTED;
    bool is_ready = build->status == BUILD_READY;
    if (!is_ready || *build->log)
        report_trouble("%s %s:", source->path,
                       is_ready ? "is built, with these messages" : "cannot be built");
    fputs(build->log, stderr);
    contest->players[player].launch = &build->launch;
    return is_ready ? EXIT_SUCCESS : EXIT_FAILURE;
}

int sources_build(Contest *contest, Builder *builder) {
    int status = EXIT_SUCCESS;
    char why[SANDBOX_WHY_SIZE];
    awake_start((AwakeSettings){.leeway_ms = 1});
    if (contest->is_sandboxed && !sandbox_check(why)) {
        report_trouble("--sandbox: %s", why);
        status = EXIT_FAILURE;
    }
    for (int i = 0; status == EXIT_SUCCESS && i < contest->player_count; i++)
        if (contest->sources[i].path)
            status = build_player(contest, builder, i);
    awake_stop();
    return status;
}

void sources_release(Contest *contest, Builder *builder) {
    for (int i = 0; i < contest->player_count; i++)
        building_release(builder, contest->sources[i].build);
}
