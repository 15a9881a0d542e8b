#include "base/files.h"
#include "providers/tokenizer.h"

#include <QtEndian>

#include <algorithm>
#include <bit>
#include <functional>
#include <unordered_map>

// SentencePiece's unigram encoder. Its own library exports a private copy of protocol buffers, and on Debian 13 a
// program that links both it and ONNX Runtime crashes before main().
namespace mos {
namespace {

// XLM-RoBERTa numbers its markers itself, and every other piece one higher than the model file does.
constexpr int openingId = 0;
constexpr int closingId = 2;
constexpr int unknownId = 3;
constexpr float unknownPenalty = 10;
constexpr std::string_view spaceMark = "▁";

// Calls `visit` with each field's number and bytes. Those of a whole number are its encoding. False if it is cut short.
bool readFields(std::string_view message, const std::function<void(quint64, std::string_view)> &visit)
{
    const auto varint = [](std::string_view &bytes) {
        quint64 value = 0;
        for (int shift = 0; !bytes.empty() && shift < 64; shift += 7) {
            const auto byte = static_cast<quint8>(bytes.front());
            bytes.remove_prefix(1);
            value |= quint64(byte & 0x7F) << shift;
            if (byte < 0x80)
                break;
        }
        return value;
    };
    while (!message.empty()) {
        const quint64 tag = varint(message);
        size_t size = tag % 8 == 5 ? 4 : 8;
        if (std::string_view rest = message; tag % 8 == 0) {
            varint(rest);
            size = message.size() - rest.size();
        } else if (tag % 8 == 2) {
            size = varint(message);
        }
        if (size > message.size())
            return false;
        visit(tag / 8, message.substr(0, size));
        message.remove_prefix(size);
    }
    return true;
}

size_t characterSize(std::string_view utf8)
{
    const auto lead = static_cast<quint8>(utf8.front());
    return std::min<size_t>(std::max(std::countl_one(lead), 1), utf8.size());
}

// The model's replacements, which are about those of NFKC: a double-array trie, then the texts that it points at.
class CharacterMap
{
public:
    CharacterMap() = default;
    explicit CharacterMap(std::string_view bytes)
    {
        if (bytes.size() < 4)
            return;
        m_trie = bytes.substr(4, qFromLittleEndian<quint32>(bytes.data()));
        m_texts = bytes.substr(4 + m_trie.size());
    }

    // Takes the longest start that has a replacement off the text, or else one character.
    std::string_view takeFrom(std::string_view &text) const
    {
        size_t taken = characterSize(text);
        std::string_view replacement = text.substr(0, taken);
        quint32 place = offsetOf(unitAt(0));
        for (size_t at = 0; at < text.size(); ++at) {
            const auto byte = static_cast<quint8>(text[at]);
            const quint32 unit = unitAt(place ^= byte);
            if ((unit & 0x800000FFU) != byte)
                break;
            place ^= offsetOf(unit);
            if ((unit & 0x100U) != 0) {
                replacement = m_texts.substr(std::min<size_t>(unitAt(place) & 0x7FFFFFFFU, m_texts.size()));
                replacement = replacement.substr(0, replacement.find('\0'));
                taken = at + 1;
            }
        }
        text.remove_prefix(taken);
        return replacement;
    }

private:
    static quint32 offsetOf(quint32 unit) { return (unit >> 10) << ((unit & 0x200U) != 0 ? 8 : 0); }

    [[nodiscard]] quint32 unitAt(size_t place) const
    {
        return place < m_trie.size() / 4 ? qFromLittleEndian<quint32>(m_trie.data() + (place * 4)) : ~0U;
    }

    std::string_view m_trie;
    std::string_view m_texts;
};

class SentencePiece : public Tokenizer
{
public:
    // The field numbers are those of sentencepiece_model.proto.
    explicit SentencePiece(QByteArray file) : m_file(std::move(file))
    {
        int id = 0;
        bool unigram = true;
        bool normalises = false; // this part comes last, so a file that was cut short lacks it
        const bool whole =
            readFields({m_file.constData(), size_t(m_file.size())}, [&](quint64 part, std::string_view bytes) {
                if (part == 1)
                    return addPiece(bytes, ++id);
                normalises = normalises || part == 3;
                readFields(bytes, [&](quint64 field, std::string_view value) {
                    if (part == 2 && field == 3)
                        unigram = value == "\x01";
                    else if (part == 3 && field == 2)
                        m_characters = CharacterMap(value);
                });
            });
        m_usable = whole && normalises && unigram && m_pieces.contains(spaceMark);
    }

    [[nodiscard]] bool isUsable() const { return m_usable; }

    [[nodiscard]] TokenIds encode(const QString &text, size_t limit) const override
    {
        TokenIds ids = likeliestPieces(normalised(text.toStdString()));
        ids.insert(ids.begin(), openingId);
        ids.resize(std::min(ids.size(), limit - 1));
        ids.push_back(closingId);
        return ids;
    }

private:
    struct Piece
    {
        int id = 0;
        float score = 0;
    };

    void addPiece(std::string_view message, int id)
    {
        std::string_view text;
        Piece piece{id};
        bool ordinary = true;
        readFields(message, [&](quint64 field, std::string_view value) {
            if (field == 1)
                text = value;
            else if (field == 2 && value.size() == sizeof(float))
                piece.score = qFromLittleEndian<float>(value.data());
            else if (field == 3)
                ordinary = value == "\x01";
        });
        if (!ordinary)
            return;
        m_pieces.emplace(text, piece);
        m_maxPieceLength = std::max(m_maxPieceLength, text.size());
        m_lowestScore = std::min(m_lowestScore, piece.score);
    }

    // With one mark in front of each word.
    [[nodiscard]] std::string normalised(std::string_view text) const
    {
        std::string result;
        for (bool wordStarts = true; !text.empty();) {
            for (const char byte : m_characters.takeFrom(text)) {
                if (std::exchange(wordStarts, byte == ' ') && byte != ' ')
                    result += spaceMark;
                if (byte != ' ')
                    result += byte;
            }
        }
        return result;
    }

    // Viterbi's search. A run of unknown characters is one piece.
    [[nodiscard]] TokenIds likeliestPieces(std::string_view text) const
    {
        struct Path
        {
            Piece last; // with the score of the whole path
            size_t from = 0;
        };
        std::vector<Path> endingAt(text.size() + 1);
        for (size_t from = 0; from < text.size(); from += characterSize(text.substr(from))) {
            const auto offer = [&](size_t size, Piece piece) {
                piece.score += endingAt[from].last.score;
                if (Path &path = endingAt[from + size]; path.last.id == 0 || piece.score > path.last.score)
                    path = {piece, from};
            };
            const std::string_view rest = text.substr(from, m_maxPieceLength);
            for (size_t size = 1; size <= rest.size(); ++size) {
                if (const auto found = m_pieces.find(rest.substr(0, size)); found != m_pieces.end())
                    offer(size, found->second);
            }
            if (const size_t size = characterSize(text.substr(from)); !m_pieces.contains(text.substr(from, size)))
                offer(size, {unknownId, m_lowestScore - unknownPenalty});
        }
        TokenIds ids;
        for (size_t end = text.size(); end > 0; end = endingAt[end].from) {
            if (const int id = endingAt[end].last.id; id != unknownId || ids.empty() || ids.back() != unknownId)
                ids.push_back(id);
        }
        std::ranges::reverse(ids);
        return ids;
    }

    QByteArray m_file; // the views below point into it
    std::unordered_map<std::string_view, Piece> m_pieces;
    CharacterMap m_characters;
    size_t m_maxPieceLength = 0;
    float m_lowestScore = 0;
    bool m_usable = false;
};

} // namespace

Result<std::unique_ptr<Tokenizer>> loadSentencePiece(const QString &path)
{
    auto file = readFile(path);
    if (!file)
        return file.error();
    auto tokenizer = std::make_unique<SentencePiece>(std::move(*file));
    if (!tokenizer->isUsable())
        return invalidInput(QObject::tr("%1 is not a SentencePiece unigram model.").arg(path));
    return std::unique_ptr<Tokenizer>(std::move(tokenizer));
}

} // namespace mos
