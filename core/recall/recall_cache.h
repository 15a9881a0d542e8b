#pragma once

#include "recall/fact_cache.h"
#include "recall/passage_cache.h"

#include <mutex>

namespace mos {

// What earlier prompts have read and worked out, since those of one piece of work bring up much the same. It holds
// nothing of a prompt or its answer. Thread-safe.
class RecallCache
{
public:
    struct Contents
    {
        std::pair<qint64, qint64> revisions{-1, -1}; // of the passages and the facts
        PassageCache::Kept passages{};
        FactCache::Kept facts{};
    };

    // The contents that are true of this snapshot, for one thread. A prompt that finds them lent starts with none.
    class Lease
    {
    public:
        Lease(RecallCache &cache, Database &db);
        ~Lease();
        Q_DISABLE_COPY_MOVE(Lease)

        [[nodiscard]] Contents &contents() const { return *m_contents; }

    private:
        RecallCache &m_cache;
        std::unique_ptr<Contents> m_contents;
        bool m_isBorrowed = false;
    };

private:
    std::mutex m_mutex;
    std::unique_ptr<Contents> m_contents = std::make_unique<Contents>();
};

} // namespace mos
