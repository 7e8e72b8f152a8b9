/* Has the site and every feature carry over to a restored database: see commit/carrying.h. */
#ifndef MORPION_SERVER_SITE_SERVICE_CARRYING_OVER_H
#define MORPION_SERVER_SITE_SERVICE_CARRYING_OVER_H

#include "server/site/commit/carrying.h"

/* `restored` is a writer's store that no server has run on, and none is in a transaction. The
 * replaced ones come newest first. `has_newest` is false if the very newest is missing. It logs the
 * act, and adds to `lines` what it has done. False leaves the cause in store_error(restored). */
bool site_carry_over(Store *restored, Store *const *replaced, size_t count, bool has_newest,
                     CarriedLines *lines);

#endif
