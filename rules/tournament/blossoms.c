#include "rules/tournament/blossoms.h"

void blossoms_init(Blossoms *blossoms, int vertex_count) {
    blossoms->vertex_count = vertex_count;
    blossoms->node_count = vertex_count * 3 / 2;
    for (int v = 0; v < vertex_count; v++) {
        blossoms->nodes[v] = (BlossomNode){.base = v, .first = v, .last = v, .parent = NO_NODE};
        blossoms->mate[v] = NO_NODE;
        blossoms->top[v] = v;
    }
    for (int node = vertex_count; node < blossoms->node_count; node++)
        blossoms->nodes[node].base = NO_NODE;
}

void blossoms_link(Blossoms *blossoms, Edge edge) {
    int from = blossoms->top[edge.from], to = blossoms->top[edge.to];
    blossoms->nodes[from].next = to;
    blossoms->nodes[from].link = edge;
    blossoms->nodes[to].previous = from;
}

static void make_top(Blossoms *blossoms, int node) {
    blossoms->nodes[node].parent = NO_NODE;
    for (int v = blossoms->nodes[node].first; v != NO_NODE;
         v = blossoms_vertex_after(blossoms, node, v))
        blossoms->top[v] = node;
}

int blossoms_wrap(Blossoms *blossoms, int head) {
    BlossomNode *nodes = blossoms->nodes;
    int blossom = blossoms->vertex_count;
    while (nodes[blossom].base != NO_NODE)
        blossom++;
    nodes[blossom] = (BlossomNode){.base = nodes[head].base,
                                   .first = nodes[head].first,
                                   .last = nodes[nodes[head].previous].last,
                                   .head = head};
    nodes[head].parent = blossom;
    for (int child = nodes[head].next; child != head; child = nodes[child].next) {
        nodes[child].parent = blossom;
        blossoms->next_vertex[nodes[nodes[child].previous].last] = nodes[child].first;
    }
    make_top(blossoms, blossom);
    return blossom;
}

void blossoms_unwrap(Blossoms *blossoms, int blossom) {
    int head = blossoms->nodes[blossom].head, child = head;
    do {
        make_top(blossoms, child);
        child = blossoms->nodes[child].next;
    } while (child != head);
    blossoms->nodes[blossom].base = NO_NODE;
}

static int child_around(const Blossoms *blossoms, int blossom, int vertex) {
    int child = vertex;
    while (blossoms->nodes[child].parent != blossom)
        child = blossoms->nodes[child].parent;
    return child;
}

/* Returns the new length of the work list. */
static int ask_for_base(Blossoms *blossoms, int length, int node, int base) {
    if (blossoms->nodes[node].base == base)
        return length;
    blossoms->pending[length].node = node;
    blossoms->pending[length].base = base;
    return length + 1;
}

static int mate_across(Blossoms *blossoms, int length, int from_node, int to_node, Edge edge) {
    blossoms->mate[edge.from] = edge.to;
    blossoms->mate[edge.to] = edge.from;
    length = ask_for_base(blossoms, length, from_node, edge.from);
    return ask_for_base(blossoms, length, to_node, edge.to);
}

/* Without the child that holds the new base, the ring falls into neighbouring twos. */
static int rebase(Blossoms *blossoms, int length, int blossom, int base) {
    BlossomNode *nodes = blossoms->nodes;
    int head = child_around(blossoms, blossom, base);
    nodes[blossom].base = base;
    nodes[blossom].head = head;
    for (int child = nodes[head].next; child != head; child = nodes[nodes[child].next].next)
        length = mate_across(blossoms, length, child, nodes[child].next, nodes[child].link);
    return ask_for_base(blossoms, length, head, base);
}

void blossoms_match(Blossoms *blossoms, Edge edge) {
    int length = mate_across(blossoms, 0, blossoms->top[edge.from], blossoms->top[edge.to], edge);
    while (length > 0) {
        length--;
        length = rebase(blossoms, length, blossoms->pending[length].node,
                        blossoms->pending[length].base);
    }
}
