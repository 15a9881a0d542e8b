#include "layers/facts/clause_sparing.h"

#include "layers/facts/records/fact_reader.h"
#include "text/clauses.h"
#include "text/content_terms.h"

namespace mos {
namespace {

constexpr qsizetype maxSentenceLength = 600;
constexpr double minShareInFact = 0.5; // of a clause's words
constexpr float minLasting = 1;        // log odds

} // namespace

void spareOtherClauses(Database &db, MessageCut &cut, const std::set<qint64> &erasedFactIds, const TextTest &isTarget)
{
    const QString &text = cut.message.text;
    const auto wordsOf = [&](TextRange range) { return text.sliced(range.begin, range.size()); };
    std::vector<ContentTerms> staying;
    for (const Fact &fact : findFacts(db, factIdsFromMessage(db, cut.message.id))) {
        if (!erasedFactIds.contains(fact.id))
            staying.emplace_back(fact.content);
    }
    for (const TextRange &sentence : cut.sentences) {
        if (cut.message.role != Role::User || sentence.size() > maxSentenceLength)
            continue;
        const Clauses clauses(text, {sentence});
        std::vector<TextRange> others;
        for (size_t next = 0; next < clauses.size(); ++next) {
            if (!isTarget(wordsOf(clauses.rangeOf(next, next))))
                others.push_back(clauses.rangeOf(next, next));
        }
        if (others.empty() || others.size() == clauses.size()) // the target is all of it, or spans its clauses
            continue;
        const std::vector<Clauses::Thought> thoughts = clauses.thoughts();
        std::ranges::copy_if(others, std::back_inserter(cut.spared), [&](TextRange clause) {
            const ContentTerms said(wordsOf(clause));
            const auto saysIt = [&](const ContentTerms &fact) { return said.shareIn(fact) >= minShareInFact; };
            const auto lasts = [&](const Clauses::Thought &thought) {
                return thought.range.contains(clause) && thought.kind.lasting > minLasting &&
                       !isTarget(wordsOf(thought.range));
            };
            return std::ranges::any_of(staying, saysIt) || std::ranges::any_of(thoughts, lasts);
        });
    }
}

} // namespace mos
