#include "providers/tokenizer.h"

#include <QFile>

#include <sentencepiece_processor.h>

namespace mos {
namespace {

// XLM-RoBERTa numbers its markers itself, and every other piece one higher than the model file does.
constexpr int openingId = 0;
constexpr int closingId = 2;
constexpr int unknownId = 3;

struct SentencePiece : Tokenizer
{
    [[nodiscard]] TokenIds encode(const QString &text, size_t limit) const override
    {
        TokenIds ids = {openingId};
        for (const int id : processor.EncodeAsIds(text.toStdString()))
            ids.push_back(processor.IsUnknown(id) ? unknownId : id + 1);
        ids.resize(std::min(ids.size(), limit - 1));
        ids.push_back(closingId);
        return ids;
    }

    sentencepiece::SentencePieceProcessor processor;
};

} // namespace

Result<std::unique_ptr<Tokenizer>> loadSentencePiece(const QString &path)
{
    auto tokenizer = std::make_unique<SentencePiece>();
    if (!tokenizer->processor.Load(QFile::encodeName(path).toStdString()).ok())
        return invalidInput(QObject::tr("%1 is not a SentencePiece model.").arg(path));
    return std::unique_ptr<Tokenizer>(std::move(tokenizer));
}

} // namespace mos
