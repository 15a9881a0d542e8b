#include "services/meaning_service.h"

#include "services/core.h"

#include <QElapsedTimer>

namespace mos {
namespace {

// Somebody is watching.
constexpr qint64 embedderPatienceMs = 20'000;
constexpr qint64 qdrantPatienceMs = 5000;

} // namespace

Result<MeaningStatus> MeaningService::status()
{
    return m_core.meaning.status();
}

Result<EmbedderTrial> MeaningService::testEmbedder()
{
    const EmbedderChoice choice = EmbedderChoice::from(m_core.settings);
    if (choice.missingModel()) {
        m_core.meaning.retryNow();
        if (const auto usable = m_core.meaning.check(); !usable)
            return usable.error();
    }
    const Patience patience = m_core.patience().atMost(embedderPatienceMs);
    const auto embedder = choice.open();
    const auto calibration = embedder ? Calibration::measure(**embedder, patience) : embedder.error();
    if (!calibration)
        return calibration.error();
    QElapsedTimer timer;
    timer.start();
    if (const auto one = (*embedder)->embed({"How long does one short prompt take?"}, Urgency::Waiting, patience); !one)
        return one.error();
    const double milliseconds = millisecondsOf(timer);
    m_core.meaning.retryNow();
    return EmbedderTrial{(*embedder)->modelName(), static_cast<int>(calibration->dimensions()), milliseconds,
                         calibration->multilingual, calibration->discerning};
}

Result<QdrantTrial> MeaningService::testQdrant()
{
    QElapsedTimer timer;
    timer.start();
    const auto version =
        QdrantServer(QdrantAddress::from(m_core.settings)).version(m_core.patience().atMost(qdrantPatienceMs));
    if (!version)
        return version.error();
    m_core.meaning.retryNow();
    return QdrantTrial{*version, millisecondsOf(timer)};
}

} // namespace mos
