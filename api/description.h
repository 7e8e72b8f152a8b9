/* The whole of /openapi.json, inside the binary. The build joins it from its parts. */
#ifndef MORPION_API_DESCRIPTION_H
#define MORPION_API_DESCRIPTION_H

#include "db/embedded.h"

extern const EmbeddedFile API_DESCRIPTION[];

#endif
