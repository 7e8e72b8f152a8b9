/* Names with which a player could pass for somebody who runs the site. */
#ifndef MORPION_API_STAFF_NAMES_H
#define MORPION_API_STAFF_NAMES_H

#include <stdbool.h>

/* In English or French, however it is spaced or accented, and with digits for letters too. It
 * spares people who are really called Padmini or Ahmad Min, and a bot called morpion-7. */
bool staff_name_is_one(const char *name);

#endif
