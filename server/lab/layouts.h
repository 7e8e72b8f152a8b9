/* The layouts that favour a side most. The extremes of many short trials are largely luck, so those
 * layouts are played again, and only that second figure counts. */
#ifndef MORPION_SERVER_LAB_LAYOUTS_H
#define MORPION_SERVER_LAB_LAYOUTS_H

#include "server/lab/study.h"
#include "server/lab/workers.h"

long layouts_count_games(const Study *study, const Variant *variant);
/* False once halted. */
bool layouts_measure(const Study *study, Variant *variant, Workers *workers);

#endif
