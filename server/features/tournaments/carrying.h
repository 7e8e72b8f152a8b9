/* What a restore carries over of a tournament: its name, whether it is hidden, who no longer
 * organises it, and that its roster was erased. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_CARRYING_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_CARRYING_H

#include "server/site/commit/carrying.h"

void tournaments_carry_over(Carrying *carrying);
/* Only the title, of one that `from` decides about. Doing it twice changes nothing. */
void tournament_carry_title(Carrying *carrying, int64_t key);

#endif
