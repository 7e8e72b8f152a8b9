/* What a restore carries over of the log of moderation, and of the site's texts. */
#ifndef MORPION_SERVER_FEATURES_MODERATION_CARRYING_H
#define MORPION_SERVER_FEATURES_MODERATION_CARRYING_H

#include "server/site/commit/carrying.h"

void moderation_carry_over(Carrying *carrying);

#endif
