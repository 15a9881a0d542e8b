#pragma once

#include "search/quantised.h"

#include <array>
#include <limits>

namespace mos {

// A repeated text has equal vectors, and must not take every place.
inline constexpr size_t maxCopies = 3;

// The best estimates so far, over all the segments of one search.
class Shortlist
{
public:
    struct Entry
    {
        float estimate;
        quint32 segment;
        quint32 slot;
    };

    explicit Shortlist(size_t size) : m_size(size) {}

    // Nothing at or below this can still get in.
    [[nodiscard]] float floor() const { return m_floor; }

    void add(const Entry &entry);
    void takeIn(Shortlist &other);
    std::vector<Entry> take();

private:
    void trim();

    size_t m_size;
    float m_floor = std::numeric_limits<float>::lowest();
    std::vector<Entry> m_entries;
    std::array<std::pair<float, quint32>, 256>
        m_repeats{}; // recent estimates by their lowest bits, and how often each came
};

// A few megabytes of vectors, each in a byte for each dimension and again in a bit: the sign of its difference from
// the segment's centre. A scan of the bits estimates every cosine. Not thread-safe.
class Segment
{
public:
    // Padded, as queries must be.
    explicit Segment(size_t dimensions);

    [[nodiscard]] bool isFull() const { return m_ids.size() == m_capacity; }
    [[nodiscard]] size_t count() const { return m_count; }

    void add(qint64 id, const Quantised &vector);
    bool remove(qint64 id);

    void scan(const Vector &query, quint32 number, Shortlist &shortlist) const;
    void prefetch(quint32 slot) const;
    [[nodiscard]] float cosine(const Vector &query, quint32 slot) const;
    [[nodiscard]] qint64 idAt(quint32 slot) const { return m_ids[slot]; }

private:
    void reserveAll();
    void recentre();
    void encode(size_t slot);
    [[nodiscard]] const qint8 *codeAt(size_t slot) const { return m_codes.data() + (slot * m_dimensions); }

    size_t m_dimensions;
    size_t m_capacity;
    size_t m_count = 0;
    qint64 m_lowestId = std::numeric_limits<qint64>::max();
    qint64 m_highestId = 0;
    Vector m_centre;

    std::vector<qint64> m_ids; // 0 once removed
    std::vector<float> m_scales;
    std::vector<qint8> m_codes;

    // These grow by whole blocks.
    std::vector<quint8> m_signs;
    std::vector<float> m_weights; // turns a sum over signs into an unbiased estimate
    std::vector<float> m_offsets; // the difference from the centre, along the centre
};

} // namespace mos
