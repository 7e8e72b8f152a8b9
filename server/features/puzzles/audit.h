/* The puzzles' part of `morpion verify`. */
#ifndef MORPION_SERVER_FEATURES_PUZZLES_AUDIT_H
#define MORPION_SERVER_FEATURES_PUZZLES_AUDIT_H

#include "server/site/audit/audit.h"

void puzzles_audit(Audit *audit);

#endif
