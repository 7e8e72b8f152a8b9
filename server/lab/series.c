#include "server/lab/series.h"

#include <math.h>
#include <stdlib.h>

#include "common/memory.h"
#include "rules/random.h"

Setup series_setup_at(const void *series, int number) {
    const Series *own = series;
    const Study *study = own->study;
    Random random = {(uint64_t)study->seed << 8 | own->stream};
    random.state = random_next(&random) + (uint64_t)own->first + (uint64_t)number;
    return (Setup){study->game, own->options, {study->level, study->level}, random_next(&random)};
}

static int compare_digests(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

int series_count_distinct(const Playout *playouts, int count) {
    uint64_t *digests = memory_new((size_t)count * sizeof *digests);
    for (int i = 0; i < count; i++)
        digests[i] = playouts[i].digest;
    qsort(digests, (size_t)count, sizeof *digests, compare_digests);
    int distinct = 1;
    for (int i = 1; i < count; i++)
        distinct += digests[i] != digests[i - 1];
    free(digests);
    return distinct;
}

Estimate series_widen(Estimate estimate, int count, int distinct) {
    return (Estimate){estimate.value, estimate.margin * sqrt((double)count / distinct)};
}

Estimate series_x_score(const Playout *playouts, int count) {
    Sums sums = {0};
    for (int i = 0; i < count; i++)
        sums_add(&sums, playout_score(&playouts[i], SIDE_X), 1);
    return series_widen(estimate_share(&sums), count, series_count_distinct(playouts, count));
}
