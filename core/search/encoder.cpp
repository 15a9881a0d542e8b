#include "search/encoder.h"

#include "search/embedding_queue.h"

#include <algorithm>

namespace mos {

Encoder::Encoder(std::unique_ptr<Embedder> embedder, VectorSpace space)
    : m_embedder(std::move(embedder)), m_space(std::move(space)), m_prefixes(Prefixes::forModel(m_space.model)),
      m_association(m_space.calibration)
{}

Result<std::shared_ptr<Encoder>> Encoder::open(Store &store, std::unique_ptr<Embedder> embedder,
                                               const CancellationToken &cancellation)
{
    const QString model = embedder->modelName();
    const auto fingerprint = embedder->embed({Calibration::fingerprintText}, Urgency::Waiting, cancellation);
    const auto known = fingerprint
                           ? store.read([&](Database &db) { return findSpace(db, model, fingerprint->front()); })
                           : fingerprint.error();
    if (!known)
        return known.error();
    VectorSpace space = known->value_or(VectorSpace{0, 0, model, {}});
    if (space.id == 0) {
        auto measured = Calibration::measure(*embedder, cancellation);
        if (!measured)
            return measured.error();
        // Or each answer would look like another model's, and all would be embedded again without end.
        if (!measured->isSameModel(fingerprint->front()))
            return Error{ErrorCode::Unavailable, QObject::tr("%1 gave two different vectors for one text.").arg(model)};
        space.calibration = std::move(*measured);
    }
    const auto used = store.write(Priority::Bulk, [&](Database &db) {
        useSpace(db, space);
        EmbeddingQueue(db, space.id).retryRefused();
    });
    if (!used)
        return used.error();
    return std::shared_ptr<Encoder>(new Encoder(std::move(embedder), std::move(space)));
}

Result<std::vector<Vector>> Encoder::encode(const QStringList &texts, Purpose purpose,
                                            const CancellationToken &cancellation)
{
    const Calibration &calibration = m_space.calibration;
    QStringList prefixed;
    for (const QString &text : texts)
        prefixed << (purpose == Purpose::Query ? m_prefixes.query : m_prefixes.passage) + text;
    if (m_embedder->isRemote())
        prefixed << Calibration::fingerprintText;
    auto vectors =
        m_embedder->embed(prefixed, purpose == Purpose::Query ? Urgency::Waiting : Urgency::Background, cancellation);
    if (!vectors)
        return vectors;

    const auto isForeign = [&](const Vector &vector) {
        return !vector.empty() && vector.size() != calibration.dimensions();
    };
    if (std::ranges::any_of(*vectors, isForeign) ||
        (m_embedder->isRemote() && !calibration.isSameModel(vectors->back()))) {
        m_stale = true;
        return Error{ErrorCode::Unavailable, QObject::tr("The model behind %1 has just changed.").arg(m_space.model)};
    }
    vectors->resize(static_cast<size_t>(texts.size()));
    for (Vector &vector : *vectors)
        calibration.centre(vector, purpose);
    return vectors;
}

} // namespace mos
