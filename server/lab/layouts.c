#include "server/lab/layouts.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "server/lab/series.h"

enum { LEAST_GAMES = 10 };

static int first_look_games(const Study *study) {
    return MAX(study->games / 20, LEAST_GAMES);
}

static int second_look_games(const Study *study) {
    return MAX(study->games / 3, LEAST_GAMES);
}

long layouts_count_games(const Study *study, const Variant *variant) {
    return (long)variant->layouts * first_look_games(study) +
           (long)MIN(variant->layouts, STUDY_LOPSIDED) * second_look_games(study);
}

static bool look_at(Series series, int number, int games, Workers *workers, Estimate *x_score) {
    series.first = number * games;
    Playout *playouts = workers_play(workers, games, series_setup_at, &series);
    if (playouts)
        *x_score = series_x_score(playouts, games);
    free(playouts);
    return !workers->is_halted;
}

static double tilt_of(const Lopsided *layout) {
    return fabs(layout->first.value - 0.5);
}

static void keep_if_lopsided(Variant *variant, const Lopsided *layout) {
    int place = variant->lopsided_count;
    for (; place > 0 && tilt_of(&variant->lopsided[place - 1]) < tilt_of(layout); place--)
        if (place < STUDY_LOPSIDED)
            variant->lopsided[place] = variant->lopsided[place - 1];
    if (place < STUDY_LOPSIDED)
        variant->lopsided[place] = *layout;
    variant->lopsided_count = MIN(variant->lopsided_count + 1, STUDY_LOPSIDED);
}

bool layouts_measure(const Study *study, Variant *variant, Workers *workers) {
    for (int i = 0; i < variant->layouts; i++) {
        Setup drawn = series_setup_at(&(Series){study, variant->options, STREAM_LAYOUTS}, i);
        Lopsided layout = {playout_options(&drawn)};
        if (!look_at((Series){study, layout.options, STREAM_FIRST_LOOK}, i, first_look_games(study),
                     workers, &layout.first))
            return false;
        keep_if_lopsided(variant, &layout);
    }
    for (int i = 0; i < variant->lopsided_count; i++) {
        Lopsided *layout = &variant->lopsided[i];
        if (!look_at((Series){study, layout->options, STREAM_SECOND_LOOK}, i,
                     second_look_games(study), workers, &layout->again))
            return false;
    }
    return true;
}
