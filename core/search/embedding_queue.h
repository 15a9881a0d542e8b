#pragma once

#include "search/passage.h"
#include "store/database.h"

namespace mos {

// The recallable passages that have no vector in a space: newest first, but the replies last. It follows the passages
// at a distance, so that storing one costs nothing here, and it is in the database, so that a restart goes on where the
// work stopped.
class EmbeddingQueue
{
public:
    struct Counts
    {
        qint64 embedded = 0;
        qint64 waiting = 0;
        qint64 refused = 0;
    };

    EmbeddingQueue(Database &db, qint64 spaceId) : m_db(db), m_spaceId(spaceId) {}

    void startOver();
    [[nodiscard]] bool isBehind() const;

    // Returns whether it is still behind.
    bool catchUpSome();

    // With id, time and text.
    [[nodiscard]] std::vector<Passage> next(int limit) const;
    void finish(const Passage &passage, bool refused);
    void retryRefused();

    [[nodiscard]] Counts counts() const;

private:
    [[nodiscard]] qint64 queuedThrough() const;

    Database &m_db;
    qint64 m_spaceId;
};

} // namespace mos
