#include "api/services/embedding_service.h"

#include "base/settings.h"
#include "runtime/cancellation_token.h"

#include <QElapsedTimer>

namespace mos {
namespace {

// Somebody is watching.
constexpr qint64 embedderTimeoutMs = 20'000;
constexpr qint64 qdrantTimeoutMs = 5000;

} // namespace

Result<EmbeddingStatus> EmbeddingService::status()
{
    return m_parts.embedding.status();
}

Result<EmbedderTrial> EmbeddingService::testEmbedder()
{
    const EmbedderChoice choice = EmbedderChoice::from(m_parts.settings);
    if (choice.missingModel()) {
        m_parts.embedding.retryNow();
        if (const auto usable = m_parts.embedding.check(); !usable)
            return usable.error();
    }
    const CancellationToken cancellation = m_parts.shutdown.atMost(embedderTimeoutMs);
    const auto embedder = choice.open();
    const auto calibration = embedder ? Calibration::measure(**embedder, cancellation) : embedder.error();
    if (!calibration)
        return calibration.error();
    QElapsedTimer timer;
    timer.start();
    if (const auto one = (*embedder)->embed({"How long does one short prompt take?"}, Urgency::Waiting, cancellation);
        !one)
        return one.error();
    const double milliseconds = millisecondsOf(timer);
    m_parts.embedding.retryNow();
    return EmbedderTrial{(*embedder)->modelName(), static_cast<int>(calibration->dimensions()), milliseconds,
                         calibration->multilingual, calibration->discerning};
}

Result<QdrantTrial> EmbeddingService::testQdrant()
{
    QElapsedTimer timer;
    timer.start();
    const auto version =
        QdrantServer(QdrantAddress::from(m_parts.settings)).version(m_parts.shutdown.atMost(qdrantTimeoutMs));
    if (!version)
        return version.error();
    m_parts.embedding.retryNow();
    return QdrantTrial{*version, millisecondsOf(timer)};
}

} // namespace mos
