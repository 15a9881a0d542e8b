#pragma once

#include "net/http.h"
#include "providers/embedder.h"

#include <atomic>

namespace mos {

// A model behind OpenAI's embeddings API or Ollama's.
class EndpointEmbedder : public Embedder
{
public:
    enum class Dialect { OpenAi, Ollama };

    EndpointEmbedder(Dialect dialect, const QString &url, QString model, const QString &key);

    Result<std::vector<Vector>> embed(const QStringList &texts, Urgency urgency,
                                      const CancellationToken &cancellation) override;
    [[nodiscard]] QString modelName() const override { return m_model.isEmpty() ? m_api.baseUrl() : m_model; }
    [[nodiscard]] bool isRemote() const override { return true; }

private:
    // InvalidInput means that the server objects to something in these texts, or to their number.
    Result<std::vector<Vector>> request(const QStringList &texts, const CancellationToken &cancellation);
    Result<std::vector<Vector>> requestInParts(const QStringList &texts, const CancellationToken &cancellation);
    Result<std::vector<Vector>> requestShortened(const QString &text, const CancellationToken &cancellation);
    [[nodiscard]] Result<std::vector<Vector>> vectorsIn(const QJsonObject &reply, qsizetype count) const;

    Dialect m_dialect;
    QString m_model;
    JsonApi m_api;
    std::atomic<qsizetype> m_batchSize;
};

} // namespace mos
