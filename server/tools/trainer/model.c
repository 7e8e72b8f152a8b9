#include "server/tools/trainer/model.h"

#include <math.h>

enum { BATCH = 2048, SYMMETRIES = 8, WARM_UP_BATCHES = 50, INPUTS_MAX = 256 };

static const float MOMENTUM = 0.9F, SMOOTHING = 0.99F, DECAY = 0.01F;
/* These keep the integer network within its ranges. */
static const float INPUT_WEIGHT_LIMIT = 2, HEAD_WEIGHT_LIMIT = 0.99F;
/* Or the weights would grow without end for proven positions. */
static const float TARGET_MARGIN = 0.002F;

typedef struct {
    Model gradient, mean, variance;
    Lines lines;
    uint16_t turned[SYMMETRIES][GRID_FULL + 1];
} Fitting;

typedef struct {
    int rows[INPUTS_MAX];
    int count;
    int head;
} Inputs;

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

static int turn_square(int square, int symmetry) {
    int row = square / GRID_WIDTH;
    int column = square % GRID_WIDTH;
    row = symmetry & 1 ? GRID_WIDTH - 1 - row : row;
    column = symmetry & 2 ? GRID_WIDTH - 1 - column : column;
    return symmetry & 4 ? column * GRID_WIDTH + row : row * GRID_WIDTH + column;
}

static void begin_fitting(Fitting *fitting) {
    memset(fitting, 0, sizeof *fitting);
    lines_init(&fitting->lines);
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
        for (unsigned squares = 0; squares <= GRID_FULL; squares++)
            for (unsigned left = squares; left;)
                fitting->turned[symmetry][squares] |=
                    grid_bit(turn_square(grid_pop(&left), symmetry));
}

static UltimatePosition turn_position(const UltimatePosition *position, const uint16_t *turned) {
    UltimatePosition result = *position;
    for (int side = SIDE_X; side <= SIDE_O; side++) {
        for (int board = 0; board < GRID_SQUARES; board++)
            result.cells[side][grid_first(turned[grid_bit(board)])] =
                turned[position->cells[side][board]];
        result.won[side] = turned[position->won[side]];
    }
    result.closed = turned[position->closed];
    if (position->next_board != ULTIMATE_ANY_BOARD)
        result.next_board = grid_first(turned[grid_bit(position->next_board)]);
    return result;
}

static void list_inputs(const Lines *lines, const UltimatePosition *position, Inputs *inputs) {
    Node node;
    node_init(&node, lines, position);
    inputs->head = network_head(position, lines, position->next_board);
    int count = 0;
    inputs->rows[count++] = ROW_CONTEXTS + inputs->head / NETWORK_PHASES;
    for (uint64_t bits = node_focused(&node); bits; bits &= bits - 1)
        inputs->rows[count++] =
            ROW_FOCUS +
            network_feature_row(position->next_board, __builtin_ctzll(bits), position->turn);
    for (int board = 0; board < GRID_SQUARES; board++)
        for (uint64_t bits = node.features[board]; bits; bits &= bits - 1)
            inputs->rows[count++] =
                network_feature_row(board, __builtin_ctzll(bits), position->turn);
    inputs->count = count;
}

/* Spelt out as vectors, because GCC would otherwise vectorise across the rows, at half the speed.
 * Both loops take as much of a row at a time as fits the registers. */
typedef float Vector __attribute__((vector_size(32), may_alias));
enum { PART_VECTORS = 8, PART_UNITS = PART_VECTORS * sizeof(Vector) / sizeof(float) };

static void sum_rows(const Model *model, const Inputs *inputs, float *sums) {
    for (int start = 0; start < NETWORK_UNITS; start += PART_UNITS) {
        Vector part[PART_VECTORS] = {0};
        for (int input = 0; input < inputs->count; input++) {
            const Vector *row = (const Vector *)&model->rows[inputs->rows[input]][start];
            for (int i = 0; i < PART_VECTORS; i++)
                part[i] += row[i];
        }
        memcpy(sums + start, part, sizeof part);
    }
}

static void add_to_rows(Model *model, const Inputs *inputs, const float *slopes) {
    for (int start = 0; start < NETWORK_UNITS; start += PART_UNITS) {
        Vector part[PART_VECTORS];
        memcpy(part, slopes + start, sizeof part);
        for (int input = 0; input < inputs->count; input++) {
            Vector *row = (Vector *)&model->rows[inputs->rows[input]][start];
            for (int i = 0; i < PART_VECTORS; i++)
                row[i] += part[i];
        }
    }
}

/* Adds the gradient of the cross-entropy, and returns the error. */
static float learn(const Model *model, Model *gradient, const Inputs *inputs, float target) {
    float levels[NETWORK_UNITS];
    float slopes[NETWORK_UNITS];
    const float *own = model->rows[ROW_HEADS + inputs->head];
    const float *shared = model->rows[ROW_SHARED_HEAD];
    sum_rows(model, inputs, levels);
    float logit = model->rows[ROW_HEAD_BIASES][inputs->head];
    for (int unit = 0; unit < NETWORK_UNITS; unit++) {
        levels[unit] = clamp(levels[unit], 0, 1);
        logit += levels[unit] * levels[unit] * (own[unit] + shared[unit]);
    }
    float error = 1 / (1 + expf(-logit)) - clamp(target, TARGET_MARGIN, 1 - TARGET_MARGIN);
    for (int unit = 0; unit < NETWORK_UNITS; unit++) {
        float level = levels[unit];
        slopes[unit] = (level < 1 ? 2 * error * level : 0) * (own[unit] + shared[unit]);
        levels[unit] = error * level * level;
    }
    add_to_rows(gradient, inputs, slopes);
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

/* Returns the batch's mean squared error. */
static double learn_batch(const Model *model, Fitting *fitting, const Sample *samples, size_t count,
                          Random *random) {
    double squares = 0;
    const Sample *next = &samples[random_below(random, count)];
    for (int i = 0; i < BATCH; i++) {
        const Sample *sample = next;
        next = &samples[random_below(random, count)];
        __builtin_prefetch(next);
        __builtin_prefetch(&next->target);
        UltimatePosition position =
            turn_position(&sample->position, fitting->turned[random_below(random, SYMMETRIES)]);
        Inputs inputs;
        list_inputs(&fitting->lines, &position, &inputs);
        float error = learn(model, &fitting->gradient, &inputs, sample->target);
        squares += error * error;
    }
    return squares / BATCH;
}

double model_fit(Model *model, const Sample *samples, size_t count, size_t steps, float rate,
                 Random *random) {
    static Fitting fitting;
    begin_fitting(&fitting);
    size_t batches = steps / BATCH + 1;
    size_t measured = batches / 10 + 1;
    double squares = 0;
    for (size_t batch = 0; batch < batches; batch++) {
        double error = learn_batch(model, &fitting, samples, count, random);
        squares += batch + measured >= batches ? error : 0;
        float warmth = fminf(1, (float)(batch + 1) / WARM_UP_BATCHES);
        step(model, &fitting, rate * warmth * (float)(batches - batch) / (float)batches);
    }
    return squares / (double)measured;
}
