#pragma once

#include "search/association.h"
#include "search/vector_table.h"
#include "store/store.h"

#include <atomic>

namespace mos {

// An embedder, bound to the space of the model that it was found to run. Thread-safe.
class Encoder
{
public:
    // Recognises the model, or calibrates it if it is new, and makes its space the current one.
    static Result<std::shared_ptr<Encoder>> open(Store &store, std::unique_ptr<Embedder> embedder,
                                                 const CancellationToken &cancellation);

    // Centred unit vectors; empty ones as Embedder::embed() gives them.
    Result<std::vector<Vector>> encode(const QStringList &texts, Purpose purpose,
                                       const CancellationToken &cancellation);

    [[nodiscard]] const VectorSpace &space() const { return m_space; }
    [[nodiscard]] const Association &association() const { return m_association; }

    // Another model has answered. Nothing of it was used, and a new encoder is needed.
    [[nodiscard]] bool isStale() const { return m_stale; }

private:
    Encoder(std::unique_ptr<Embedder> embedder, VectorSpace space);

    std::unique_ptr<Embedder> m_embedder;
    VectorSpace m_space;
    Prefixes m_prefixes;
    Association m_association;
    std::atomic<bool> m_stale = false;
};

} // namespace mos
