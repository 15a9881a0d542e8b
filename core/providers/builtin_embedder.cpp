#include "providers/builtin_embedder.h"

#include "base/files.h"
#include "runtime/event_loop.h"

#include <QDir>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>

namespace mos {
namespace {

constexpr int defaultMostTokens = 256;

// Hugging Face's own cache keeps a model in models--OWNER--NAME/snapshots/REVISION.
QString nameOf(const QString &folder)
{
    const bool snapshot = folder.section('/', -2, -2) == u"snapshots";
    return snapshot ? folder.section('/', -3, -3).section("--", -1) : QDir(folder).dirName();
}

} // namespace

Result<std::unique_ptr<BuiltinEmbedder>> BuiltinEmbedder::load(const QString &folder)
{
    const QDir files(folder);
    if (!files.exists())
        return notFound(QObject::tr("There is no folder %1.").arg(folder));
    const QString pieces = files.filePath("sentencepiece.bpe.model");
    auto tokenizer = files.exists(pieces) ? loadSentencePiece(pieces) : loadWordPiece(files.filePath("tokenizer.json"));
    auto model = tokenizer ? OnnxModel::load(folder) : tokenizer.error();
    if (!model)
        return model.error();

    const auto option = [&](const char *file, const char *key) {
        return readJsonObject(files.filePath(file)).valueOr({}).value(key);
    };
    std::unique_ptr<BuiltinEmbedder> embedder(new BuiltinEmbedder);
    embedder->m_name = nameOf(folder);
    embedder->m_tokenizer = std::move(*tokenizer);
    embedder->m_model = std::move(*model);
    const int maxTokens = option("sentence_bert_config.json", "max_seq_length").toInt(defaultMostTokens);
    embedder->m_maxTokens = static_cast<size_t>(std::clamp(maxTokens, 8, 512));
    embedder->m_poolsFirstToken = option("1_Pooling/config.json", "pooling_mode_cls_token").toBool();
    return embedder;
}

// Each text runs alone. On a CPU a batch is no faster, and a quantised model scales by the whole batch, which would
// make a vector depend on its company.
Result<std::vector<Vector>> BuiltinEmbedder::embed(const QStringList &texts, Urgency urgency,
                                                   const CancellationToken &cancellation)
{
    std::vector<Vector> vectors(static_cast<size_t>(texts.size()));
    std::atomic<qsizetype> taken = 0;
    std::mutex mutex;
    Result<> outcome;
    const auto work = [&] {
        for (qsizetype next = 0; (next = taken++) < texts.size();) {
            if (cancellation.isCancelled() || cancellation.deadline.hasExpired())
                return;
            auto vector = embedOne(texts[next]);
            const std::scoped_lock lock(mutex);
            if (vector)
                vectors[static_cast<size_t>(next)] = std::move(*vector);
            else
                outcome = vector.error();
        }
    };
    if (urgency == Urgency::Background)
        runAtLowPriority(work, texts.size());
    else
        work();
    if (cancellation.isCancelled())
        return interrupted();
    if (!outcome)
        return outcome.error();
    return vectors;
}

Result<Vector> BuiltinEmbedder::embedOne(const QString &text)
{
    const auto tokens = m_model->run(tokenize(text));
    if (!tokens)
        return tokens.error();
    Vector pooled = tokens->front();
    for (size_t token = 1; !m_poolsFirstToken && token < tokens->size(); ++token)
        std::ranges::transform(pooled, (*tokens)[token], pooled.begin(), std::plus());
    if (!std::isfinite(dot(pooled, pooled)))
        return Vector();
    normalise(pooled);
    return pooled;
}

} // namespace mos
