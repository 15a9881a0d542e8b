#include "compute/kernels.h"

#include <algorithm>
#include <array>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/module/kernels.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle)
#include <hwy/highway.h>
// It needs the one above.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace mos::kernels::HWY_NAMESPACE { // NOLINT(readability-identifier-naming)

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 8>;

#if HWY_TARGET == HWY_SCALAR

void sumSigns(const uint8_t *blocks, size_t blockCount, size_t dimensions, const uint8_t *tables, uint16_t *sums)
{
    for (size_t vector = 0; vector < blockCount * blockSize; ++vector) {
        const uint8_t *signs = blocks + (vector / blockSize * blockSize * dimensions / 8) + (vector % blockSize);
        int sum = 0;
        for (size_t at = 0; at < dimensions / 8 * blockSize; at += blockSize)
            sum += tables[at + (signs[at] & 15)] + tables[at + 16 + (signs[at] >> 4)];
        sums[vector] = static_cast<uint16_t>(sum);
    }
}

#else

// A byte shuffle looks up 16 or 32 vectors' signs at once. Two neighbours' bytes are summed as one 16 bit number, and
// the upper one's share is taken out at the end.
void sumSigns(const uint8_t *blocks, size_t blockCount, size_t dimensions, const uint8_t *tables, uint16_t *sums)
{
    const hn::CappedTag<uint8_t, blockSize> bytes;
    const hn::Repartition<uint16_t, decltype(bytes)> words;
    const auto lowHalf = hn::Set(bytes, 15);
    const size_t blockBytes = dimensions / 8 * blockSize;
    for (size_t block = 0; block < blockCount; ++block) {
        for (size_t first = 0; first < blockSize; first += hn::Lanes(bytes)) {
            const uint8_t *signs = blocks + (block * blockBytes) + first;
            auto both = hn::Zero(words);
            auto upper = hn::Zero(words);
            for (size_t at = 0; at < blockBytes; at += blockSize) {
                const auto patterns = hn::LoadU(bytes, signs + at);
                const auto low = hn::TableLookupBytes(hn::LoadDup128(bytes, tables + at), hn::And(patterns, lowHalf));
                const auto high =
                    hn::TableLookupBytes(hn::LoadDup128(bytes, tables + at + 16), hn::ShiftRight<4>(patterns));
                const auto pair = hn::BitCast(words, hn::Add(low, high));
                both = hn::Add(both, pair);
                upper = hn::Add(upper, hn::ShiftRight<8>(pair));
            }
            hn::StoreInterleaved2(hn::Sub(both, hn::ShiftLeft<8>(upper)), upper, words,
                                  sums + (block * blockSize) + first);
        }
    }
}

#endif

template <typename Integer>
HWY_INLINE auto loadAsFloats(const Integer *values)
{
    const Floats floats;
    const hn::Rebind<Integer, Floats> narrow;
    return hn::ConvertTo(floats, hn::PromoteTo(hn::RebindToSigned<Floats>(), hn::LoadU(narrow, values)));
}

template <typename Values>
HWY_INLINE float total(Values values)
{
    return hn::GetLane(hn::SumOfLanes(Floats(), values));
}

size_t pickAbove(const uint16_t *sums, size_t blockCount, const Estimator &estimator, float floor, uint32_t *places,
                 float *estimates)
{
    const Floats floats;
    const auto step = hn::Set(floats, estimator.step);
    const auto base = hn::Set(floats, estimator.base);
    const auto pull = hn::Set(floats, estimator.pull);
    size_t count = 0;
    for (size_t first = 0; first < blockCount * blockSize; first += hn::Lanes(floats)) {
        const auto estimate =
            hn::MulAdd(hn::LoadU(floats, estimator.weights + first), hn::MulAdd(loadAsFloats(sums + first), step, base),
                       hn::Mul(hn::LoadU(floats, estimator.offsets + first), pull));
        if (hn::AllFalse(floats, hn::Gt(estimate, hn::Set(floats, floor))))
            continue;
        std::array<float, 8> lanes{};
        hn::StoreU(estimate, floats, lanes.data());
        for (size_t lane = 0; lane < hn::Lanes(floats); ++lane) {
            places[count] = static_cast<uint32_t>(first + lane);
            estimates[count] = lanes[lane];
            count += lanes[lane] > floor ? 1 : 0;
        }
    }
    return count;
}

float dot(const float *query, const int8_t *code, size_t dimensions)
{
    const Floats floats;
    const size_t lanes = hn::Lanes(floats);
    auto even = hn::Zero(floats);
    auto odd = hn::Zero(floats);
    for (size_t at = 0; at < dimensions; at += 2 * lanes) {
        even = hn::MulAdd(hn::LoadU(floats, query + at), loadAsFloats(code + at), even);
        odd = hn::MulAdd(hn::LoadU(floats, query + at + lanes), loadAsFloats(code + at + lanes), odd);
    }
    return total(hn::Add(even, odd));
}

Residual encodeSigns(const int8_t *code, float scale, const float *centre, size_t dimensions, uint8_t *signs)
{
    const Floats floats;
    auto squares = hn::Zero(floats);
    auto magnitudes = hn::Zero(floats);
    auto alongCentre = hn::Zero(floats);
    for (size_t first = 0; first < dimensions; first += 8, signs += blockSize) {
        unsigned byte = 0;
        for (size_t lane = 0; lane < 8; lane += hn::Lanes(floats)) {
            const auto middle = hn::LoadU(floats, centre + first + lane);
            const auto residual = hn::MulSub(loadAsFloats(code + first + lane), hn::Set(floats, scale), middle);
            squares = hn::MulAdd(residual, residual, squares);
            magnitudes = hn::Add(magnitudes, hn::Abs(residual));
            alongCentre = hn::MulAdd(residual, middle, alongCentre);
            std::array<uint8_t, 8> bits{};
            hn::StoreMaskBits(floats, hn::Gt(residual, hn::Zero(floats)), bits.data());
            byte |= unsigned(bits[0]) << lane;
        }
        *signs = static_cast<uint8_t>(byte);
    }
    return {total(squares), total(magnitudes), total(alongCentre)};
}

void accumulate(const int8_t *code, float scale, size_t dimensions, float *sum)
{
    const Floats floats;
    for (size_t at = 0; at < dimensions; at += hn::Lanes(floats))
        hn::StoreU(hn::MulAdd(loadAsFloats(code + at), hn::Set(floats, scale), hn::LoadU(floats, sum + at)), floats,
                   sum + at);
}

// Four sums at a time, since each must wait for its last addition.
void addProduct(const float *input, size_t rows, const float *matrix, size_t columns, float *sum)
{
    const Floats floats;
    const size_t lanes = hn::Lanes(floats);
    for (size_t column = 0; column < columns; column += 4 * lanes) {
        auto first = hn::LoadU(floats, sum + column);
        auto second = hn::LoadU(floats, sum + column + lanes);
        auto third = hn::LoadU(floats, sum + column + (2 * lanes));
        auto fourth = hn::LoadU(floats, sum + column + (3 * lanes));
        for (size_t row = 0; row < rows; ++row) {
            const auto factor = hn::Set(floats, input[row]);
            const float *weights = matrix + (row * columns) + column;
            first = hn::MulAdd(factor, hn::LoadU(floats, weights), first);
            second = hn::MulAdd(factor, hn::LoadU(floats, weights + lanes), second);
            third = hn::MulAdd(factor, hn::LoadU(floats, weights + (2 * lanes)), third);
            fourth = hn::MulAdd(factor, hn::LoadU(floats, weights + (3 * lanes)), fourth);
        }
        hn::StoreU(first, floats, sum + column);
        hn::StoreU(second, floats, sum + column + lanes);
        hn::StoreU(third, floats, sum + column + (2 * lanes));
        hn::StoreU(fourth, floats, sum + column + (3 * lanes));
    }
}

template <typename Values>
HWY_INLINE Values sigmoid(Values values)
{
    const Floats floats;
    const auto one = hn::Set(floats, 1);
    return hn::Div(one, hn::Add(one, hn::Exp(floats, hn::Min(hn::Neg(values), hn::Set(floats, 80)))));
}

void advanceGru(const float *byInput, const float *byState, size_t size, float *state)
{
    const Floats floats;
    for (size_t at = 0; at < size; at += hn::Lanes(floats)) {
        const auto reset = sigmoid(hn::Add(hn::LoadU(floats, byInput + at), hn::LoadU(floats, byState + at)));
        const auto kept =
            sigmoid(hn::Add(hn::LoadU(floats, byInput + size + at), hn::LoadU(floats, byState + size + at)));
        const auto sum = hn::MulAdd(reset, hn::LoadU(floats, byState + (2 * size) + at),
                                    hn::LoadU(floats, byInput + (2 * size) + at));
        const auto fresh = hn::MulSub(hn::Set(floats, 2), sigmoid(hn::Add(sum, sum)), hn::Set(floats, 1)); // tanh
        hn::StoreU(hn::MulAdd(kept, hn::Sub(hn::LoadU(floats, state + at), fresh), fresh), floats, state + at);
    }
}

void fillTable(Table *table)
{
    *table = {sumSigns, pickAbove, dot, encodeSigns, accumulate, addProduct, advanceGru, hwy::TargetName(HWY_TARGET)};
}

} // namespace mos::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mos::kernels {

HWY_EXPORT(fillTable);

void fillChosenTable(Table *table)
{
    HWY_DYNAMIC_DISPATCH(fillTable)(table);
}

} // namespace mos::kernels

int64_t mosInstructionSets()
{
    hwy::SetSupportedTargetsForTest(0);
    return hwy::SupportedTargets() & HWY_TARGETS;
}

void mosKernelsFor(int64_t set, mos::kernels::Table *table)
{
    hwy::SetSupportedTargetsForTest(set);
    mos::kernels::fillChosenTable(table);
}
#endif
