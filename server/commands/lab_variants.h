/* The variants that `morpion lab` is asked for. */
#ifndef MORPION_SERVER_COMMANDS_LAB_VARIANTS_H
#define MORPION_SERVER_COMMANDS_LAB_VARIANTS_H

#include "server/commands/command.h"
#include "server/lab/study.h"

/* From --game, --options, --vary and --blank-each. False has told the user why. */
bool lab_read_variants(const Arguments *arguments, Study *study);

#endif
