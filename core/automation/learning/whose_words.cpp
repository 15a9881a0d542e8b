#include "automation/learning/whose_words.h"

#include "text/patterns.h"
#include "text/prose.h"
#include "text/statement_classifier.h"

namespace mos {
namespace {

constexpr qsizetype maxCharactersRead = 6000;
constexpr qsizetype maxOwnLength = 1500; // a longer message is mostly pasted
constexpr qsizetype maxEdgeLength = 500; // of its first and last lines, which people do type
constexpr qsizetype maxCueLength = 160;
constexpr qsizetype minPastedLength = 70;
// Log odds. A false cue costs the facts around it, so each must be clear.
constexpr float minLeadIn = 0;
constexpr float minHandover = 1;
constexpr float minPlay = 1.5F;
constexpr float minRetract = 1.5F;

bool speaksInFirstPerson(QStringView text)
{
    return std::ranges::any_of(TokenizedText(text).roles,
                               [](WordRoles roles) { return bool(roles & (WordRole::Self | WordRole::Possessive)); });
}

// Hermes hands a voice note over in quotation marks, and puts a group member's name in brackets.
QString withoutWrapping(QString text)
{
    static const QRegularExpression label(R"(\A\[[^\]\n]{1,40}\] )");
    static const QRegularExpression transcript(R"(\G\s*(")[^\n]+(")(?=\s*\z|\n\n))");
    std::fill_n(text.begin(), label.match(text).capturedLength(), ' ');
    for (const QRegularExpressionMatch &match : transcript.globalMatch(QString(text))) {
        for (const int mark : {1, 2})
            text[match.capturedStart(mark)] = ' ';
    }
    // Indented text would pass for code.
    for (qsizetype at = 0; at < text.size() && text[at] == ' '; ++at)
        text[at] = '\n';
    return text;
}

class Reader
{
public:
    Reader(const QString &message, Scene before)
        : m_whose{withoutWrapping(message.left(maxCharactersRead))}, m_text(m_whose.text), m_length(message.size()),
          m_sentences(proseSentences(m_text)), m_before(before)
    {}

    WhoseWords read()
    {
        markQuotations();
        markLetter();
        if (m_before == Scene::TextFollows || (m_before == Scene::TextMayFollow && m_length >= minPastedLength))
            lend({0, m_length}, Voice::Pasted);
        if (m_before == Scene::Play)
            m_playingSince = 0;
        for (size_t next = 0; next < m_sentences.size(); ++next)
            followCues(next);
        if (m_playingSince) {
            lend({*m_playingSince, m_length}, Voice::Pretended);
            m_whose.after = Scene::Play;
        }
        for (const TextRange &sentence : m_sentences) {
            if (sentence.size() > 0 && !voiceAt(m_whose.borrowed, sentence))
                (mayBePasted(sentence) ? m_whose.unsure : m_whose.own).push_back(sentence);
        }
        std::ranges::sort(m_whose.borrowed, {}, &Borrowed::range);
        return m_whose;
    }

private:
    void lend(TextRange range, Voice voice)
    {
        std::erase_if(m_whose.borrowed, [&](const Borrowed &part) { return range.contains(part.range); });
        if (range.size() > 0)
            m_whose.borrowed.push_back({range, voice});
    }

    void markQuotations()
    {
        static const QRegularExpression quoted(R"(^>[^\n]*|"[^"]*"|[“„][^”“]*[”“]|«[^»]*»)",
                                               QRegularExpression::MultilineOption);
        constexpr qsizetype minLength = 12;
        for (const QRegularExpressionMatch &match : quoted.globalMatch(m_text)) {
            const QStringView words = match.capturedView();
            if (words.size() >= minLength &&
                (speaksInFirstPerson(words) || words.contains(u". ") || words.contains('\n')))
                lend({match.capturedStart(), match.capturedEnd()}, Voice::Pasted);
        }
    }

    void markLetter()
    {
        static const QRegularExpression opening = pattern("(?m)^{letter opening}");
        static const QRegularExpression closing =
            pattern(R"((?m)(?:^|(?<=[.!?] )){letter closing}[,.!]?\s+{name}\.?$)");
        static const QRegularExpression toAgent = pattern("^{to the agent}");
        const QRegularExpressionMatch first = opening.match(m_text);
        const QRegularExpressionMatch last = closing.match(m_text);
        if ((!first.hasMatch() && !last.hasMatch()) || m_text.contains(toAgent))
            return;
        m_letter = {first.hasMatch() ? first.capturedStart() : 0, last.hasMatch() ? last.capturedEnd() : m_length};
        // People may greet their agent by a name of its own.
        if (last.hasMatch() || first.capturedStart() > 0 || first.capturedView().contains(':'))
            lend(*m_letter, Voice::Pasted);
    }

    [[nodiscard]] QString wordsOf(TextRange range) const { return m_text.sliced(range.begin, range.size()); }

    static bool handsOver(const QString &words, float minLogOdds)
    {
        static const QRegularExpression task = pattern(R"(\b{hands over}\b)");
        static const QRegularExpression own = pattern("{own lead in}");
        const QString line = plainLine(words) + ' ';
        return words.size() <= maxCueLength && !line.contains(own) &&
               (line.contains(task) ||
                (words.contains(' ') && CueKind::of(TokenizedText(words)).handover > minLogOdds));
    }

    // "My landlord sent this: …"
    bool followLeadIn(TextRange &sentence)
    {
        static const QRegularExpression colon(R"(:(?=\s|$)|：)");
        const qsizetype at = wordsOf(sentence).indexOf(colon);
        if (at < 0 || !handsOver(wordsOf({sentence.begin, sentence.begin + at + 1}), minLeadIn))
            return false;
        sentence.end = sentence.begin + at;
        if (m_text.sliced(sentence.end + 1).trimmed().isEmpty())
            m_whose.after = Scene::TextFollows;
        lend({sentence.end + 1, m_length}, Voice::Pasted);
        return true;
    }

    // "How should I answer this?" stands before the text, or after it, or in a message of its own.
    void followHandover(size_t place)
    {
        static const QRegularExpression answering = pattern(R"(\b{answers a text}\b)");
        const TextRange cue = m_sentences[place];
        const qsizetype lineBegin = m_text.lastIndexOf('\n', cue.begin) + 1;
        const qsizetype lineEnd = m_text.indexOf('\n', cue.end);
        if (lineEnd >= 0 && place + 1 < m_sentences.size() && m_sentences.back().begin > lineEnd)
            lend({lineEnd, m_length}, Voice::Pasted);
        else if (lineBegin > m_sentences.front().begin)
            lend({0, lineBegin}, Voice::Pasted);
        else if (m_length - cue.end >= minPastedLength / 2)
            m_doubted = {cue.end, m_length};
        else if (cue.begin >= minPastedLength)
            m_doubted = {0, cue.begin};
        else if (m_whose.borrowed.empty() && !m_text.contains('\n'))
            m_whose.after = Scene::TextMayFollow;
        m_whose.answersLast = m_whose.after == Scene::TextMayFollow && wordsOf(cue).contains(answering);
    }

    void followCues(size_t place)
    {
        static const QRegularExpression supposing = pattern(R"(\b{supposes}\b)");
        static const QRegularExpression playing = pattern(R"(\b{plays}\b)");
        static const QRegularExpression joking = pattern(R"(\b{takes back}\b)");
        TextRange &sentence = m_sentences[place];
        const QString words = plainLine(wordsOf(sentence));
        const bool isPasted = voiceAt(m_whose.borrowed, {sentence.begin, sentence.begin + 1}).has_value();
        const CueKind cue = words.size() <= maxCueLength ? CueKind::of(TokenizedText(words)) : CueKind();
        if (m_playingSince) {
            if (cue.unplay > 0)
                lend({*std::exchange(m_playingSince, std::nullopt), sentence.begin}, Voice::Supposed);
        } else if (isPasted) {
            if (m_letter && place == 0 && m_letter->begin == 0 && handsOver(words, minHandover))
                m_whose.borrowed.back().range.begin = sentence.end;
        } else if (cue.unplay <= 0 && (words.contains(playing) || (cue.play > minPlay && !words.contains(supposing)))) {
            m_playingSince = sentence.begin;
        } else if (words.contains(supposing)) {
            lend({sentence.begin, m_length}, Voice::Supposed);
        } else if (words.contains(joking) || cue.retract > minRetract) {
            m_whose.retracts = m_whose.retracts || place == 0;
            lend({0, m_whose.retracts ? 0 : sentence.end}, Voice::Supposed);
            sentence.end = sentence.begin;
        } else if (!followLeadIn(sentence) && handsOver(words, minHandover)) {
            followHandover(place);
        }
    }

    [[nodiscard]] bool mayBePasted(TextRange sentence) const
    {
        const bool isAtEdge =
            (sentence.end <= maxEdgeLength && !wordsOf({m_sentences.front().begin, sentence.end}).contains(u'\n')) ||
            (sentence.begin > m_text.lastIndexOf('\n') && m_length - m_text.lastIndexOf('\n') <= maxEdgeLength);
        return (m_length > maxOwnLength && !isAtEdge) || m_doubted.overlaps(sentence) ||
               (m_letter && m_letter->overlaps(sentence) && m_sentences.size() > 3);
    }

    WhoseWords m_whose;
    const QString &m_text;
    qsizetype m_length;
    std::vector<TextRange> m_sentences;
    Scene m_before;
    std::optional<qsizetype> m_playingSince;
    std::optional<TextRange> m_letter;
    TextRange m_doubted;
};

} // namespace

WhoseWords WhoseWords::in(const QString &message, Scene before)
{
    return Reader(message, before).read();
}

} // namespace mos
