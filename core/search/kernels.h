#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

// The inner loops of the vector index, compiled for each instruction set and chosen when the program runs.
namespace mos::kernels {

// Dimensions are padded to a multiple of this, and signs are kept in blocks of this many vectors.
inline constexpr size_t blockSize = 32;

// A block holds, for each 8 dimensions, a byte of signs from each of its vectors. `tables` has 16 entries for each 4
// dimensions: what the query gains from that pattern of signs. Writes the sum for each vector.
void sumSigns(const uint8_t *blocks, size_t blockCount, size_t dimensions, const uint8_t *tables, uint16_t *sums);

// estimate = weight * (sum * step + base) + offset * pull
struct Estimator
{
    const float *weights;
    const float *offsets;
    float step;
    float base;
    float pull;
};

// Writes the places and estimates of the vectors above `floor`, and returns their number.
size_t pickAbove(const uint16_t *sums, size_t blockCount, const Estimator &estimator, float floor, uint32_t *places,
                 float *estimates);

float dot(const float *query, const int8_t *code, size_t dimensions);

// Of the residual, code * scale - centre.
struct Residual
{
    float squares;
    float magnitudes;
    float alongCentre;
};

// Writes the residual's signs, 8 to a byte, `blockSize` bytes apart.
Residual encodeSigns(const int8_t *code, float scale, const float *centre, size_t dimensions, uint8_t *signs);

// Adds code * scale to `sum`.
void accumulate(const int8_t *code, float scale, size_t dimensions, float *sum);

const char *instructionSet();

// Each that this build has and this processor runs, and a way to choose one, so that tests can compare them.
std::vector<int64_t> instructionSets();
void useInstructionSet(int64_t set); // 0 for the best

} // namespace mos::kernels
