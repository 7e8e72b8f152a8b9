/* Refusing a list for what is in it. Each returns false. */
#ifndef MORPION_SERVER_FEATURES_CLASS_LISTS_REFUSAL_H
#define MORPION_SERVER_FEATURES_CLASS_LISTS_REFUSAL_H

#include "api/problem.h"

/* `row` is 0 if the fault is in no one row. */
__attribute__((format(printf, 4, 5))) bool refuse_list(int row, Problem *problem, const char *rule,
                                                       const char *format, ...);

bool refuse_too_many_columns(int row, Problem *problem);

/* Turns the problem that is set into one of that row. */
bool class_list_blame(int row, Problem *problem);

#endif
