#include "automation/upkeep/forget_plan.h"

#include "layers/facts/clause_sparing.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/sessions/records/session_reader.h"
#include "text/comparable.h"
#include "text/content_terms.h"

// The part of a plan that finds the words which a fact came from.
namespace mos {
namespace {

std::vector<TextRange> sentencesRepeating(const QString &text, const ContentTerms &statement)
{
    constexpr qsizetype lettersOfStem = 3; // a quick first cut, before the text is analyzed
    if (statement.terms.size() < 2 ||
        !comparableText(text).contains(QString::fromStdString(statement.terms.back()).left(lettersOfStem)))
        return {};
    return sentencesWhere(text, [&](const QString &sentence) { return statement.isWithin(ContentTerms(sentence)); });
}

} // namespace

void ForgetPlan::addFact(Database &db, const Fact &fact)
{
    std::vector<Fact> twins = factsWithContent(db, fact.scopeId, fact.content);
    twins.push_back(keeperOf(db, fact));
    for (size_t next = 0; next < twins.size(); ++next) {
        const Fact twin = twins[next];
        if (twin.mayBeBy(fact.author) && twin.project == fact.project && factIds.insert(twin.id).second)
            std::ranges::move(findFacts(db, mergedIds(db, twin.id)), std::back_inserter(twins));
    }
    for (const Fact &twin : findFacts(db, {factIds.begin(), factIds.end()})) {
        for (const FactSource &source : sourcesOf(db, twin.id))
            addSource(db, twin, source);
    }
    const ContentTerms said(fact.content);
    for (const qint64 id :
         messageIdsWhere(db, scopeIds, [&](const QString &text) { return !sentencesRepeating(text, said).empty(); })) {
        if (const auto message = findMessage(db, id); message && message->role != Role::User)
            addCut(db, {*message, sentencesRepeating(message->text, said)});
    }
}

void ForgetPlan::addSource(Database &db, const Fact &fact, const FactSource &source)
{
    constexpr double minShare = 0.5;
    const auto message = findMessage(db, source.messageId);
    if (!message)
        return;
    const ContentTerms said(earlierContents(db, fact.id).join(' ') + ' ' + fact.content);
    const auto saysIt = [&](const QString &words) { return ContentTerms(words).shareIn(said) >= minShare; };
    const qsizetype begin = source.quote.isEmpty() ? -1 : message->text.indexOf(source.quote);
    std::vector<TextRange> quoted = sentencesOf(message->text);
    std::erase_if(quoted,
                  [&](TextRange each) { return begin < 0 || !each.overlaps({begin, begin + source.quote.size()}); });
    // A model may quote more than the fact needs, and the user may say it twice.
    MessageCut cut{*message, sentencesWhere(message->text, [&](const QString &sentence) {
                       const ContentTerms words(sentence);
                       return ContentTerms(fact.content).isWithin(words) ||
                              (words.countIn(said) > 0 &&
                               (begin < 0 ? saysIt(sentence) : source.quote.contains(sentence)));
                   })};
    if (cut.sentences.empty() || quoted.size() == 1)
        std::ranges::copy_if(quoted, std::back_inserter(cut.sentences),
                             [&](TextRange each) { return std::ranges::count(cut.sentences, each) == 0; });
    std::ranges::sort(cut.sentences);
    spareOtherClauses(db, cut, factIds, saysIt);
    if (message->role == Role::User && (cut.sentences.empty() || cut.leavesNothing()))
        return addTurn(db, *message);

    const LostWords lost(cut.lostText(), cut.keptText());
    addCut(db, std::move(cut));
    for (const qint64 id : turnOf(db, *message)) {
        if (const auto other = findMessage(db, id); other && other->position > message->position)
            addCut(db, {*other, lost.sentencesIn(other->text)});
    }
    Part &part = partFor(db, message->sessionId);
    part.losesTitle |= lost.areIn(part.session.header.title);
}

} // namespace mos
