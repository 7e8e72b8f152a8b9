/* Reading a class list, and comparing the outcome with a short description of it. */
#ifndef MORPION_TESTS_API_FEATURES_CLASS_LISTS_CHECK_LIST_H
#define MORPION_TESTS_API_FEATURES_CLASS_LISTS_CHECK_LIST_H

#include "tests/api/check.h"

/* A `list` is a file's text, or else begins with [ and is rows as parse_quoted takes them.
 * `overrides` is the members of a checked query, as "'skip_rows': ['2']".
 *
 * `expected` has "label|id" for each person, with "|player|player_id" if they have either, and
 * then "row why" for each skipped row, with "; " between them. */
void check_list(const char *list, const char *overrides, const char *expected);

/* `expected` is as "name+name, id, player, player_id; ignored; ignored", with - for none. */
void check_list_columns(const char *list, const char *overrides, const char *expected);

/* `rule` is NULL if it has none. */
void check_list_refused(const char *list, const char *overrides, const char *rule, int row,
                        const char *part);

#endif
