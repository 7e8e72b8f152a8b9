/* The web page and the API's reference. Their files are in server/web/, and the build bundles them
 * and puts them in the binary. The page is a client of the API like any other, so the server does
 * no more than hand them out. For those who work on the page, --page-from serves the sources
 * instead. */
#include <stdio.h>

#include "server/features/page/sources.h"
#include "server/site/calls/route.h"
#include "server/site/feature.h"

extern const Route PAGE_ROUTES[];

static bool start(Site *site, const char *const values[], char error[STORE_ERROR_SIZE]) {
    (void)site;
    const char *folder = values[0];
    if (!folder || page_sources_open(folder))
        return true;
    snprintf(error, STORE_ERROR_SIZE,
             "--page-from takes a folder with an index.html, such as server/web, not \"%s\"",
             folder);
    return false;
}

const Feature PAGE_FEATURE = {
    "page",
    .routes = PAGE_ROUTES,
    .flags = {{"page-from", "FOLDER", "for developers: serve the page's sources from this folder"}},
    .start = start,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,     [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,   [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = nothing,   [EVENT_PLAYER_REMOVED] = nothing,
            [EVENT_PLAYER_BLOCKED] = nothing,     [EVENT_MATCH_MADE] = nothing,
            [EVENT_MATCH_FILLED] = nothing,       [EVENT_TURN_BEGAN] = nothing,
            [EVENT_DRAW_OFFERED] = nothing,       [EVENT_MATCH_ENDED] = nothing,
            [EVENT_MATCH_REVISED] = nothing,      [EVENT_TEXT_ERASED] = nothing,
            [EVENT_TOURNAMENT_INVITED] = nothing, [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_SCHEDULED] = nothing,    [EVENT_ROUND_BEGAN] = nothing,
            [EVENT_TOURNAMENT_ENDED] = nothing,   [EVENT_TOURNAMENT_REVISED] = nothing,
            [EVENT_TITLE_CHANGED] = nothing,      [EVENT_SITE_RETURNED] = nothing,
            [EVENT_SITE_RESTORED] = nothing,
        },
};
