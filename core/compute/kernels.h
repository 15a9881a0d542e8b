#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

// The inner loops of the vector index and the tagger, compiled for each instruction set. They are in a module that is
// loaded at the first use, along with ONNX Runtime: starting those libraries would take a third of a command's time.
namespace mos::kernels {

// Dimensions are padded to a multiple of this, and signs are kept in blocks of this many vectors.
inline constexpr size_t blockSize = 32;

// estimate = weight * (sum * step + base) + offset * pull
struct Estimator
{
    const float *weights;
    const float *offsets;
    float step;
    float base;
    float pull;
};

// Of the residual, code * scale - centre.
struct Residual
{
    float squares;
    float magnitudes;
    float alongCentre;
};

struct Table
{
    // A block holds, for each 8 dimensions, a byte of signs from each of its vectors. `tables` has 16 entries for each
    // 4 dimensions: what the query gains from that pattern of signs. Writes the sum for each vector.
    void (*sumSigns)(const uint8_t *blocks, size_t blockCount, size_t dimensions, const uint8_t *tables,
                     uint16_t *sums);
    // Writes the places and estimates of the vectors above `floor`, and returns their number.
    size_t (*pickAbove)(const uint16_t *sums, size_t blockCount, const Estimator &estimator, float floor,
                        uint32_t *places, float *estimates);
    float (*dot)(const float *query, const int8_t *code, size_t dimensions);
    // Writes the residual's signs, 8 to a byte, `blockSize` bytes apart.
    Residual (*encodeSigns)(const int8_t *code, float scale, const float *centre, size_t dimensions, uint8_t *signs);
    // Adds code * scale to `sum`.
    void (*accumulate)(const int8_t *code, float scale, size_t dimensions, float *sum);

    // Adds input * matrix to `sum`. The matrix lies row by row, and its columns are a multiple of `blockSize`.
    void (*addProduct)(const float *input, size_t rows, const float *matrix, size_t columns, float *sum);
    // One step of a gated recurrent unit. Both products hold the reset, update and candidate parts, in that order.
    void (*advanceGru)(const float *byInput, const float *byState, size_t size, float *state);

    const char *instructionSet;
};

// For the best instruction set that this processor runs.
const Table &table();

// Each set that this build has and this processor runs, and a way to choose one, so that tests can compare them.
std::vector<int64_t> instructionSets();
void useInstructionSet(int64_t set); // 0 for the best

// A function of the module, or of a library that it loads. Ends the program if the module is not installed.
void *moduleSymbol(const char *name);

} // namespace mos::kernels

// What the module exports.
extern "C" {
[[gnu::visibility("default")]] int64_t mosInstructionSets(); // a bit for each
[[gnu::visibility("default")]] void mosKernelsFor(int64_t set, mos::kernels::Table *table);
}
