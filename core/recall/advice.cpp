#include "recall/advice.h"

#include "search/passage_table.h"
#include "store/scopes.h"
#include "text/content_terms.h"
#include "text/patterns.h"
#include "text/splitting.h"
#include "text/tokenized_text.h"

#include <set>

namespace mos {

namespace {

constexpr size_t maxGiven = 12;
constexpr double repeatedShare = 0.8;

std::set<std::string> topicOf(const QString &text)
{
    const TokenizedText reading(text);
    std::set<std::string> terms;
    for (size_t at = 0; at < reading.tokens.size(); ++at) {
        if (reading.isTopical(at) && reading.tokens[at].isInSequence())
            terms.insert(reading.tokens[at].term);
    }
    return terms;
}

std::optional<Advice::Kind> kindOf(const Passage &passage, const Validity &validity)
{
    static const QRegularExpression pitfall = pattern(R"(\b{pitfall}\b)");
    static const QRegularExpression decision = pattern(R"(\b{chose}\b)");
    const QString type = validity.entry ? validity.entry->head.value(field::type) : QString();
    if (type == u"decision")
        return Advice::Kind::Decision;
    QString stated;
    for (const QStringView sentence : splitSentences(passage.text, passage.text.size()))
        stated += sentence.endsWith('?') ? QString() : plainLine(sentence.toString()) + ' ';
    if (type == u"resolution" || stated.contains(pitfall))
        return Advice::Kind::Pitfall;
    return stated.contains(decision) ? std::optional(Advice::Kind::Decision) : std::nullopt;
}

} // namespace

std::vector<Advice> adviceAmong(Database &db, const LayerRegistry &layers, const Scope &scope, const QString &action,
                                const Trace &recalled, const std::vector<SearchResult> &found)
{
    std::vector<Passage> passages;
    for (const Candidate &candidate : recalled.candidates) {
        if (auto passage = candidate.injected() ? findPassage(db, candidate.passageId) : std::nullopt)
            passages.push_back(std::move(*passage));
    }
    // A warning that is missed costs more here than one too many, so sharing a part of the topic is enough.
    const std::set<std::string> topic = topicOf(action);
    for (const SearchResult &result : found) {
        const auto shared = static_cast<size_t>(std::ranges::count_if(
            topicOf(result.passage.text), [&](const std::string &term) { return topic.contains(term); }));
        const RecallPolicy &policy = policyOf(result.passage.source);
        const bool isRecord = !policy.isConversation() && !policy.isReference;
        if (shared > 0 && (isRecord || visibilityOf(result.passage.partition) == Visibility::Recallable) &&
            (shared >= 2 || topic.size() <= (isRecord ? 3 : 1)))
            passages.push_back(result.passage);
    }
    // What was written down for good comes before the talk that it came from.
    std::ranges::stable_partition(passages,
                                  [](const Passage &passage) { return !policyOf(passage.source).isConversation(); });

    FactCache::Kept facts;
    ValidityJudge judge(db, layers, visibleScopeIds(db, scope), facts);
    for (const Passage &passage : passages)
        judge.meet(passage);
    std::vector<Advice> advice;
    for (const Passage &passage : passages) {
        const Validity validity = judge.of(passage);
        const auto kind = validity.flaw == Validity::Flaw::None ? kindOf(passage, validity) : std::nullopt;
        const auto repeats = [&, said = ContentTerms(passage.text)](const Advice &given) {
            const ContentTerms earlier(given.text);
            return (given.source == passage.source && given.recordId == passage.recordId) || said.isWithin(earlier) ||
                   (policyOf(passage.source).isConversation() && said.shareIn(earlier) >= repeatedShare);
        };
        if (kind && advice.size() < maxGiven && std::ranges::none_of(advice, repeats))
            advice.push_back({*kind, passage.source, passage.recordId, passage.time, passage.text});
    }
    return advice;
}

} // namespace mos
