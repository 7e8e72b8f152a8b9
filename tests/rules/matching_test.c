/* The blossom algorithm, against trying every matching. */
#include <criterion/criterion.h>

#include "rules/random.h"
#include "rules/tournament/matching.h"

enum { SMALL = 16, LARGE = 120 };

typedef struct {
    int count;
    Weight weights[LARGE][LARGE];
} Graph;

static Weight weigh(const void *graph, int a, int b) {
    return ((const Graph *)graph)->weights[a][b];
}

/* The best for each set of vertices follows from the best without its first one and a mate. */
static Weight best_of_all(const Graph *graph) {
    static Weight best[1 << SMALL];
    for (unsigned set = 1; set < 1U << graph->count; set++) {
        if (__builtin_parity(set))
            continue;
        int a = __builtin_ctz(set);
        best[set] = -((Weight)1 << 126);
        for (unsigned rest = set & (set - 1); rest; rest &= rest - 1) {
            int b = __builtin_ctz(rest);
            Weight total = graph->weights[a][b] + best[set ^ 1U << a ^ 1U << b];
            if (total > best[set])
                best[set] = total;
        }
    }
    return best[(1U << graph->count) - 1];
}

static Weight best_found(const Graph *graph) {
    int mates[LARGE];
    bool perfect = matching_find(graph->count, weigh, graph, mates);
    Weight total = 0;
    for (int v = 0; perfect && v < graph->count; v++) {
        perfect = mates[v] >= 0 && mates[v] != v && mates[mates[v]] == v;
        if (v < mates[v])
            total += graph->weights[v][mates[v]];
    }
    cr_assert(perfect);
    return total;
}

/* Few distinct weights make ties, and missing edges long alternating paths. */
static void scatter(Graph *graph, Random *random) {
    static const uint32_t RANGES[] = {1, 3, 20, 100000};
    uint32_t range = RANGES[random_below(random, 4)], density = 15 + random_below(random, 100);
    Weight unit = random_below(random, 2) ? 1 : -((Weight)1 << (MATCHING_WEIGHT_BITS - 17));
    for (int a = 0; a < graph->count; a++)
        for (int b = 0; b < a; b++)
            graph->weights[a][b] = graph->weights[b][a] =
                random_below(random, 100) < density ? unit * (1 + random_below(random, range)) : 0;
}

/* Points in a plane form odd clusters, and so nested blossoms. */
static void cluster(Graph *graph, Random *random) {
    int x[LARGE], y[LARGE];
    for (int a = 0; a < graph->count; a++) {
        x[a] = random_below(random, 200);
        y[a] = random_below(random, 200);
        for (int b = 0; b < a; b++)
            graph->weights[a][b] = graph->weights[b][a] =
                -(x[a] - x[b]) * (x[a] - x[b]) - (y[a] - y[b]) * (y[a] - y[b]);
    }
}

Test(matching, is_the_heaviest_in_small_graphs) {
    static Graph graph;
    for (int seed = 0; seed < 2000; seed++) {
        Random random = {seed};
        graph.count = 2 * random_below(&random, SMALL / 2 + 1);
        (seed % 2 ? scatter : cluster)(&graph, &random);
        cr_assert(best_found(&graph) == best_of_all(&graph), "seed %d", seed);
    }
}

/* A bonus on all of a vertex's edges adds the same to every matching, but changes the search. */
Test(matching, weighs_the_same_by_another_route_in_large_graphs) {
    static Graph graph = {.count = LARGE};
    for (int seed = 0; seed < 60; seed++) {
        Random random = {seed};
        (seed % 2 ? scatter : cluster)(&graph, &random);
        Weight expected = best_found(&graph);
        for (int a = 0; a < LARGE; a++) {
            Weight bonus = random_below(&random, 5000);
            expected += bonus;
            for (int b = 0; b < LARGE; b++)
                graph.weights[b][a] = graph.weights[a][b] += bonus;
        }
        cr_assert(best_found(&graph) == expected, "seed %d", seed);
    }
}
