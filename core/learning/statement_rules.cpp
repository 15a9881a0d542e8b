#include "learning/statement_rules.h"

#include "facts/claim.h"
#include "facts/fact.h"

#include "text/patterns.h"
#include "text/reminders.h"
#include "text/splitting.h"
#include "text/substance.h"

namespace mos {
namespace {

constexpr qsizetype longestSentence = 400;
constexpr qsizetype longestOwnMessage = 1500; // a longer one is mostly pasted
constexpr size_t mostStatements = 20;

struct Rule
{
    QRegularExpression expression;
    QString category;
    std::optional<NoteKind> note{};
};

const Rule *ruleFor(const QString &clause)
{
    const auto whole = [](const QString &section) { return pattern("^{" + section + "}$"); };
    static const std::vector<Rule> rules = {{whole("decision"), category::project, NoteKind::Decision},
                                            {whole("preference"), category::userPreference},
                                            {whole("instruction"), category::userPreference},
                                            {whole("tooling"), category::tool},
                                            {whole("project"), category::project},
                                            {whole("person"), category::general}};
    const auto found = std::ranges::find_if(rules, [&](const Rule &rule) { return clause.contains(rule.expression); });
    return found == rules.end() ? nullptr : &*found;
}

// The rules also leave out what is merely likely to be pasted: the bulk of a long message, and what follows a colon.
QString ownWords(QString message)
{
    static const QRegularExpression leadIn(R"((?<![^.!?:\n])[^.!?:\n]*+:(?=\s))");
    static const QRegularExpression ownLeadIn = pattern("{own lead in}");
    if (message.size() > longestOwnMessage)
        message = message.left(longestOwnMessage).section('\n', 0, 0).left(longestSentence * 2);
    message = withoutOthersWords(message);
    for (const QRegularExpressionMatch &colon : leadIn.globalMatch(message)) {
        if (!plainLine(colon.captured()).append(' ').contains(ownLeadIn))
            return message.first(colon.capturedEnd());
    }
    return message;
}

QString tidied(QString text)
{
    static const QRegularExpression ends =
        pattern(R"(^[\s,:*•-]+|(?:,? (?:please|thanks|by the way|btw|fyi|ok))?[\s.,;!?。]*$)");
    return text.remove(ends);
}

QStringList clausesOf(const QString &sentence)
{
    static const QRegularExpression boundary = pattern(
        R"(; |(?:,| and| but| [-—–]+)(?: and| but| so)? (?=(?:now )?(?:I|we|my|our)\b)|(?:,| [-—–]+) (?=(?:so |and )?(?:can|could|would|will|please|what|how|which|any|do you|let'?s)\b))");
    return sentence.split(boundary, Qt::SkipEmptyParts);
}

class SentenceReader
{
public:
    SentenceReader(QStringView sentence, bool afterObjection, std::vector<Statement> &found)
        : m_quote(sentence.toString()), m_afterObjection(afterObjection), m_found(found)
    {}

    void read()
    {
        static const QRegularExpression opener = pattern(R"(^[\s*•-]*{opener}*)");
        static const QRegularExpression question = pattern("^{open question}$");

        const QString line = plainLine(m_quote);
        const QString text = QString(line).remove(opener);
        m_marksChange = m_afterObjection || speaksOfChange(line.first(line.size() - text.size()));
        m_asks = endsInQuestion(text);
        if (text.contains(question))
            m_found.push_back({text, m_quote, {}, NoteKind::Question});
        else if (const auto thing = thingToRemember(line))
            keep(tidied(*thing));
        else if (!text.endsWith(u'…') && !text.endsWith(':'))
            readClauses(clausesOf(text));
    }

private:
    void keep(const QString &content)
    {
        static const QRegularExpression bare = pattern(R"(^{pointer}\b.{0,20}$)");
        const Rule *rule = ruleFor(content);
        if (!Substance(content).terms.empty() && !content.contains(bare))
            m_found.push_back({content, m_quote, rule ? rule->category : category::general,
                               rule ? rule->note : std::nullopt, m_marksChange});
    }

    void readClauses(QStringList clauses)
    {
        static const QRegularExpression passing = pattern(R"(\b{not lasting}\b)");
        static const QRegularExpression supposed = pattern(
            R"(^{frame}(?! now| last| this| of)|\b(?:said|says|thinks|thought|told|claims|kidding|joking|jk)\b)");
        static const QRegularExpression lead = pattern("^(?:(?:now|nowadays|these days|as of \\w+|{opener}),? ?)+");
        static const QRegularExpression ownSubject = pattern(R"(^(?:I|we|my|our|the|{name})\b)");

        if (clauses.join(' ').contains(supposed))
            return;
        if (m_asks && !clauses.isEmpty())
            clauses.removeLast();
        const bool endsSomething = std::ranges::any_of(
            clauses, [](const QString &clause) { return speaksOfChange(clause) && Claim(clause).endedKey(); });
        for (const QString &clause : clauses) {
            const QString content = tidied(clause);
            if (content.contains(passing) || Substance(content).terms.empty())
                continue;
            const bool marksChange = m_marksChange || endsSomething;
            const QString bare = QString(content).remove(lead);
            if (const Rule *rule = ruleFor(bare))
                m_found.push_back({content, m_quote, rule->category, rule->note, marksChange});
            else if (bare.contains(ownSubject) && (marksChange || speaksOfChange(content) || Claim(content).isDenial()))
                m_found.push_back({content, m_quote, category::general, {}, marksChange, true});
        }
    }

    QString m_quote;
    bool m_afterObjection;
    std::vector<Statement> &m_found;
    bool m_marksChange = false;
    bool m_asks = false;
};

} // namespace

std::vector<Statement> findStatements(const QString &message)
{
    static const QRegularExpression objection = pattern("^(?:{objects}|{disagrees})");
    const QString words = ownWords(message);
    std::vector<Statement> found;
    bool afterObjection = false;
    for (const QStringView sentence : splitSentences(words, longestSentence * 2)) {
        if (sentence.size() <= longestSentence && found.size() < mostStatements)
            SentenceReader(sentence, afterObjection, found).read();
        afterObjection = plainLine(sentence.toString()).contains(objection);
    }
    std::ranges::stable_sort(found, {}, &Statement::onlyIfCorrects);
    return found;
}

QString categoryOf(const QString &statement)
{
    const Rule *rule = ruleFor(tidied(plainLine(statement.left(longestSentence))));
    return rule ? rule->category : category::general;
}

QString withoutOthersWords(QString message)
{
    static const QRegularExpression quoted(R"(```.*?(?:```|\z)|^(?:>| {4}|\t)[^\n]*|"[^"]{25,}"|“[^”]{25,}”)",
                                           QRegularExpression::DotMatchesEverythingOption |
                                               QRegularExpression::MultilineOption);
    static const QRegularExpression notOwn = pattern("{not own words}");
    static const QRegularExpression sentenceEnd(R"([.!?]\s|\n)");
    if (const qsizetype cue = message.indexOf(notOwn); cue >= 0)
        message.truncate(message.lastIndexOf(sentenceEnd, cue) + 1);
    return message.replace(quoted, " …\n");
}

} // namespace mos
