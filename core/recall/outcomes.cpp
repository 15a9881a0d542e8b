#include "recall/outcomes.h"

#include "layers/facts/records/fact_reader.h"
#include "layers/sessions/records/session_reader.h"
#include "search/passage_table.h"

namespace mos {
namespace {

constexpr size_t maxOutcomes = 2;
constexpr double minProbability = 0.1;
constexpr qsizetype maxLength = 340;
constexpr int minTopicalWords = 3; // "Done." tells nothing

// The user's message that it is from, or 0.
qint64 messageIdOf(Database &db, const ScoredCandidate &candidate)
{
    if (const auto &fact = candidate.validity.fact; fact && fact->origin == Origin::Rules) {
        const std::vector<FactSource> sources = sourcesOf(db, fact->id);
        return sources.empty() ? 0 : sources.front().messageId;
    }
    const Passage &passage = candidate.passage();
    return passage.speaker == Speaker::User ? messageIdOf(passage.source, passage.recordId) : 0;
}

// The start of the turn's last reply.
const LoadedExcerpt *replyTo(Database &db, PassageCache &cache, qint64 messageId)
{
    const auto message = findMessage(db, messageId);
    const std::vector<qint64> turn = message ? turnOf(db, *message) : std::vector<qint64>();
    const std::vector<Passage> passages =
        turn.empty() ? std::vector<Passage>() : passagesOf(db, sessionSource, turn.back());
    const bool isReply = !passages.empty() && passages.front().speaker == Speaker::Assistant &&
                         visibilityOf(passages.front().partition) == Visibility::Recallable;
    const LoadedPassage *reply = isReply ? cache.load(passages.front().id) : nullptr;
    TextRange start;
    for (size_t next = 0; reply && next < reply->excerpts.size(); ++next) {
        if (const qsizetype end = reply->excerpts[next].place.body.end; end <= maxLength)
            start.end = end;
    }
    return start.size() > 0 ? &cache.excerptOf(*reply, start) : nullptr;
}

// The reply to a statement mostly repeats it, unless it supplies the figure.
bool addsTo(const ScoredCandidate &said, const LoadedExcerpt &reply)
{
    const TokenizedText &reading = *reply.reading();
    if (reading.topicalWordCount() < minTopicalWords)
        return false;
    if (!said.validity.fact && said.validity.statedFactId == 0)
        return true;
    return said.route == Route::Correction && std::ranges::any_of(reading.tokens, [&](const Token &token) {
               return reading.text[token.begin].isDigit() && !said.text().contains(QString::fromStdString(token.word));
           });
}

} // namespace

std::vector<ScoredCandidate> findOutcomes(Database &db, PassageCache &cache,
                                          const std::vector<ScoredCandidate> &candidates, Annotator &annotator)
{
    std::vector<const ScoredCandidate *> likely;
    for (const ScoredCandidate &candidate : candidates) {
        if (candidate.isAdmitted() && candidate.query && !candidate.project.isEmpty() &&
            candidate.probability >= minProbability && candidate.validity.flaw == Validity::Flaw::None)
            likely.push_back(&candidate);
    }
    std::ranges::stable_sort(likely, std::greater(), &ScoredCandidate::probability);
    std::vector<ScoredCandidate> found;
    for (size_t next = 0; next < likely.size() && found.size() < maxOutcomes; ++next) {
        const qint64 messageId = messageIdOf(db, *likely[next]);
        if (const LoadedExcerpt *reply = messageId == 0 ? nullptr : replyTo(db, cache, messageId);
            reply && addsTo(*likely[next], *reply))
            found.push_back(annotator.companion(*reply, Route::Outcome, *likely[next]));
    }
    return found;
}

} // namespace mos
