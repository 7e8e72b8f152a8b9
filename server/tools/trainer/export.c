#include "server/tools/trainer/export.h"

#include <math.h>

enum { LINE_LENGTH = 1024 };

static long quantise(const Model *model, int row, int unit) {
    float weight = model->rows[row][unit];
    if (row < ROW_HEADS)
        return lroundf(weight * UNIT_ONE);
    if (row == ROW_HEAD_BIASES)
        return lroundf(weight * SCORE_ONE);
    return lroundf((weight + model->rows[ROW_SHARED_HEAD][unit]) * HEAD_ONE);
}

void export_text(const Model *model, char text[WEIGHTS_LENGTH]) {
    for (int row = 0; row < NETWORK_ROWS; row++) {
        for (int unit = 0; unit < NETWORK_UNITS; unit++) {
            long stored = quantise(model, row, unit) + WEIGHT_OFFSET;
            *text++ = (char)(WEIGHT_DIGIT_ZERO + stored / WEIGHT_BASE);
            *text++ = (char)(WEIGHT_DIGIT_ZERO + stored % WEIGHT_BASE);
        }
    }
}

void export_source(const char text[WEIGHTS_LENGTH], FILE *file) {
    fprintf(file,
            "/* Generated from self-play by server/tools/trainer/train.sh: do not edit. weights.h "
            "gives the\n"
            " * format, and docs/training.md the method. */\n"
            "#include \"rules/engine/%s/network.h\"\n\n"
            "// clang-format off\n"
            "const char %s[] =\n\"",
            SUBJECT_SEARCHER->game->word.id, SUBJECT_WEIGHTS_NAME);
    for (int i = 0; i < WEIGHTS_LENGTH; i++) {
        if (i > 0 && i % LINE_LENGTH == 0)
            fputs("\"\n\"", file);
        /* Two question marks could start a trigraph. */
        if (text[i] == '\\' || text[i] == '?')
            fputc('\\', file);
        fputc(text[i], file);
    }
    fputs("\";\n", file);
}
