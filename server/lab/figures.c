#include "server/lab/figures.h"

#include <math.h>
#include <stdio.h>

const FigureWords FIGURES[FIGURE_COUNT] = {
    [FIGURE_X_SCORE] = {"x_score", "First player's score",
                        "A win counts 1 and a draw a half, so 50% is fair.", UNIT_SHARE,
                        "the first player scores less", "the first player scores more"},
    [FIGURE_DRAWS] = {"draws", "Draws", "Games that nobody won.", UNIT_SHARE,
                      "fewer games are drawn", "more games are drawn"},
    [FIGURE_MEDIAN] = {"median_plies", "Median plies", "A ply is one side's move.", UNIT_PLIES,
                       "games are shorter", "games are longer"},
    [FIGURE_P10] = {"p10_plies", "Shortest tenth", "One game in ten has at most so many plies.",
                    UNIT_PLIES},
    [FIGURE_P90] = {"p90_plies", "Longest tenth", "One game in ten has more plies than this.",
                    UNIT_PLIES},
    [FIGURE_AT_LIMIT] = {"at_limit", "Ended by a limit",
                         "Games that ran out of plies before anybody had won.", UNIT_SHARE,
                         "fewer games reach a limit", "more games reach a limit"},
    [FIGURE_LOOPING] = {"looping", "Games with a loop", "One position came three times or more.",
                        UNIT_SHARE, "fewer games loop", "more games loop"},
    [FIGURE_LEAD_CHANGES] = {"lead_changes", "Lead changes",
                             "How often in a game the lead passed to the other side.", UNIT_RATE,
                             "the lead changes less often", "the lead changes more often"},
    [FIGURE_COMEBACKS] = {"comebacks", "Comebacks",
                          "Games won by a side that had been two or more behind.", UNIT_SHARE,
                          "comebacks are rarer", "comebacks are more common"},
    [FIGURE_STRONGER] = {"stronger_score", "Stronger level's score",
                         "Against the level below it. The higher, the more skill counts.",
                         UNIT_SHARE, "the stronger level gains less",
                         "the stronger level gains more"},
};

const char *const PIECE_FIGURE_KEYS[PIECE_FIGURE_COUNT] = {"landings", "points", "conceded", "net"};

static const struct {
    double scale;
    int decimals;
    const char *sign;
} UNITS[] = {[UNIT_SHARE] = {100, 1, "%"}, [UNIT_PLIES] = {1, 0, ""}, [UNIT_RATE] = {1, 2, ""}};

Written figure_value(double value, Unit unit) {
    Written written = {"none"};
    if (!isnan(value))
        snprintf(written.text, sizeof written.text, "%.*f%s", UNITS[unit].decimals,
                 value * UNITS[unit].scale, UNITS[unit].sign);
    return written;
}

/* A margin is rounded up, so that none reads as nothing. */
Written figure_text(Estimate estimate, Unit unit) {
    Written written = figure_value(estimate.value, unit);
    size_t length = strlen(written.text);
    double steps = pow(10, UNITS[unit].decimals);
    if (!isnan(estimate.value))
        snprintf(written.text + length, sizeof written.text - length, " \u00b1 %.*f",
                 UNITS[unit].decimals, ceil(estimate.margin * UNITS[unit].scale * steps) / steps);
    return written;
}
