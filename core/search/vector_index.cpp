#include "search/vector_index.h"

#include "compute/kernels.h"

#include <QFutureSynchronizer>
#include <QThread>
#include <QtConcurrentRun>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <span>

namespace mos {
namespace {

constexpr size_t prefetchAhead = 8;
constexpr size_t vectorsPerThread = 50'000; // fewer are scanned before another thread has woken
constexpr size_t maxThreads = 4;

// The more vectors there are, the more of them a noisy estimate can put ahead of a true neighbour.
size_t shortlistSize(size_t limit, size_t vectors)
{
    return (4 * limit) + static_cast<size_t>(std::sqrt(vectors));
}

// One core cannot read memory as fast as it could scan it, so a large index is shared out.
std::vector<Shortlist::Entry> scanAll(const std::vector<const Segment *> &segments, const Vector &query, size_t vectors,
                                      size_t limit)
{
    const auto cores = static_cast<size_t>(std::max(QThread::idealThreadCount(), 1));
    std::vector<Shortlist> shortlists(std::clamp<size_t>(vectors / vectorsPerThread, 1, std::min(cores, maxThreads)),
                                      Shortlist(shortlistSize(limit, vectors)));
    std::atomic<size_t> taken = 0;
    const auto scanInto = [&](Shortlist &shortlist) {
        for (size_t number = 0; (number = taken++) < segments.size();)
            segments[number]->scan(query, static_cast<quint32>(number), shortlist);
    };
    QFutureSynchronizer<void> helpers;
    for (Shortlist &other : std::span(shortlists).subspan(1))
        helpers.addFuture(QtConcurrent::run([&scanInto, &other] { scanInto(other); }));
    scanInto(shortlists.front());
    helpers.waitForFinished();
    for (Shortlist &other : std::span(shortlists).subspan(1))
        shortlists.front().takeIn(other);
    return shortlists.front().take();
}

} // namespace

void keepNearest(std::vector<Neighbour> &neighbours, size_t limit)
{
    const auto isFarther = [](const Neighbour &a, const Neighbour &b) {
        return std::pair(a.cosine, a.passageId) < std::pair(b.cosine, b.passageId);
    };
    std::ranges::make_heap(neighbours, isFarther);
    std::vector<Neighbour> kept;
    for (; !neighbours.empty() && kept.size() < limit; neighbours.pop_back()) {
        std::ranges::pop_heap(neighbours, isFarther);
        if (kept.size() < maxCopies || kept[kept.size() - maxCopies].cosine != neighbours.back().cosine)
            kept.push_back(neighbours.back());
    }
    neighbours = std::move(kept);
}

VectorIndex::VectorIndex(size_t dimensions)
    : m_dimensions(dimensions),
      m_padded((dimensions + kernels::blockSize - 1) / kernels::blockSize * kernels::blockSize)
{}

void VectorIndex::add(Partition partition, qint64 passageId, const Quantised &vector)
{
    if (static_cast<size_t>(vector.code.size()) != m_dimensions)
        return;
    const QWriteLocker lock(&m_lock);
    std::vector<Segment> &segments = m_partitions[partition];
    if (segments.empty() || segments.back().isFull())
        segments.emplace_back(m_padded);
    segments.back().add(passageId, vector);
}

void VectorIndex::remove(Partition partition, qint64 passageId)
{
    const QWriteLocker lock(&m_lock);
    std::vector<Segment> &segments = m_partitions[partition];
    for (Segment &segment : segments) {
        if (segment.remove(passageId))
            break;
    }
    std::erase_if(segments, [](const Segment &segment) { return segment.count() == 0; });
}

std::vector<Neighbour> VectorIndex::search(const std::vector<Partition> &partitions, Vector query, size_t limit) const
{
    query.resize(m_padded);
    const QReadLocker lock(&m_lock);
    std::vector<const Segment *> segments;
    size_t vectors = 0;
    for (const Partition partition : partitions) {
        if (const auto found = m_partitions.find(partition); found != m_partitions.end()) {
            for (const Segment &segment : found->second)
                vectors += segments.emplace_back(&segment)->count();
        }
    }
    const std::vector<Shortlist::Entry> entries = scanAll(segments, query, vectors, limit);
    std::vector<Neighbour> neighbours(entries.size());
    for (size_t next = 0; next < entries.size(); ++next) {
        if (const size_t ahead = next + prefetchAhead; ahead < entries.size())
            segments[entries[ahead].segment]->prefetch(entries[ahead].slot);
        const Segment &segment = *segments[entries[next].segment];
        neighbours[next] = {segment.idAt(entries[next].slot), segment.cosine(query, entries[next].slot)};
    }
    keepNearest(neighbours, limit);
    return neighbours;
}

} // namespace mos
