/* The answer to a class list: what became of each row, as JSON or as CSV. */
#ifndef MORPION_SERVER_FEATURES_ROSTERS_ROUTES_ANSWER_H
#define MORPION_SERVER_FEATURES_ROSTERS_ROUTES_ANSWER_H

#include "server/features/rosters/enrolment.h"
#include "server/site/calls/call.h"

void enrolment_answer(Call *call, const Enrolment *enrolment);

#endif
