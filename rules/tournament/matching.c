/* The primal-dual method. Every vertex and blossom has a price. An edge's slack, the prices of its
 * ends and of the blossoms around both less twice its weight, is never negative, and is zero for
 * mates and in rings; a perfect matching of that kind is the heaviest.
 *
 * From each single vertex in turn grows a tree of edges without slack, whose top nodes are outer
 * and inner by turns. Lowering the outer prices and raising the inner ones brings more edges in,
 * until one reaches another single vertex. Doubling the weights keeps all prices whole. */
#include "rules/tournament/matching.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define FAR ((Weight)1 << 125)

/* Neighbouring vertices tend to want the same mates, and taken in order each would displace all
 * those before it. Strides of the golden ratio scatter the roots evenly, and miss none. */
enum { ROOT_PLACES = 1024, ROOT_STRIDE = 633 };
_Static_assert(ROOT_PLACES >= (int)MATCHING_MAX_VERTICES, "every vertex needs a place");

typedef enum { OFF_TREE, OUTER, INNER } Label;

typedef struct {
    Weight slack;
    Edge edge;
} Candidate;

typedef struct {
    WeighEdge *weigh;
    const void *graph;
    Blossoms blossoms;
    Weight price[BLOSSOMS_MAX_NODES];

    Label label[BLOSSOMS_MAX_NODES];
    Edge entry[BLOSSOMS_MAX_NODES]; /* from the tree's parent; from NO_NODE for the root */
    bool on_path[BLOSSOMS_MAX_NODES];

    /* By vertex that is not outer: its best edge from an outer one. */
    Candidate reach[MATCHING_MAX_VERTICES];
    /* By outer node: its best edge to those that were outer before it. */
    Candidate bridge[BLOSSOMS_MAX_NODES];
    /* By vertex: its least slack to the node that is becoming outer. */
    Weight gap[MATCHING_MAX_VERTICES];
    /* A row for each outer node, at its base: which of its vertices has the least slack to each
     * vertex. Merging rows, rather than weighing again, is what keeps the time cubic. */
    int16_t nearest[];
} Search;

typedef enum { STEP_AUGMENT, STEP_GROW, STEP_SHRINK, STEP_EXPAND } StepKind;

typedef struct {
    StepKind kind;
    Weight change; /* of prices, to make it possible */
    Edge edge;
    int blossom; /* to expand */
} Step;

static Label label_at(const Search *search, int vertex) {
    return search->label[search->blossoms.top[vertex]];
}

static int16_t *nearest_row(Search *search, int node) {
    return &search->nearest[search->blossoms.nodes[node].base * search->blossoms.vertex_count];
}

/* Becoming outer */

static void clear_gaps(Search *search) {
    for (int v = 0; v < search->blossoms.vertex_count; v++)
        search->gap[v] = FAR;
}

static inline void narrow_gap(Search *search, int16_t *row, int from, int to) {
    Weight slack =
        search->price[from] + search->price[to] - 2 * search->weigh(search->graph, from, to);
    if (slack < search->gap[to]) {
        search->gap[to] = slack;
        row[to] = from;
    }
}

/* `part` is the node itself or one of its children. */
static void measure_vertices(Search *search, int node, int part) {
    const Blossoms *blossoms = &search->blossoms;
    int16_t *row = nearest_row(search, node);
    for (int from = blossoms->nodes[part].first; from != NO_NODE;
         from = blossoms_vertex_after(blossoms, part, from))
        for (int to = 0; to < blossoms->vertex_count; to++)
            if (blossoms->top[to] != node)
                narrow_gap(search, row, from, to);
}

static void merge_row(Search *search, int node, int outer_child) {
    int16_t *row = nearest_row(search, node);
    const int16_t *known = nearest_row(search, outer_child);
    for (int to = 0; to < search->blossoms.vertex_count; to++)
        if (search->blossoms.top[to] != node)
            narrow_gap(search, row, known[to], to);
}

static void offer_gaps(Search *search, int node) {
    const int16_t *row = nearest_row(search, node);
    search->bridge[node].slack = FAR;
    for (int v = 0; v < search->blossoms.vertex_count; v++) {
        if (search->blossoms.top[v] == node)
            continue;
        Candidate *best = label_at(search, v) == OUTER ? &search->bridge[node] : &search->reach[v];
        if (search->gap[v] < best->slack)
            *best = (Candidate){search->gap[v], {row[v], v}};
    }
}

static int attach(Search *search, Edge entry, Label label) {
    int node = search->blossoms.top[entry.to];
    search->label[node] = label;
    search->entry[node] = entry;
    return node;
}

static void attach_outer(Search *search, Edge entry) {
    int node = attach(search, entry, OUTER);
    clear_gaps(search);
    measure_vertices(search, node, node);
    offer_gaps(search, node);
}

/* The steps */

/* Attaches a matched node as inner, and its mate's as outer. */
static void grow(Search *search, Edge edge) {
    int base = search->blossoms.nodes[attach(search, edge, INNER)].base;
    attach_outer(search, (Edge){base, search->blossoms.mate[base]});
}

static int tree_parent(const Search *search, int node) {
    int from = search->entry[node].from;
    return from == NO_NODE ? NO_NODE : search->blossoms.top[from];
}

static int common_ancestor(Search *search, int a, int b) {
    memset(search->on_path, 0, sizeof search->on_path);
    for (; a != NO_NODE; a = tree_parent(search, a))
        search->on_path[a] = true;
    while (!search->on_path[b])
        b = tree_parent(search, b);
    return b;
}

/* Links the ring that an edge between outer nodes closes, and returns its node nearest the root. */
static int link_ring(Search *search, Edge edge) {
    Blossoms *blossoms = &search->blossoms;
    int left = blossoms->top[edge.from], right = blossoms->top[edge.to];
    int head = common_ancestor(search, left, right);
    blossoms_link(blossoms, edge);
    for (; left != head; left = tree_parent(search, left))
        blossoms_link(blossoms, search->entry[left]);
    for (; right != head; right = tree_parent(search, right))
        blossoms_link(blossoms, edge_reversed(search->entry[right]));
    return head;
}

static void shrink(Search *search, Edge edge) {
    int head = link_ring(search, edge), blossom = blossoms_wrap(&search->blossoms, head);
    search->price[blossom] = 0;
    attach(search, search->entry[head], OUTER);
    clear_gaps(search);
    int child = head; /* first, because its row becomes the blossom's */
    do {
        if (search->label[child] == OUTER)
            merge_row(search, blossom, child);
        else
            measure_vertices(search, blossom, child);
        search->label[child] = OFF_TREE;
        child = search->blossoms.nodes[child].next;
    } while (child != head);
    offer_gaps(search, blossom);
}

static Edge ring_edge(const Blossoms *blossoms, int node, bool forwards) {
    const BlossomNode *nodes = blossoms->nodes;
    return forwards ? nodes[node].link : edge_reversed(nodes[nodes[node].previous].link);
}

/* Of an inner blossom's ring, the even way round from its entry to its base stays in the tree. */
static void expand(Search *search, int blossom) {
    Blossoms *blossoms = &search->blossoms;
    int head = blossoms->nodes[blossom].head;
    blossoms_unwrap(blossoms, blossom);
    search->label[blossom] = OFF_TREE;
    int node = attach(search, search->entry[blossom], INNER);
    bool forwards = true;
    for (int child = node; child != head; child = blossoms->nodes[child].next)
        forwards = !forwards;
    while (node != head) {
        Edge matched = ring_edge(blossoms, node, forwards);
        attach_outer(search, matched);
        node = attach(search, ring_edge(blossoms, blossoms->top[matched.to], forwards), INNER);
    }
}

/* Swaps matched and unmatched edges on the way from a single vertex to the root. */
static void augment(Search *search, Edge edge) {
    for (;;) {
        blossoms_match(&search->blossoms, edge);
        int inner = tree_parent(search, search->blossoms.top[edge.from]);
        if (inner == NO_NODE)
            return;
        edge = search->entry[inner];
    }
}

/* Prices */

/* Among equals, the step that ends the search goes first. */
static void consider(Step *best, Step step) {
    if (step.change < best->change || (step.change == best->change && step.kind < best->kind))
        *best = step;
}

static Step next_step(const Search *search) {
    const Blossoms *blossoms = &search->blossoms;
    Step best = {.change = FAR};
    for (int v = 0; v < blossoms->vertex_count; v++)
        if (label_at(search, v) == OFF_TREE && search->reach[v].slack <= best.change)
            consider(&best, (Step){blossoms->mate[v] == NO_NODE ? STEP_AUGMENT : STEP_GROW,
                                   search->reach[v].slack, search->reach[v].edge});
    for (int node = 0; node < blossoms->node_count; node++) {
        const Candidate *bridge = &search->bridge[node];
        if (search->label[node] == OUTER)
            consider(&best, (Step){STEP_SHRINK, bridge->slack / 2, bridge->edge});
        else if (search->label[node] == INNER && node >= blossoms->vertex_count)
            consider(&best, (Step){STEP_EXPAND, search->price[node] / 2, .blossom = node});
    }
    return best;
}

static void change_prices(Search *search, Weight change) {
    const Blossoms *blossoms = &search->blossoms;
    for (int v = 0; v < blossoms->vertex_count; v++) {
        Label label = label_at(search, v);
        if (label == OFF_TREE)
            search->reach[v].slack -= change;
        else
            search->price[v] += label == OUTER ? -change : change;
    }
    for (int node = 0; node < blossoms->node_count; node++) {
        Label label = search->label[node];
        if (label == OUTER)
            search->bridge[node].slack -= 2 * change;
        if (label != OFF_TREE && node >= blossoms->vertex_count)
            search->price[node] += label == OUTER ? 2 * change : -2 * change;
    }
}

static void set_first_prices(Search *search) {
    int count = search->blossoms.vertex_count;
    for (int v = 0; v < count; v++)
        search->price[v] = -FAR;
    for (int a = 0; a < count; a++)
        for (int b = a + 1; b < count; b++) {
            Weight weight = search->weigh(search->graph, a, b);
            if (weight > search->price[a])
                search->price[a] = weight;
            if (weight > search->price[b])
                search->price[b] = weight;
        }
}

static void find_mate(Search *search, int root) {
    memset(search->label, 0, sizeof search->label);
    for (int v = 0; v < search->blossoms.vertex_count; v++)
        search->reach[v].slack = FAR;
    attach_outer(search, (Edge){NO_NODE, root});
    while (search->blossoms.mate[root] == NO_NODE) {
        Step step = next_step(search);
        if (step.change > 0)
            change_prices(search, step.change);
        if (step.kind == STEP_AUGMENT)
            augment(search, step.edge);
        else if (step.kind == STEP_GROW)
            grow(search, step.edge);
        else if (step.kind == STEP_SHRINK)
            shrink(search, step.edge);
        else
            expand(search, step.blossom);
    }
}

bool matching_find(int count, WeighEdge *weigh, const void *graph, int *mates) {
    Search *search = calloc(1, sizeof *search + sizeof search->nearest[0] * count * count);
    if (!search)
        return false;
    search->weigh = weigh;
    search->graph = graph;
    blossoms_init(&search->blossoms, count);
    set_first_prices(search);
    for (int i = 0; i < ROOT_PLACES; i++) {
        int root = i * ROOT_STRIDE % ROOT_PLACES;
        if (root < count && search->blossoms.mate[root] == NO_NODE)
            find_mate(search, root);
    }
    memcpy(mates, search->blossoms.mate, count * sizeof *mates);
    free(search);
    return true;
}
