/* The feature's part of `morpion verify`. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_AUDIT_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_AUDIT_H

#include "server/site/feature.h"

void tournaments_audit(Audit *audit);

#endif
