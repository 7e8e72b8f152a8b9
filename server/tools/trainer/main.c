/* The steps from which train.sh makes the weights of a game's search. */
#include <err.h>
#include <math.h>
#include <stdlib.h>

#include "server/tools/trainer/export.h"
#include "server/tools/trainer/selfplay.h"

static const char USAGE[] =
    "usage: trainer new MODEL                            start from random weights\n"
    "       trainer play MODEL SAMPLES COUNT NODES SEED  write COUNT samples of self-play\n"
    "       trainer fit MODEL STEPS RATE SAMPLES...      improve the model in place\n"
    "       trainer export MODEL                         print it as weights.c\n";

static Model model;
static char weights[WEIGHTS_LENGTH];

static double read_number(const char *text) {
    char *end = NULL;
    double number = strtod(text, &end);
    if (*end || !(number > 0 && number < 1e12))
        errx(2, "%s is not a number above 0 and below 1e12", text);
    return number;
}

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file)
        err(1, "%s", path);
    return file;
}

static void close_file(FILE *file, const char *path) {
    if (ferror(file) || fclose(file))
        err(1, "%s", path);
}

static void load_model(const char *path) {
    FILE *file = open_file(path, "rb");
    if (fread(&model, sizeof model, 1, file) != 1 || fgetc(file) != EOF)
        errx(1, "%s is not a model of this network", path);
    close_file(file, path);
    export_text(&model, weights);
}

static void save_model(const char *path) {
    FILE *file = open_file(path, "wb");
    fwrite(&model, sizeof model, 1, file);
    close_file(file, path);
}

static void play(const char *path, size_t count, uint64_t nodes, Random random) {
    void *memory = subject_prepare(weights);
    FILE *file = open_file(path, "wb");
    for (size_t written = 0; written < count && !ferror(file);) {
        Sample samples[SELFPLAY_MOST_SAMPLES];
        int made = selfplay_game(memory, &random, nodes, samples);
        written += fwrite(samples, sizeof *samples, made, file);
    }
    close_file(file, path);
}

static Sample *append_samples(Sample *samples, size_t *count, const char *path) {
    FILE *file = open_file(path, "rb");
    fseek(file, 0, SEEK_END);
    long size = ftell(file);
    if (size <= 0 || size % sizeof *samples)
        errx(1, "%s is not a file of samples", path);
    rewind(file);
    Sample *grown = realloc(samples, *count * sizeof *samples + size);
    if (!grown)
        err(1, "%s", path);
    *count += fread(grown + *count, sizeof *grown, size / sizeof *grown, file);
    close_file(file, path);
    return grown;
}

static void fit(size_t steps, float rate, char **paths) {
    Sample *samples = NULL;
    size_t count = 0;
    subject_prepare(weights);
    for (; *paths; paths++)
        samples = append_samples(samples, &count, *paths);
    double error = model_fit(&model, samples, count, steps, rate, &(Random){count});
    printf("%zu samples, mean squared error %.5f\n", count, error);
    free(samples);
}

int main(int argc, char **argv) {
    if (argc == 3 && !strcmp(argv[1], "new")) {
        model_randomise(&model, &(Random){0});
        save_model(argv[2]);
    } else if (argc == 7 && !strcmp(argv[1], "play")) {
        load_model(argv[2]);
        play(argv[3], (size_t)read_number(argv[4]), (uint64_t)ceil(read_number(argv[5])),
             (Random){(uint64_t)read_number(argv[6])});
    } else if (argc >= 6 && !strcmp(argv[1], "fit")) {
        load_model(argv[2]);
        fit((size_t)read_number(argv[3]), (float)read_number(argv[4]), argv + 5);
        save_model(argv[2]);
    } else if (argc == 3 && !strcmp(argv[1], "export")) {
        load_model(argv[2]);
        export_source(weights, stdout);
        close_file(stdout, "standard output");
    } else {
        fputs(USAGE, stderr);
        return 2;
    }
    return 0;
}
