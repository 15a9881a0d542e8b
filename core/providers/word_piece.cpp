#include "base/files.h"
#include "providers/tokenizer.h"

#include <QHash>

#include <algorithm>
#include <array>

namespace mos {
namespace {

// The blocks that the reference tokenizer treats as Chinese, with its gap at U+2B820.
bool isIdeograph(char32_t c)
{
    constexpr std::array<std::pair<char32_t, char32_t>, 7> blocks = {{{0x3400, 0x4DBF},
                                                                      {0x4E00, 0x9FFF},
                                                                      {0xF900, 0xFAFF},
                                                                      {0x20000, 0x2A6DF},
                                                                      {0x2A700, 0x2B81F},
                                                                      {0x2B920, 0x2CEAF},
                                                                      {0x2F800, 0x2FA1F}}};
    return std::ranges::any_of(blocks, [c](const auto &block) { return c >= block.first && c <= block.second; });
}

bool isUnprintable(char32_t c)
{
    const QChar::Category category = QChar::category(c);
    const bool other =
        category == QChar::Other_Control || category == QChar::Other_Format || category == QChar::Other_PrivateUse;
    return c == QChar::ReplacementCharacter || (other && c != '\t' && c != '\n' && c != '\r');
}

bool isPunctuation(char32_t c)
{
    return QChar::isPunct(c) || (c < 0x80 && QChar::isSymbol(c));
}

void append(QString &text, char32_t c)
{
    text.append(QStringView(QChar::fromUcs4(c)));
}

class WordPiece : public Tokenizer
{
public:
    explicit WordPiece(const QJsonObject &file)
    {
        const QJsonValue normalizer = file["normalizer"];
        m_cleans = normalizer["clean_text"].toBool(true);
        m_partsIdeographs = normalizer["handle_chinese_chars"].toBool(true);
        m_lowers = normalizer["lowercase"].toBool(true);
        m_stripsAccents = normalizer["strip_accents"].toBool(m_lowers);
        const QJsonValue model = file["model"];
        m_continuation = model["continuing_subword_prefix"].toString("##");
        m_maxWordLength = model["max_input_chars_per_word"].toInt(100);
        const QJsonObject vocabulary = model["vocab"].toObject();
        m_ids.reserve(vocabulary.size());
        for (auto entry = vocabulary.begin(); entry != vocabulary.end(); ++entry)
            m_ids.insert(entry.key(), entry.value().toInt());
        m_unknown = m_ids.value(model["unk_token"].toString(), -1);
        m_opening = m_ids.value("[CLS]", -1);
        m_closing = m_ids.value("[SEP]", -1);
    }

    [[nodiscard]] bool isComplete() const { return std::min({m_unknown, m_opening, m_closing}) >= 0; }

    [[nodiscard]] TokenIds encode(const QString &text, size_t limit) const override
    {
        TokenIds ids = {m_opening};
        for (const QString &word : wordsOf(text)) {
            if (ids.size() < limit)
                addPieces(word, ids);
        }
        ids.resize(std::min(ids.size(), limit - 1));
        ids.push_back(m_closing);
        return ids;
    }

private:
    [[nodiscard]] QStringList wordsOf(const QString &text) const
    {
        QString cleaned;
        for (const char32_t c : text.toUcs4()) {
            if (!m_cleans || !isUnprintable(c))
                append(cleaned, c);
        }
        if (m_stripsAccents)
            cleaned = cleaned.normalized(QString::NormalizationForm_D);

        QString spaced;
        for (const char32_t c : (m_lowers ? cleaned.toLower() : cleaned).toUcs4()) {
            if (m_stripsAccents && QChar::category(c) == QChar::Mark_NonSpacing)
                continue;
            const bool alone = isPunctuation(c) || (m_partsIdeographs && isIdeograph(c));
            if (alone)
                spaced.append(' ');
            append(spaced, QChar::isSpace(c) ? U' ' : c);
            if (alone)
                spaced.append(' ');
        }
        return spaced.split(' ', Qt::SkipEmptyParts);
    }

    // The longest known piece, again and again. A word with a part that no piece fits is unknown as a whole.
    void addPieces(const QString &word, TokenIds &ids) const
    {
        const size_t before = ids.size();
        bool fits = word.size() <= m_maxWordLength || word.toUcs4().size() <= m_maxWordLength;
        for (qsizetype begin = 0; fits && begin < word.size();) {
            QString piece = begin == 0 ? word : m_continuation + word.sliced(begin);
            qsizetype end = word.size();
            for (; end > begin && !m_ids.contains(piece); --end)
                piece.chop(1);
            fits = end > begin;
            ids.push_back(m_ids.value(piece));
            begin = end;
        }
        if (!fits) {
            ids.resize(before);
            ids.push_back(m_unknown);
        }
    }

    bool m_cleans;
    bool m_partsIdeographs;
    bool m_lowers;
    bool m_stripsAccents;
    QString m_continuation;
    qsizetype m_maxWordLength;
    QHash<QString, int> m_ids;
    int m_unknown;
    int m_opening;
    int m_closing;
};

} // namespace

Result<std::unique_ptr<Tokenizer>> loadWordPiece(const QString &path)
{
    const auto file = readJsonObject(path);
    if (!file)
        return file.error();
    auto tokenizer = std::make_unique<WordPiece>(*file);
    if (!tokenizer->isComplete() || (*file)["model"]["type"].toString("WordPiece") != u"WordPiece" ||
        (*file)["normalizer"]["type"] != "BertNormalizer") {
        return invalidInput(QObject::tr("%1 is not a BERT WordPiece tokenizer. A multilingual model needs its "
                                        "sentencepiece.bpe.model in the folder.")
                                .arg(path));
    }
    return std::unique_ptr<Tokenizer>(std::move(tokenizer));
}

} // namespace mos
