/* Ways to keep a query on the index that it was written for.
 *
 * Each of a server's queries must cost the same however large the tables grow. Left alone, either
 * planner may choose an index that looks good and is not, and PostgreSQL keeps a plan that it made
 * while the tables were small. These phrases leave the planner no choice, and none of them changes
 * what a query finds. tests/db/plans.c holds the plans. */
#ifndef MORPION_DB_PLANNER_H
#define MORPION_DB_PLANNER_H

/* `column + 0`: the column's value, in a form that no index has. So a condition on it is tried on
 * each row that the query's own index finds, and min() or ORDER BY of it sorts those few rows,
 * rather than walk the column's index over everybody's. */
#define UNINDEXED(column) column " + 0"

/* `CROSS JOIN`: a join whose conditions follow in the WHERE. SQLite never reorders one, so it finds
 * the rows on the left first, and looks up those on the right for each. */
#define THEN_JOIN " CROSS JOIN "

/* `OFFSET 0`, at the end of a subquery. It skips nothing, but PostgreSQL then plans the subquery
 * alone, rather than merge it into the query and reorder the joins. SQLite wants a LIMIT first. */
#define FENCE " OFFSET 0"

/* `count(*) = 0` for NOT EXISTS, which PostgreSQL would turn into a join, and might then answer by
 * walking the whole of the other table. A subquery that gives a value stays one look-up. */
#define NONE_IN(rows) "(SELECT count(*) FROM " rows ") = 0"

/* `column > 0 AND column = `, before a parameter. A partial index leaves out the rows where the
 * column is 0, and serves only a query that says in so many words that it wants none of them. */
#define SET_AND_IS(column) column " > 0 AND " column " = "

#endif
