#pragma once

#include "providers/onnx_model.h"

namespace mos {

// A sentence-transformers model in a folder, run in this process.
class BuiltinEmbedder : public Embedder
{
public:
    static Result<std::unique_ptr<BuiltinEmbedder>> load(const QString &folder);

    Result<std::vector<Vector>> embed(const QStringList &texts, Urgency urgency,
                                      const CancellationToken &cancellation) override;
    [[nodiscard]] QString modelName() const override { return m_name; }
    [[nodiscard]] bool isRemote() const override { return false; }

    [[nodiscard]] TokenIds tokenize(const QString &text) const { return m_tokenizer->encode(text, m_maxTokens); }

private:
    BuiltinEmbedder() = default;

    Result<Vector> embedOne(const QString &text);

    QString m_name;
    std::unique_ptr<Tokenizer> m_tokenizer;
    std::unique_ptr<OnnxModel> m_model;
    size_t m_maxTokens = 0;
    bool m_poolsFirstToken = false;
};

} // namespace mos
