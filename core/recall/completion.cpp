#include "recall/completion.h"

#include "layers/facts/records/trust.h"
#include "recall/later_word.h"
#include "recall/outcomes.h"
#include "text/splitting.h"

#include <algorithm>

namespace mos {
namespace {

constexpr qsizetype maxQuestionLength = 240;
constexpr int maxAnswerWords = 3; // topical ones, in a reply that cannot be understood alone

bool isBetter(const ScoredCandidate &a, const ScoredCandidate &b)
{
    const auto keyOf = [](const ScoredCandidate &each) {
        return std::tuple(each.isAdmitted(), each.isAdmitted() && !each.spare, each.probability);
    };
    return keyOf(a) > keyOf(b);
}

// "Yes, do that" and "It is 8421", but not "Noted." or "Thanks!", which follow anything.
bool isShortAnswer(const LoadedPassage &reply, const LoadedPassage &before)
{
    const int words = reply.reading->topicalWordCount();
    return reply.speaker != before.speaker && reply.ordinal == 0 && words <= maxAnswerWords &&
           reply.text.size() <= maxQuestionLength && !endsInQuestion(reply.text) && endsInQuestion(before.text);
}

class Completion
{
public:
    Completion(Database &db, PassageCache &cache, Annotator &annotator)
        : m_db(db), m_cache(cache), m_annotator(annotator)
    {}

    void add(ScoredCandidate candidate)
    {
        if (candidate.passage().partition < 0 && !placeInPassage(candidate))
            return;
        const auto [place, isNew] = m_places.try_emplace(candidate.excerpt, m_candidates.size());
        if (isNew) {
            m_candidates.push_back(std::move(candidate));
            return;
        }
        ScoredCandidate &known = m_candidates[place->second];
        const bool strong = known.strong || candidate.strong;
        if (isBetter(candidate, known)) {
            candidate.validity.flaw = std::max(candidate.validity.flaw, known.validity.flaw);
            known = std::move(candidate);
        }
        known.strong = strong;
    }

    std::vector<ScoredCandidate> finish()
    {
        for (ScoredCandidate &reply : findOutcomes(m_db, m_cache, m_candidates, m_annotator))
            add(std::move(reply));
        std::vector<ScoredCandidate> laterWords = findLaterWords(m_candidates, m_annotator);
        std::ranges::move(findOutcomes(m_db, m_cache, laterWords, m_annotator), std::back_inserter(laterWords));
        for (ScoredCandidate &later : laterWords)
            add(std::move(later));
        std::vector<ScoredCandidate> admitted;
        std::ranges::copy_if(m_candidates, std::back_inserter(admitted),
                             [](const ScoredCandidate &each) { return each.isAdmitted() && each.query; });
        for (const ScoredCandidate &candidate : admitted) {
            addOtherHalf(candidate);
            preferFact(candidate);
        }
        // Of equals a fact comes first, and else the latest.
        std::ranges::sort(m_candidates, std::greater(), [](const ScoredCandidate &each) {
            return std::tuple(each.validity.fact.has_value(), each.passage().time, each.passage().id,
                              -each.excerpt->place.body.begin);
        });
        std::ranges::stable_sort(m_candidates, isBetter);
        return std::move(m_candidates);
    }

private:
    // From here on a statement is an excerpt of the passage that it was said in, so that it is not given twice.
    bool placeInPassage(ScoredCandidate &statement)
    {
        if (!statement.isAdmitted() && !policyOf(statement.passage().source).isAtomic)
            return true;
        const LoadedPassage *passage = m_cache.holderOf(statement.passage());
        if (passage) {
            const qsizetype begin = passage->text.indexOf(statement.text());
            statement.excerpt = &m_cache.excerptOf(*passage, {begin, begin + statement.text().size()});
        }
        return passage != nullptr;
    }

    void addOtherHalf(const ScoredCandidate &candidate)
    {
        const LoadedPassage &passage = candidate.passage();
        if (!policyOf(passage.source).isConversation())
            return;
        const bool mayAnswer = candidate.hit.previousId != 0 && passage.reading->topicalWordCount() <= maxAnswerWords;
        if (const LoadedPassage *before = mayAnswer ? m_cache.load(candidate.hit.previousId) : nullptr;
            before && isShortAnswer(passage, *before))
            add(m_annotator.companion(questionIn(*before), Route::Question, candidate));
        const bool mayAsk = candidate.hit.nextId != 0 && endsInQuestion(candidate.text());
        if (const LoadedPassage *after = mayAsk ? m_cache.load(candidate.hit.nextId) : nullptr;
            after && isShortAnswer(*after, passage) && candidate.excerpt->place.body.end == passage.text.size())
            add(m_annotator.companion(after->excerpts.front(), Route::Answer, candidate));
    }

    // The passage's last sentences, since "Shall I?" follows what is proposed.
    const LoadedExcerpt &questionIn(const LoadedPassage &passage)
    {
        const std::vector<QStringView> sentences = splitSentences(passage.text, maxQuestionLength);
        const QStringView text = passage.text;
        const auto first = std::ranges::find_if(
            sentences, [&](QStringView sentence) { return text.end() - sentence.begin() <= maxQuestionLength; });
        return m_cache.excerptOf(passage, {first->begin() - text.begin(), text.size()});
    }

    // A fact goes before a turn that states it, and in its place if that says no more: trust and corrections attach to
    // the fact.
    void preferFact(const ScoredCandidate &turn)
    {
        auto brought = turn.validity.statedFactId == 0
                           ? std::nullopt
                           : m_annotator.factCompanion(turn.validity.statedFactId, Route::Restatement, turn);
        if (!brought || brought->isBarred)
            return;
        const Fact stored = brought->validity.fact.value_or(Fact());
        // The turn has the fact's very words, and more.
        if (turn.validity.saysMore && turn.validity.isSource && stored.origin == Origin::Rules &&
            turn.text().contains(stored.content)) {
            m_candidates[m_places.at(turn.excerpt)].factsWithin.push_back(stored.id);
            if (const auto known = m_places.find(brought->excerpt); known != m_places.end())
                m_candidates[known->second].verdict = Verdict::Duplicate;
            return;
        }
        const auto [place, isNew] = m_places.try_emplace(brought->excerpt, m_candidates.size());
        ScoredCandidate &fact = isNew ? m_candidates.emplace_back(std::move(*brought)) : m_candidates[place->second];
        ScoredCandidate &said = m_candidates[m_places.at(turn.excerpt)];
        fact.verdict = Verdict::Injected;
        fact.validity.flaw = std::max(fact.validity.flaw, turn.validity.flaw);
        fact.probability = std::max(fact.probability, std::min(turn.probability * trustWeight(stored.trust), 1.0));
        fact.strong = fact.strong || turn.strong;
        if (!turn.validity.saysMore) {
            fact.standsFor << turn.text();
            said.verdict = Verdict::Duplicate;
        } else if (turn.validity.isSource && stored.origin == Origin::Model) {
            // A model makes many facts, and each beside its own turn would halve the budget.
            said.probability = fact.probability;
            fact.spare = true;
        }
    }

    Database &m_db;
    PassageCache &m_cache;
    Annotator &m_annotator;
    std::vector<ScoredCandidate> m_candidates;
    std::unordered_map<const LoadedExcerpt *, size_t> m_places;
};

} // namespace

std::vector<ScoredCandidate> completeCandidates(Database &db, std::vector<Ranking> rankings, PassageCache &cache,
                                                Annotator &annotator)
{
    Completion completion(db, cache, annotator);
    for (Ranking &ranking : rankings) {
        for (ScoredCandidate &candidate : ranking.candidates)
            completion.add(std::move(candidate));
    }
    return completion.finish();
}

} // namespace mos
