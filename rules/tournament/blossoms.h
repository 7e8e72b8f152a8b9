/* A matching with its nested blossoms. A blossom is a ring of an odd number of nodes, each a vertex
 * or a smaller blossom, in which every vertex but one, the base, has its mate inside. */
#ifndef MORPION_RULES_TOURNAMENT_BLOSSOMS_H
#define MORPION_RULES_TOURNAMENT_BLOSSOMS_H

enum {
    NO_NODE = -1,
    MATCHING_MAX_VERTICES = 1024,
    BLOSSOMS_MAX_NODES = MATCHING_MAX_VERTICES * 3 / 2,
};

typedef struct {
    int from, to; /* vertices */
} Edge;

typedef struct {
    int base;        /* NO_NODE for a blossom that is not in use */
    int first, last; /* its vertices are this stretch of `next_vertex` */
    int head;        /* a blossom's child that holds the base */
    int parent;
    int next, previous; /* in the parent's ring */
    Edge link;          /* from this node to the next */
} BlossomNode;

typedef struct {
    int vertex_count, node_count; /* the vertices are the first nodes */
    int mate[MATCHING_MAX_VERTICES];
    int top[MATCHING_MAX_VERTICES]; /* the outermost node around each vertex */
    int next_vertex[MATCHING_MAX_VERTICES];
    BlossomNode nodes[BLOSSOMS_MAX_NODES];
    struct {
        int node, base;
    } pending[BLOSSOMS_MAX_NODES]; /* the work list of blossoms_match */
} Blossoms;

static inline Edge edge_reversed(Edge edge) {
    return (Edge){edge.to, edge.from};
}

/* Steps through a node's vertices, from its `first` to NO_NODE. */
static inline int blossoms_vertex_after(const Blossoms *blossoms, int node, int vertex) {
    return vertex == blossoms->nodes[node].last ? NO_NODE : blossoms->next_vertex[vertex];
}

void blossoms_init(Blossoms *blossoms, int vertex_count);

/* Makes the top nodes at the edge's ends neighbours in a ring to come. */
void blossoms_link(Blossoms *blossoms, Edge edge);
/* Makes a blossom of the closed ring through `head`, with the same base, and returns it. */
int blossoms_wrap(Blossoms *blossoms, int head);
/* Makes top nodes of a top blossom's children. Their ring can still be read. */
void blossoms_unwrap(Blossoms *blossoms, int blossom);

/* Mates the edge's ends, and rematches the inside of their top nodes to make them the bases. */
void blossoms_match(Blossoms *blossoms, Edge edge);

#endif
