#pragma once

#include "base/result.h"

#include <memory>
#include <vector>

namespace mos {

using TokenIds = std::vector<int64_t>;

// A model's own way of cutting text. "[SEP]" in a text is text, not the model's marker. Thread-safe.
class Tokenizer
{
public:
    Tokenizer() = default;
    virtual ~Tokenizer() = default;
    Q_DISABLE_COPY_MOVE(Tokenizer)

    // With the opening and closing markers, and cut to `limit` ids in all.
    [[nodiscard]] virtual TokenIds encode(const QString &text, size_t limit) const = 0;
};

// BERT's, from a tokenizer.json.
Result<std::unique_ptr<Tokenizer>> loadWordPiece(const QString &path);

// XLM-RoBERTa's, from a sentencepiece.bpe.model.
Result<std::unique_ptr<Tokenizer>> loadSentencePiece(const QString &path);

} // namespace mos
