#include "text/analyzer.h"

#include "base/hash.h"
#include "text/lexicon.h"
#include "text/stemmer.h"
#include "text/unicode.h"

#include <algorithm>

namespace mos {
namespace {

constexpr int analyzerRevision = 2; // raise it with any change to the terms of a passage
constexpr int maxWordLength = 80;   // anything longer is encoded data, which nobody searches for

enum class CharClass { Other, Word, Unspaced };

struct CodePoint
{
    char32_t value;
    int size;
};

CodePoint codePointAt(QStringView text, int at)
{
    if (text[at].isHighSurrogate() && at + 1 < text.size() && text[at + 1].isLowSurrogate())
        return {QChar::surrogateToUcs4(text[at], text[at + 1]), 2};
    return {text[at].unicode(), 1};
}

CharClass classOf(char32_t c)
{
    if (c < 0x80)
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ? CharClass::Word
                                                                                          : CharClass::Other;
    if (!QChar::isLetterOrNumber(c) && !QChar::isMark(c) && c != 0xad) // a soft hyphen does not end a word
        return CharClass::Other;
    return isUnspacedScript(c) ? CharClass::Unspaced : CharClass::Word;
}

std::string foldedUtf8(QStringView text)
{
    std::string ascii(static_cast<size_t>(text.size()), '\0');
    for (qsizetype i = 0; i < text.size(); ++i) {
        const char16_t c = text[i].unicode();
        if (c >= 0x80)
            return fold(text).remove(' ').toStdString(); // a few ligatures decompose into several words
        ascii[static_cast<size_t>(i)] = static_cast<char>(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
    }
    return ascii;
}

class Scanner
{
public:
    explicit Scanner(QStringView text) : m_text(text), m_size(static_cast<int>(text.size())) {}

    std::vector<Token> scan()
    {
        m_tokens.reserve(static_cast<size_t>(m_size / 5) + 1);
        for (int at = 0; at < m_size;) {
            const CodePoint c = codePointAt(m_text, at);
            switch (classOf(c.value)) {
            case CharClass::Word:
                at = scanIdentifier(at);
                break;
            case CharClass::Unspaced:
                at = scanUnspaced(at);
                break;
            case CharClass::Other:
                at += c.size;
            }
        }
        return std::move(m_tokens);
    }

private:
    [[nodiscard]] char16_t unitAt(int at) const { return at < m_size ? m_text[at].unicode() : u'\0'; }
    [[nodiscard]] bool isWordAt(int at) const
    {
        return at < m_size && classOf(codePointAt(m_text, at).value) == CharClass::Word;
    }

    [[nodiscard]] int endOfRun(int at, CharClass wanted) const
    {
        while (at < m_size) {
            const CodePoint c = codePointAt(m_text, at);
            if (classOf(c.value) != wanted)
                break;
            at += c.size;
        }
        return at;
    }

    // C++, g++, C# and F# are not C, g and F.
    [[nodiscard]] int endOfLanguageSuffix(int begin, int end) const
    {
        if (unitAt(end) == '+' && unitAt(end + 1) == '+')
            return end + 2;
        return end - begin == 1 && unitAt(end) == '#' && !isWordAt(end + 1) ? end + 1 : end;
    }

    int scanIdentifier(int begin)
    {
        int words = 0;
        int at = begin;
        for (;; ++at) {
            const int end = endOfLanguageSuffix(at, endOfRun(at, CharClass::Word));
            addWord(at, end);
            ++words;
            at = end;
            const char16_t next = unitAt(at);
            if ((next != '.' && next != '-' && next != '_') || !isWordAt(at + 1))
                break;
        }
        if (words > 1 && at - begin <= maxWordLength) {
            std::string whole = foldedUtf8(m_text.sliced(begin, at - begin));
            m_tokens.push_back({whole, whole, begin, at, Token::Kind::Identifier});
        }
        return at;
    }

    void addWord(int begin, int end)
    {
        if (end - begin > maxWordLength)
            return;
        // "won't" holds no form of "win".
        const bool negated = (unitAt(end) == '\'' || unitAt(end) == u'’') && unitAt(end + 1) == 't' &&
                             unitAt(end - 1) == 'n' && !isWordAt(end + 2);
        add(begin, end, Token::Kind::Word, negated);

        int humpBegin = begin;
        for (int at = begin + 1; at < end; ++at) {
            const bool afterAcronym = at + 2 < end && m_text[at - 1].isUpper() && m_text[at + 1].isLower();
            if (m_text[at].isUpper() && (m_text[at - 1].isLower() || afterAcronym))
                add(std::exchange(humpBegin, at), at, Token::Kind::Hump);
        }
        if (humpBegin != begin)
            add(humpBegin, end, Token::Kind::Hump);
    }

    void add(int begin, int end, Token::Kind kind, bool isStopWord = false)
    {
        std::string word = foldedUtf8(m_text.sliced(begin, end - begin));
        if (word.empty())
            return;
        KnownWord known = lookUpWord(word);
        m_tokens.push_back(
            {std::move(word), isStopWord ? std::string() : std::move(known.term), begin, end, kind, known.traits});
    }

    // One character with the marks that belong to it.
    [[nodiscard]] int endOfCluster(int at, int limit) const
    {
        at += codePointAt(m_text, at).size;
        const auto attaches = [](char16_t c) {
            const bool halfWidthVoicing = c == 0xff9e || c == 0xff9f;
            const bool hangulVowelOrFinal = c >= 0x1160 && c <= 0x11ff;
            return QChar(c).isMark() || halfWidthVoicing || hangulVowelOrFinal;
        };
        while (at < limit && attaches(unitAt(at)))
            ++at;
        return at;
    }

    int scanUnspaced(int begin)
    {
        const int end = endOfRun(begin, CharClass::Unspaced);
        std::string previous;
        int previousBegin = begin;
        for (int at = begin; at < end;) {
            const int next = endOfCluster(at, end);
            std::string current = foldedUtf8(m_text.sliced(at, next - at));
            if (at > begin)
                m_tokens.push_back({previous + current, previous + current, previousBegin, next, Token::Kind::Bigram});
            const QChar::Script script = QChar::script(codePointAt(m_text, at).value);
            if (script == QChar::Script_Han || (at == begin && (next == end || script == QChar::Script_Hangul)))
                m_tokens.push_back({current, current, at, next, Token::Kind::Character});
            previous = std::move(current);
            previousBegin = std::exchange(at, next);
        }
        return end;
    }

    QStringView m_text;
    int m_size;
    std::vector<Token> m_tokens;
};

} // namespace

std::vector<Token> analyze(QStringView text)
{
    return Scanner(text).scan();
}

bool isUnspacedScript(char32_t codePoint)
{
    switch (QChar::script(codePoint)) {
    case QChar::Script_Han:
    case QChar::Script_Hiragana:
    case QChar::Script_Katakana:
    case QChar::Script_Hangul:
    case QChar::Script_Thai:
    case QChar::Script_Lao:
    case QChar::Script_Khmer:
    case QChar::Script_Myanmar:
        return true;
    default: // the kana's length and voicing marks belong to no one script
        return codePoint == 0x30fc || codePoint == 0x3099 || codePoint == 0x309a ||
               (codePoint >= 0xff70 && codePoint <= 0xff9f);
    }
}

qint64 analyzerFingerprint()
{
    // The stemmer library has no version number, so a sample of its work stands in, with the word lists' effect.
    std::vector<std::string> words = {"added",   "universal", "emergency", "organization", "geologist", "pasted",
                                      "evening", "серверами", "ёлками",    "ανθρωποι",     "المكتبات"};
    for (const auto &[word, roles] : Lexicon::english().roles) {
        if (roles & grammarRoles)
            words.push_back(word);
    }
    for (const auto &[form, base] : Lexicon::english().baseForms)
        words.push_back(form);
    std::ranges::sort(words);

    std::string sample = std::to_string(analyzerRevision) + '/' + std::to_string(QChar::currentUnicodeVersion());
    for (const std::string &word : words)
        sample += ' ' + word + '=' + termOf(word);
    // A text's language decides its stems, so all that detects or stems one counts.
    for (const Lexicon &lexicon : Lexicon::all()) {
        size_t wordLists = 0;
        for (const auto &[word, roles] : lexicon.roles)
            wordLists += static_cast<size_t>(stableHash(QByteArrayView(word))) * ((roles & WordRole::Social) ? 2 : 1);
        sample += ' ' + std::to_string(wordLists) + lexicon.letters.toStdString();
        for (const auto &[ending, replacement] : lexicon.endings)
            sample += ' ' + ending + replacement.toStdString();
        for (const QStringView word : {u"organizaciones", u"lehrerinnen", u"continuellement", u"kitaplarından"})
            sample += ' ' + stemIn(lexicon, word);
    }
    return stableHash(QByteArrayView(sample));
}

} // namespace mos
