#include "server/programs/log_tail.h"

#include "common/buffer.h"

enum { MOST_LINES = 20, LONGEST_LINE = 300 };

static bool continues_a_character(unsigned char byte) {
    return (byte & 0xc0) == 0x80;
}

static void add_line(Buffer *out, const unsigned char *line, size_t size) {
    for (size_t i = 0; i < size && (i < LONGEST_LINE || continues_a_character(line[i])); i++) {
        /* U+0080 to U+009F are controls too, and take two bytes. */
        bool is_long_control = line[i] == 0xc2 && line[i + 1] < 0xa0;
        bool is_control = is_long_control || line[i] < ' ' || line[i] == 0x7f;
        buffer_add(out, is_control ? " " : (const char *)&line[i], 1);
        i += is_long_control;
    }
    buffer_text(out, size > LONGEST_LINE ? "...\n" : "\n");
}

char *log_tail(const char *log, const char *prefix) {
    const char *end = log + strlen(log);
    while (end > log && end[-1] == '\n')
        end--;
    const char *line = end;
    for (int count = 0; line > log && (line[-1] != '\n' || ++count < MOST_LINES);)
        line--;
    Buffer out = {0};
    buffer_text(&out, "");
    for (size_t size; line < end; line += size + 1) {
        size = strcspn(line, "\n");
        buffer_format(&out, "%s  | ", prefix);
        add_line(&out, (const unsigned char *)line, size);
    }
    return out.data;
}
