/* openapi.json, inside the binary. */
#ifndef MORPION_API_DESCRIPTION_H
#define MORPION_API_DESCRIPTION_H

#include "db/embedded.h"

extern const EmbeddedFile API_DESCRIPTION[];

#endif
