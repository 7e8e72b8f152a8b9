#include "server/commands/command.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/number.h"

enum { VARIABLE_SIZE = 64, NO_FLAG = 1, FIRST_FLAG = 256, GO_ON = -1 };

int command_fail(int status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fputs("morpion: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    return status;
}

bool command_fail_output(void) {
    clearerr(stdout); /* so that it is told once */
    return command_fail(false, "cannot write to standard output: %s", strerror(errno));
}

int command_fail_database(const char *database, const char *error) {
    char name[STORE_NAME_SIZE];
    store_name_location(database, name);
    return command_fail(EXIT_FAILURE, "cannot use the database %s: %s", name, error);
}

Store *command_open_store(const char *database, StoreRole role) {
    char error[STORE_ERROR_SIZE];
    Store *store = store_open(database, role, error);
    if (!store)
        command_fail_database(database, error);
    return store;
}

static void name_variable(const Flag *flag, char variable[VARIABLE_SIZE]) {
    snprintf(variable, VARIABLE_SIZE, "MORPION_%s", flag->name);
    for (char *c = variable; *c; c++)
        *c = (char)(*c == '-' ? '_' : toupper(*c));
}

static int print_help(const Command *command) {
    printf("usage: morpion %s [FLAGS]%s%s\n\n%s.\n\n", command->name,
           !command->rest_name      ? ""
           : command->rest_is_mixed ? " "
                                    : " -- ",
           command->rest_name ? command->rest_name : "", command->summary);
    fputs(command->more_help ? command->more_help : "", stdout);
    for (const Flag *flag = command->flags; flag->name; flag++) {
        char variable[VARIABLE_SIZE];
        name_variable(flag, variable);
        printf("  --%s %s%*s(%s)\n      %s", flag->name, flag->value_name ? flag->value_name : "",
               flag->value_name ? 1 : 0, "", variable, flag->help);
        if (flag->fallback && *flag->fallback)
            printf("; default: %s", flag->fallback);
        putchar('\n');
    }
    puts("\nA flag wins over its environment variable.");
    return EXIT_SUCCESS;
}

static int read_flags(Arguments *arguments, int argc, char **argv) {
    const Command *command = arguments->command;
    struct option options[COMMAND_MAX_FLAGS + 3] = {{"help", no_argument, NULL, 'h'},
                                                    {"version", no_argument, NULL, 'V'}};
    for (int i = 0; command->flags[i].name; i++)
        options[i + 2] = (struct option){
            command->flags[i].name, command->flags[i].value_name ? required_argument : no_argument,
            NULL, FIRST_FLAG + i};
    opterr = 0;
    /* "-" has getopt hand over other words in their place, and "+" has it stop at the first. With
     * ":" it tells a missing value from an unknown flag. */
    const char *letters = command->rest_is_mixed ? "-:h" : "+:h";
    size_t rest_count = 0;
    for (int found, at = optind; (found = getopt_long(argc, argv, letters, options, NULL)) != -1;
         at = optind) {
        if (found == NO_FLAG) {
            argv[++rest_count] = optarg; /* over words that were read already */
            continue;
        }
        if (found == 'h')
            return print_help(command);
        if (found == 'V')
            return puts("morpion " MORPION_VERSION) < 0;
        if (found < FIRST_FLAG) /* the value is left out, since it may be a secret */
            return command_fail(EXIT_USAGE, "%.*s %s; see morpion %s --help",
                                (int)strcspn(argv[at], "="), argv[at],
                                found == ':'           ? "needs a value"
                                : optopt >= FIRST_FLAG ? "takes no value"
                                                       : "is no flag of this command",
                                command->name);
        const Flag *flag = &command->flags[found - FIRST_FLAG];
        const char **value = &arguments->values[found - FIRST_FLAG];
        if (*value && flag->is_list)
            return command_fail(EXIT_USAGE, "give --%s once, with its values separated by commas",
                                flag->name);
        *value = optarg ? optarg : "true";
        if (flag->is_repeatable) {
            buffer_format(&arguments->joined, "%s%s", arguments->joined.size ? " " : "", optarg);
            *value = arguments->joined.data;
        }
    }
    arguments->rest = memmove(argv + optind - rest_count, argv + 1, rest_count * sizeof *argv);
    return GO_ON;
}

static bool is_among(const char *text, const char *const *words) {
    while (*words && strcasecmp(text, *words) != 0)
        words++;
    return *words;
}

static int complete_flag(const Flag *flag, const char **value) {
    char variable[VARIABLE_SIZE];
    name_variable(flag, variable);
    const char *inherited = getenv(variable);
    if (*value && !**value && !(flag->fallback && !*flag->fallback))
        return command_fail(EXIT_USAGE, "--%s needs a value", flag->name);
    if (!*value)
        *value = inherited && *inherited ? inherited : flag->fallback;
    if (!*value)
        return flag->required ? command_fail(EXIT_USAGE, "--%s is needed", flag->name) : GO_ON;
    if (flag->value_name || is_among(*value, (const char *[]){"1", "true", "yes", "on", NULL}))
        return GO_ON;
    if (!is_among(*value, (const char *[]){"0", "false", "no", "off", NULL}))
        return command_fail(EXIT_USAGE, "%s must be true or false, not \"%s\"", variable, *value);
    *value = NULL;
    return GO_ON;
}

int command_run(const Command *command, int argc, char **argv) {
    Arguments arguments = {command, .rest = argv + argc};
    int status = read_flags(&arguments, argc, argv);
    for (int i = 0; status == GO_ON && command->flags[i].name; i++)
        status = complete_flag(&command->flags[i], &arguments.values[i]);
    if (status == GO_ON && *arguments.rest && !command->rest_name) {
        char word[STORE_NAME_SIZE]; /* it may be a URL with a password */
        store_name_location(*arguments.rest, word);
        status = command_fail(EXIT_USAGE,
                              "%s takes only flags, and \"%s\" is none; see morpion %s --help",
                              command->name, word, command->name);
    }
    if (status == GO_ON)
        status = command->run(&arguments);
    buffer_free(&arguments.joined);
    return status;
}

static int find_flag(const Command *command, const char *flag) {
    for (int i = 0; command->flags[i].name; i++)
        if (strcmp(command->flags[i].name, flag) == 0)
            return i;
    return -1;
}

bool argument_is_known(const Arguments *arguments, const char *flag) {
    return find_flag(arguments->command, flag) >= 0;
}

const char *argument_text(const Arguments *arguments, const char *flag) {
    if (!argument_is_known(arguments, flag))
        abort();
    return arguments->values[find_flag(arguments->command, flag)];
}

bool argument_number(const Arguments *arguments, const char *flag, int min, int max, int *number) {
    const char *text = argument_text(arguments, flag);
    if (!text)
        return true;
    long value;
    if (!number_read(text, min, max, &value))
        return command_fail(false, "--%s takes a whole number from %d to %d, not \"%s\"", flag, min,
                            max, text);
    *number = (int)value;
    return true;
}
