/* Inputs and host references. The inputs are integers, small enough that no operation rounds and none gives a
 * subnormal number: so every correct device gives the same bits, whether or not it fuses a multiplication. */
#include "checks.h"
#include "../kernels/shapes.h"
#include <stdlib.h>
#include <string.h>

enum {
    COPIED = 65537,
    VECTOR = 4099,
    MATRIX = MATRIX_ROWS * MATRIX_COLUMNS,
    SUMS = 12,
    TERMS = 7 * 3 * 5,
    VIEWED = 4096,
    QUICK_STEPS = 8,
};

static const int32_t view[VIEW_WORDS] = {
    [VIEW_OFFSET] = 1500, [VIEW_EXTENTS] = 7, 3, 5, [VIEW_STRIDES] = 2, -701, 211, [VIEW_KEPT_STRIDE] = 17};

/* A multiplicative hash with two of SplitMix64's constants, so that each input follows from its index alone. */
static uint32_t noise(uint32_t index)
{
    uint64_t mixed = (index + 1) * UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 31) * UINT64_C(0xbf58476d1ce4e5b9);
    return (uint32_t)(mixed >> 32);
}

/* Odd, and so never zero; of either sign, and below 2^bits in size. */
static int32_t signed_noise(uint32_t index, unsigned bits)
{
    const int32_t size = (int32_t)(noise(index) >> (32 - bits) | 1);
    return noise(index) & 1 ? -size : size;
}

static void fill_words(void *in, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        ((uint32_t *)in)[i] = noise(i);
}

static void expect_copy(void *out, const void *in, uint32_t n)
{
    memcpy(out, in, n * sizeof(uint32_t));
}

static void fill_integer(void *in, uint32_t count)
{
    uint32_t *bases = in, *exponents = bases + VECTOR, *moduli = exponents + VECTOR;
    fill_words(in, count);
    for (uint32_t i = 0; i < VECTOR; i++) {
        exponents[i] %= 32;
        moduli[i] |= 2;
    }
}

/* Modular exponentiation, by repeated multiplication. */
static void expect_integer(void *out, const void *in, uint32_t n)
{
    const uint32_t *bases = in, *exponents = bases + n, *moduli = exponents + n;
    for (uint32_t i = 0; i < n; i++) {
        uint64_t power = 1;
        for (uint32_t factor = 0; factor < exponents[i]; factor++)
            power = power * bases[i] % moduli[i];
        ((uint32_t *)out)[i] = (uint32_t)power;
    }
}

/* Four times the result of a multiply-add kernel whose inputs are signed_noise(). */
static int64_t multiply_add(uint32_t i, uint32_t n, unsigned bits)
{
    return (int64_t)signed_noise(i, bits) * signed_noise(n + i, bits) + signed_noise(2 * n + i, bits);
}

/* Products fill nearly all of a type's significand, so a device that computes in a narrower one is caught. */
enum {
    FP16_BITS = 5,
    FP32_BITS = 12,
    FP64_BITS = 26,
};

static void fill_fp32(void *in, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        ((float *)in)[i] = (float)signed_noise(i, FP32_BITS);
}

static void expect_fp32(void *out, const void *in, uint32_t n)
{
    (void)in;
    for (uint32_t i = 0; i < n; i++)
        ((float *)out)[i] = (float)multiply_add(i, n, FP32_BITS) / 4;
}

static void fill_fp64(void *in, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        ((double *)in)[i] = signed_noise(i, FP64_BITS);
}

static void expect_fp64(void *out, const void *in, uint32_t n)
{
    (void)in;
    for (uint32_t i = 0; i < n; i++)
        ((double *)out)[i] = (double)multiply_add(i, n, FP64_BITS) / 4;
}

/* The half that equals `quarters` / 4, which must fit in 11 significant bits. */
static uint16_t half_of_quarters(int64_t quarters)
{
    const uint32_t size = (uint32_t)llabs(quarters);
    if (!size)
        return 0;

    const uint32_t top = 31 - (uint32_t)__builtin_clz(size);
    const uint32_t sign = quarters < 0 ? 0x8000 : 0;
    const uint32_t exponent = top + 15 - 2; /* biased by 15, and less 2 for the division by 4 */
    const uint32_t fraction = size << 10 >> top & 0x3ff;
    return (uint16_t)(sign | exponent << 10 | fraction);
}

/* Decodes an IEEE 754 binary16 number. */
double half_value(uint16_t bits)
{
    const unsigned exponent = bits >> 10 & 0x1f, fraction = bits & 0x3ff;

    double size;
    if (exponent == 0x1f)
        size = fraction ? __builtin_nan("") : __builtin_inf();
    else if (exponent)
        size = (0x400 + fraction) * 0x1p-25 * (1U << exponent);
    else
        size = fraction * 0x1p-24; /* subnormal */
    return bits & 0x8000 ? -size : size;
}

static void fill_fp16(void *in, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        ((uint16_t *)in)[i] = half_of_quarters(INT64_C(4) * signed_noise(i, FP16_BITS));
}

static void expect_fp16(void *out, const void *in, uint32_t n)
{
    (void)in;
    for (uint32_t i = 0; i < n; i++)
        ((uint16_t *)out)[i] = half_of_quarters(multiply_add(i, n, FP16_BITS));
}

static void fill_complex(void *in, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        ((float *)in)[i] = (float)signed_noise(i, FP32_BITS - 1);
}

/* Each complex element times the conjugate of its counterpart in the transposed matrix. */
static void expect_conj(void *out, const void *in, uint32_t n)
{
    (void)n;
    const float *factor = in;
    float *product = out;

    for (size_t column = 0; column < MATRIX_COLUMNS; column++) {
        for (size_t row = 0; row < MATRIX_ROWS; row++) {
            const float *transposed = (const float *)in + 2 * (row * MATRIX_COLUMNS + column);
            const int32_t a = (int32_t)transposed[0], b = (int32_t)transposed[1];
            const int32_t c = (int32_t)factor[0], d = (int32_t)factor[1];
            product[0] = (float)(a * c + b * d);
            product[1] = (float)(a * d - b * c);
            factor += 2;
            product += 2;
        }
    }
}

static void fill_view(void *in, uint32_t count)
{
    fill_words(in, count);
    memcpy(in, view, sizeof view);
}

/* The kernel adds to what the output holds, which is the poison. */
static void expect_reduce(void *out, const void *in, uint32_t n)
{
    (void)n;
    const int32_t *extents = view + VIEW_EXTENTS, *strides = view + VIEW_STRIDES;
    for (int32_t kept = 0; kept < SUMS; kept++) {
        uint32_t sum = POISON * 0x01010101U;
        const int32_t start = view[VIEW_OFFSET] + kept * view[VIEW_KEPT_STRIDE];
        for (int32_t i = 0; i < extents[0]; i++)
            for (int32_t j = 0; j < extents[1]; j++)
                for (int32_t k = 0; k < extents[2]; k++)
                    sum += ((const uint32_t *)in)[start + i * strides[0] + j * strides[1] + k * strides[2]];
        ((uint32_t *)out)[kept] = sum;
    }
}

static void fill_heat(void *in, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        ((float *)in)[i] = (float)(noise(i) >> SOURCE_SHIFT);
}

static const float *row_at(const float *grid, uint32_t y, uint32_t z)
{
    return grid + (size_t)(z % GRID_Z * GRID_Y + y % GRID_Y) * GRID_X;
}

/* One step of a seven-point stencil on a periodic grid. y and z start one period up, so that subtracting 1 cannot go
 * below zero. */
static void expect_diffusion(void *out, const void *in, uint32_t step)
{
    float *heat = out;
    for (uint32_t z = GRID_Z; z < 2 * GRID_Z; z++)
        for (uint32_t y = GRID_Y; y < 2 * GRID_Y; y++) {
            const float *row = row_at(in, y, z), *north = row_at(in, y - 1, z), *south = row_at(in, y + 1, z);
            const float *below = row_at(in, y, z - 1), *above = row_at(in, y, z + 1);
            int32_t west = (int32_t)row[GRID_X - 1], here = (int32_t)row[0];
            for (uint32_t x = 0; x < GRID_X; x++) {
                const int32_t east = (int32_t)row[x + 1 < GRID_X ? x + 1 : 0];
                const int32_t neighbours =
                    west + east + (int32_t)north[x] + (int32_t)south[x] + (int32_t)below[x] + (int32_t)above[x];
                *heat++ = (float)((2 * here + neighbours) >> 3);
                west = here;
                here = east;
            }
        }

    for (uint32_t i = 0; i < GRID_CELLS; i++)
        if ((i + step) % SOURCE_SPACING == 0)
            ((float *)out)[i] = (float)((i ^ step) * SOURCE_FACTOR >> SOURCE_SHIFT);
}

/* name, module, element, inputs, outputs, threads, n, steps, fill, expect */
static const struct kernel_check checks[] = {
    {"transfer", MODULE_BASE, ELEMENT_UINT32, COPIED, COPIED, 0, COPIED, 0, fill_words, expect_copy},
    {"copy", MODULE_BASE, ELEMENT_UINT32, COPIED, COPIED, COPIED, COPIED, 0, fill_words, expect_copy},
    {"integer", MODULE_BASE, ELEMENT_UINT32, 3 * VECTOR, VECTOR, VECTOR, VECTOR, 0, fill_integer, expect_integer},
    {"fp32", MODULE_BASE, ELEMENT_FP32, 3 * VECTOR, VECTOR, VECTOR, VECTOR, 0, fill_fp32, expect_fp32},
    {"conj", MODULE_BASE, ELEMENT_FP32, 2 * MATRIX, 2 * MATRIX, MATRIX, MATRIX, 0, fill_complex, expect_conj},
    {"reduce", MODULE_BASE, ELEMENT_UINT32, VIEWED, SUMS, (TERMS / GROUP_SIZE + 1) * GROUP_SIZE *SUMS, TERMS, 0,
     fill_view, expect_reduce},
    {"diffusion", MODULE_BASE, ELEMENT_FP32, GRID_CELLS, GRID_CELLS, GRID_CELLS, 0, QUICK_STEPS, fill_heat,
     expect_diffusion},
    {"fp64", MODULE_FP64, ELEMENT_FP64, 3 * VECTOR, VECTOR, VECTOR, VECTOR, 0, fill_fp64, expect_fp64},
    {"fp16", MODULE_FP16, ELEMENT_FP16, 3 * VECTOR, VECTOR, VECTOR, VECTOR, 0, fill_fp16, expect_fp16},
};

const struct kernel_check *check_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        if (strcmp(checks[i].name, name) == 0)
            return &checks[i];
    return NULL;
}
