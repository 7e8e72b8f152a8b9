/* Java alone cares what a file is called, and is started by a class rather than by a file. */
#ifndef MORPION_SERVER_PROGRAMS_BUILDING_JAVA_H
#define MORPION_SERVER_PROGRAMS_BUILDING_JAVA_H

#include "server/programs/building/files.h"

/* Names a source file after its public class, as javac demands. Adds to `main_class`, unless that
 * is NULL, the full name of its class that has `main`. */
void java_read_source(File *source, Buffer *main_class);

/* Adds the jar's Main-Class, or else its only class that has `main`. False has said why. */
bool java_read_jar(const File *jar, Buffer *main_class, Buffer *log);

#endif
