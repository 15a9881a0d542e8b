#include "automation/learning/statements.h"

#include "layers/facts/records/claim.h"
#include "text/clauses.h"
#include "text/content_terms.h"
#include "text/patterns.h"
#include "text/reminders.h"
#include "text/splitting.h"

namespace mos {
namespace {

constexpr size_t maxStatements = 20;
constexpr qsizetype maxRetractionLength = 300;
// Log odds that it is lasting.
constexpr float minFact = 0.3F;
constexpr float minFactInQuestion = 2.5F; // "Could you always …?" lays down a rule
constexpr float minSuggestion = -0.5F;
constexpr float minCorrection = -3;

QString tidied(const QString &text)
{
    static const QRegularExpression ends = pattern(
        R"(^[\s,:*•-]*(?:{filler}[,:.! ]+|no[,.!]+ )*|(?:,? (?:please|thanks|by the way|btw|fyi|ok))?[\s.,;!?。]*$)");
    return plainLine(text).remove(ends);
}

std::optional<NoteKind> noteFor(const QString &content)
{
    static const QRegularExpression decision = pattern("^{opener}*{decision}$");
    return content.contains(decision) ? std::optional(NoteKind::Decision) : std::nullopt;
}

// "No, that's wrong." makes what follows a correction.
bool followsObjection(const QString &text, qsizetype begin)
{
    constexpr qsizetype reach = 60;
    static const QRegularExpression objection =
        pattern(R"((?:^|[.!?] ){opener}*?(?:{objects}|{disagrees}|{corrects})[^.!?]*[.!?]?$)");
    return plainLine(text.first(begin).right(reach)).contains(objection);
}

// What is asked to be kept, or named as an open question, needs no model. Returns the other sentences.
std::vector<TextRange> takeExplicit(const WhoseWords &message, std::vector<Statement> &found)
{
    static const QRegularExpression question = pattern("^{opener}*({open question})$");
    static const QRegularExpression bare = pattern(R"(^{pointer}\b.{0,20}$)");
    std::vector<TextRange> others;
    for (const TextRange &sentence : message.own) {
        const QString quote = message.text.sliced(sentence.begin, sentence.size());
        if (const auto open = question.match(plainLine(quote)); open.hasMatch()) {
            found.push_back({.content = open.captured(1), .quote = quote, .note = NoteKind::Question});
        } else if (const auto thing = thingToRemember(quote)) {
            const QString content = tidied(*thing);
            if (!ContentTerms(content).terms.empty() && !content.contains(bare))
                found.push_back({.content = content,
                                 .quote = quote,
                                 .note = noteFor(content),
                                 .marksChange = followsObjection(message.text, sentence.begin)});
        } else if (!isErrand(quote)) {
            others.push_back(sentence);
        }
    }
    return others;
}

std::optional<Statement> statementOf(const QString &text, const Clauses::Thought &thought)
{
    const auto &[range, sentences, kind] = thought;
    const QString words = text.sliced(range.begin, range.size());
    if (kind.lasting < minCorrection || words.contains(u"___")) // a blank in an exercise
        return std::nullopt;
    Statement statement{.content = tidied(words), .quote = text.sliced(sentences.begin, sentences.size())};
    statement.note = endsInQuestion(words) ? std::nullopt : noteFor(statement.content);
    statement.marksChange =
        followsObjection(text, range.begin) || (speaksOfChange(words) && !speaksOfChange(statement.content));
    const bool mayCorrect = statement.marksChange || kind.change > 0 || speaksOfChange(words);
    if (ContentTerms(statement.content).terms.empty() ||
        (kind.lasting < minSuggestion && (!mayCorrect || endsInQuestion(words))))
        return std::nullopt;
    const bool asks = endsInQuestion(kind.rule > 0 ? statement.quote : words);
    if (kind.lasting < (asks ? minFactInQuestion : minFact)) {
        statement.worth = kind.lasting < minSuggestion ? Statement::Worth::IfItCorrects : Statement::Worth::Suggestion;
        statement.note.reset();
    }
    return statement;
}

} // namespace

std::vector<Statement> findStatements(const WhoseWords &message)
{
    std::vector<Statement> found;
    for (const Clauses::Thought &thought : Clauses(message.text, takeExplicit(message, found)).thoughts()) {
        if (auto statement = statementOf(message.text, thought))
            found.push_back(std::move(*statement));
    }
    // "The allergy is his, not mine" must not become a fact that the user has one.
    if (message.retracts && message.text.size() <= maxRetractionLength) {
        const bool saysMore = !found.empty() && !ContentTerms(message.text).negated;
        if (!saysMore)
            found = {{.content = tidied(message.text),
                      .quote = message.text.trimmed(),
                      .worth = Statement::Worth::IfItCorrects,
                      .retracts = true}};
        for (Statement &statement : found)
            statement.marksChange = true;
    }
    for (const Clauses::Thought &thought : Clauses(message.text, message.unsure).thoughts()) {
        if (const auto statement = statementOf(message.text, thought);
            statement && statement->worth == Statement::Worth::Fact)
            found.push_back({.content = statement->content,
                             .quote = statement->quote,
                             .worth = Statement::Worth::Suggestion,
                             .mayBePasted = true});
    }
    std::ranges::stable_sort(found, std::greater(), &Statement::worth);
    found.resize(std::min(found.size(), maxStatements));
    return found;
}

} // namespace mos
