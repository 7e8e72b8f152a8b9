#include "server/tools/trainer/model.h"

#include <math.h>

enum { BATCH = 2048, WARM_UP_BATCHES = 50 };

static const float MOMENTUM = 0.9F, SMOOTHING = 0.99F, DECAY = 0.01F;
/* These keep the integer network within its ranges. */
static const float INPUT_WEIGHT_LIMIT = 2, HEAD_WEIGHT_LIMIT = 0.99F;
/* Or the weights would grow without end for proven positions. */
static const float TARGET_MARGIN = 0.002F;

typedef struct {
    Model gradient, mean, variance;
    Inputs inputs[BATCH];
    float targets[BATCH];
    alignas(32) float units[BATCH][NETWORK_UNITS]; /* their sums, and then their slopes */
} Fitting;

static float clamp(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

void model_randomise(Model *model, Random *random) {
    *model = (Model){0};
    for (int unit = 0; unit < NETWORK_UNITS; unit++) {
        for (int row = 0; row < ROW_CONTEXTS; row++)
            model->rows[row][unit] = ((float)random_below(random, 2001) - 1000) * 5e-5F;
        for (int row = ROW_CONTEXTS; row < ROW_HEADS; row++)
            model->rows[row][unit] = 0.2F;
        model->rows[ROW_SHARED_HEAD][unit] = unit % 2 ? 0.1F : -0.1F;
    }
}

/* Spelt out as vectors, because GCC would otherwise vectorise across the rows, at half the speed.
 * Both loops take one part of the rows through the whole batch, since that part fits the cache. */
typedef float Vector __attribute__((vector_size(32), may_alias));
enum { PART_VECTORS = 8, PART_UNITS = PART_VECTORS * sizeof(Vector) / sizeof(float) };

_Static_assert(NETWORK_UNITS % PART_UNITS == 0, "a row is whole parts");

static void sum_rows(const Model *model, const Inputs *inputs, int start, float *sums) {
    Vector part[PART_VECTORS] = {0};
    for (int input = 0; input < inputs->count; input++) {
        const Vector *row = (const Vector *)&model->rows[inputs->rows[input]][start];
        for (int i = 0; i < PART_VECTORS; i++)
            part[i] += row[i];
    }
    for (int i = 0; i < PART_VECTORS; i++)
        ((Vector *)(sums + start))[i] = part[i];
}

static void add_to_rows(Model *model, const Inputs *inputs, int start, const float *slopes) {
    Vector part[PART_VECTORS];
    for (int i = 0; i < PART_VECTORS; i++)
        part[i] = ((const Vector *)(slopes + start))[i];
    for (int input = 0; input < inputs->count; input++) {
        Vector *row = (Vector *)&model->rows[inputs->rows[input]][start];
        for (int i = 0; i < PART_VECTORS; i++)
            row[i] += part[i];
    }
}

/* Adds the heads' gradient of the cross-entropy, turns the units' sums into their slopes, and
 * returns the error. */
static float learn_heads(const Model *model, Model *gradient, const Inputs *inputs, float target,
                         float *units) {
    float levels[NETWORK_UNITS];
    const float *own = model->rows[ROW_HEADS + inputs->head];
    const float *shared = model->rows[ROW_SHARED_HEAD];
    float logit = inputs->base + model->rows[ROW_HEAD_BIASES][inputs->head];
    for (int unit = 0; unit < NETWORK_UNITS; unit++) {
        levels[unit] = clamp(units[unit], 0, 1);
        logit += levels[unit] * levels[unit] * (own[unit] + shared[unit]);
    }
    float error = 1 / (1 + expf(-logit)) - clamp(target, TARGET_MARGIN, 1 - TARGET_MARGIN);
    for (int unit = 0; unit < NETWORK_UNITS; unit++) {
        float level = levels[unit];
        units[unit] = (level < 1 ? 2 * error * level : 0) * (own[unit] + shared[unit]);
        levels[unit] = error * level * level;
    }
    for (int unit = 0; unit < NETWORK_UNITS; unit++) {
        gradient->rows[ROW_HEADS + inputs->head][unit] += levels[unit];
        gradient->rows[ROW_SHARED_HEAD][unit] += levels[unit];
    }
    gradient->rows[ROW_HEAD_BIASES][inputs->head] += error;
    return error;
}

static void step(Model *restrict model, Fitting *restrict fitting, float rate) {
    for (int row = 0; row < MODEL_ROWS; row++) {
        float limit = row < ROW_HEADS ? INPUT_WEIGHT_LIMIT : HEAD_WEIGHT_LIMIT;
        for (int unit = 0; unit < NETWORK_UNITS; unit++) {
            float slope = fitting->gradient.rows[row][unit];
            float *mean = &fitting->mean.rows[row][unit];
            float *variance = &fitting->variance.rows[row][unit];
            float *weight = &model->rows[row][unit];
            *mean += (1 - MOMENTUM) * (slope - *mean);
            *variance += (1 - SMOOTHING) * (slope * slope - *variance);
            *weight -= rate * (*mean / sqrtf(*variance + 1e-6F) + DECAY * *weight);
            *weight = clamp(*weight, -limit, limit);
            fitting->gradient.rows[row][unit] = 0;
        }
    }
}

static void draw_batch(Fitting *fitting, const Sample *samples, size_t count, Random *random) {
    const Sample *next = &samples[random_below(random, count)];
    for (int i = 0; i < BATCH; i++) {
        const Sample *sample = next;
        next = &samples[random_below(random, count)];
        __builtin_prefetch(next);
        __builtin_prefetch(&next->target);
        subject_list_inputs(&sample->position, random, &fitting->inputs[i]);
        fitting->targets[i] = sample->target;
    }
}

/* Returns the batch's mean squared error. */
static double learn_batch(const Model *model, Fitting *fitting) {
    double squares = 0;
    for (int start = 0; start < NETWORK_UNITS; start += PART_UNITS)
        for (int i = 0; i < BATCH; i++)
            sum_rows(model, &fitting->inputs[i], start, fitting->units[i]);
    for (int i = 0; i < BATCH; i++) {
        float error = learn_heads(model, &fitting->gradient, &fitting->inputs[i],
                                  fitting->targets[i], fitting->units[i]);
        squares += error * error;
    }
    for (int start = 0; start < NETWORK_UNITS; start += PART_UNITS)
        for (int i = 0; i < BATCH; i++)
            add_to_rows(&fitting->gradient, &fitting->inputs[i], start, fitting->units[i]);
    return squares / BATCH;
}

double model_fit(Model *model, const Sample *samples, size_t count, size_t steps, float rate,
                 Random *random) {
    static Fitting fitting;
    memset(&fitting, 0, sizeof fitting);
    size_t batches = steps / BATCH + 1;
    size_t measured = batches / 10 + 1;
    double squares = 0;
    for (size_t batch = 0; batch < batches; batch++) {
        draw_batch(&fitting, samples, count, random);
        double error = learn_batch(model, &fitting);
        squares += batch + measured >= batches ? error : 0;
        float warmth = fminf(1, (float)(batch + 1) / WARM_UP_BATCHES);
        step(model, &fitting, rate * warmth * (float)(batches - batch) / (float)batches);
    }
    return squares / (double)measured;
}
