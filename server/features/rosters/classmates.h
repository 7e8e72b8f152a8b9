/* Who is in a pupil's class, for one who takes invitations from nobody else. */
#ifndef MORPION_SERVER_FEATURES_ROSTERS_CLASSMATES_H
#define MORPION_SERVER_FEATURES_ROSTERS_CLASSMATES_H

#include "db/schema.h"

/* It has no table: the tournaments store the rosters. */
extern const Schema ROSTERS_SCHEMA;

#endif
