#include "providers/embedder.h"

#include <QRegularExpression>

#include <cmath>
#include <numeric>

namespace mos {

float dot(std::span<const float> a, std::span<const float> b)
{
    Q_ASSERT(a.size() == b.size());
    return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0F);
}

void normalise(Vector &vector)
{
    const float length = std::sqrt(dot(vector, vector));
    for (float &value : vector)
        value = length > 1e-6F ? value / length : 0;
}

Prefixes Prefixes::forModel(const QString &name)
{
    const auto isA = [&](const char *pattern) {
        return name.contains(QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
    };
    if (isA("qwen3.embedding|\\be5\\b.*instruct"))
        return {"Instruct: Given a message, retrieve earlier messages that help to answer it\nQuery: ", {}};
    if (isA("\\be5\\b"))
        return {"query: ", "passage: "};
    if (isA("nomic-embed"))
        return {"search_query: ", "search_document: "};
    if (isA("embeddinggemma"))
        return {"task: search result | query: ", "title: none | text: "};
    if (isA("arctic-embed.*(2|v2\\.0)\\b"))
        return {"query: ", {}};
    if (isA("bge-\\w+-en|mxbai-embed|arctic-embed"))
        return {"Represent this sentence for searching relevant passages: ", {}};
    return {};
}

} // namespace mos
