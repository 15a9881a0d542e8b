#include "search/segment.h"

#include "compute/kernels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace mos {
namespace {

using kernels::blockSize;

constexpr size_t bytesPerSegment = 8 << 20; // re-centring one takes a few milliseconds
constexpr size_t slotsPerRound = 512;       // after each, the shortlist's floor has risen
constexpr size_t firstRecentring = 64;
constexpr size_t cacheLine = 64;

// What each pattern of four signs adds to the product with a query, as small whole numbers.
struct SignTables
{
    explicit SignTables(const Vector &query) : entries(query.size() * 4)
    {
        float widest = 0;
        for (size_t at = 0; at < query.size(); at += 4) {
            const float span =
                std::abs(query[at]) + std::abs(query[at + 1]) + std::abs(query[at + 2]) + std::abs(query[at + 3]);
            widest = std::max(widest, span);
            base -= span;
        }
        // Two entries must fit in a byte, and all of them in 16 bits.
        const auto highest = static_cast<float>(std::min<size_t>(127, 0xFFFF / (query.size() / 4)));
        step = std::max(2 * widest / highest, 1e-20F);
        const float levelsPerUnit = 2 / step;
        for (size_t at = 0; at < query.size(); at += 4) {
            const auto gain = [&](size_t dimension, bool positive) {
                const float value = query[at + dimension] * levelsPerUnit;
                return std::max(positive ? value : -value, 0.0F);
            };
            std::array<float, 4> low{};
            std::array<float, 4> high{};
            for (size_t pattern = 0; pattern < 4; ++pattern) {
                low[pattern] = gain(0, pattern & 1) + gain(1, pattern & 2) + 0.5F; // rounds the sum
                high[pattern] = gain(2, pattern & 1) + gain(3, pattern & 2);
            }
            quint8 *table = &entries[at * 4];
            for (const float upper : high) {
                for (const float lower : low)
                    *table++ = static_cast<quint8>(upper + lower);
            }
        }
    }

    std::vector<quint8> entries;
    float step = 0;
    float base = 0;
};

} // namespace

void Shortlist::add(const Entry &entry)
{
    auto &[estimate, count] = m_repeats[std::bit_cast<quint32>(entry.estimate) % m_repeats.size()];
    count = std::exchange(estimate, entry.estimate) == entry.estimate ? count + 1 : 1;
    if (count > maxCopies)
        return;
    m_entries.push_back(entry);
    if (m_entries.size() >= 2 * m_size)
        trim();
}

void Shortlist::trim()
{
    if (m_entries.size() <= m_size)
        return;
    const auto end = m_entries.begin() + static_cast<std::ptrdiff_t>(m_size);
    std::ranges::nth_element(m_entries, end, std::greater(), &Entry::estimate);
    m_floor = std::max(m_floor, end->estimate);
    m_entries.erase(end, m_entries.end());
}

void Shortlist::takeIn(Shortlist &other)
{
    std::ranges::copy(other.take(), std::back_inserter(m_entries));
}

std::vector<Shortlist::Entry> Shortlist::take()
{
    trim();
    return std::move(m_entries);
}

Segment::Segment(size_t dimensions)
    : m_dimensions(dimensions), m_capacity(std::bit_floor(std::max(bytesPerSegment / dimensions, slotsPerRound))),
      m_centre(dimensions)
{}

void Segment::add(qint64 id, const Quantised &vector)
{
    const size_t slot = m_ids.size();
    if (slot == slotsPerRound)
        reserveAll();
    if (slot % blockSize == 0) {
        m_signs.resize(m_signs.size() + (blockSize * m_dimensions / 8));
        m_weights.resize(slot + blockSize);
        m_offsets.resize(slot + blockSize);
    }
    m_ids.push_back(id);
    m_scales.push_back(vector.scale);
    m_codes.resize(m_codes.size() + m_dimensions);
    std::ranges::copy(vector.code, m_codes.end() - static_cast<std::ptrdiff_t>(m_dimensions));
    m_lowestId = std::min(m_lowestId, id);
    m_highestId = std::max(m_highestId, id);
    ++m_count;
    if (m_ids.size() >= firstRecentring && std::has_single_bit(m_ids.size()))
        recentre();
    else
        encode(slot);
}

// Pages that are never touched cost nothing, while growing by steps would leave holes in the heap.
void Segment::reserveAll()
{
    m_ids.reserve(m_capacity);
    m_scales.reserve(m_capacity);
    m_codes.reserve(m_capacity * m_dimensions);
    m_signs.reserve(m_capacity * m_dimensions / 8);
    m_weights.reserve(m_capacity);
    m_offsets.reserve(m_capacity);
}

bool Segment::remove(qint64 id)
{
    const auto found = id < m_lowestId || id > m_highestId ? m_ids.end() : std::ranges::find(m_ids, id);
    if (found == m_ids.end())
        return false;
    const auto slot = static_cast<size_t>(found - m_ids.begin());
    *found = 0;
    m_scales[slot] = 0;
    std::fill_n(&m_codes[slot * m_dimensions], m_dimensions, 0);
    encode(slot);
    --m_count;
    return true;
}

// One person's memories have much in common, and signs say most about what is left without that.
void Segment::recentre()
{
    std::ranges::fill(m_centre, 0.0F);
    for (size_t slot = 0; slot < m_ids.size(); ++slot)
        kernels::table().accumulate(codeAt(slot), m_scales[slot] / static_cast<float>(m_count), m_dimensions,
                                    m_centre.data());
    for (size_t slot = 0; slot < m_ids.size(); ++slot)
        encode(slot);
}

void Segment::encode(size_t slot)
{
    quint8 *signs = &m_signs[(slot / blockSize * blockSize * m_dimensions / 8) + (slot % blockSize)];
    const auto residual =
        kernels::table().encodeSigns(codeAt(slot), m_scales[slot], m_centre.data(), m_dimensions, signs);
    m_weights[slot] = residual.magnitudes > 0 ? residual.squares / residual.magnitudes : 0;
    m_offsets[slot] = residual.alongCentre;
}

// With x = centre + r and q = pull * centre + u: q.x = q.centre + pull * (centre.r) + u.r, and only u.r is estimated.
void Segment::scan(const Vector &query, quint32 number, Shortlist &shortlist) const
{
    const float toCentre = dot(query, m_centre);
    const float pull = toCentre / std::max(dot(m_centre, m_centre), 1e-9F);
    Vector across(m_dimensions);
    std::ranges::transform(query, m_centre, across.begin(), [pull](float q, float c) { return q - (pull * c); });
    const SignTables tables(across);

    std::array<quint16, slotsPerRound> sums{};
    std::array<quint32, slotsPerRound> places{};
    std::array<float, slotsPerRound> estimates{};
    for (size_t first = 0; first < m_weights.size(); first += slotsPerRound) {
        const size_t blocks = std::min(slotsPerRound, m_weights.size() - first) / blockSize;
        kernels::table().sumSigns(&m_signs[first * m_dimensions / 8], blocks, m_dimensions, tables.entries.data(),
                                  sums.data());
        const size_t picked = kernels::table().pickAbove(
            sums.data(), blocks, {&m_weights[first], &m_offsets[first], tables.step, tables.base, pull},
            shortlist.floor() - toCentre, places.data(), estimates.data());
        const bool hasHoles = m_count < m_ids.size();
        for (size_t pick = 0; pick < picked; ++pick) {
            if (const size_t slot = first + places[pick]; slot < m_ids.size() && (!hasHoles || m_ids[slot] != 0))
                shortlist.add({estimates[pick] + toCentre, number, static_cast<quint32>(slot)});
        }
    }
}

void Segment::prefetch(quint32 slot) const
{
    for (size_t at = 0; at < std::min<size_t>(m_dimensions, 8 * cacheLine); at += cacheLine)
        __builtin_prefetch(codeAt(slot) + at);
    __builtin_prefetch(&m_scales[slot]);
    __builtin_prefetch(&m_ids[slot]);
}

float Segment::cosine(const Vector &query, quint32 slot) const
{
    return m_scales[slot] * kernels::table().dot(query.data(), codeAt(slot), m_dimensions);
}

} // namespace mos
