#include "recall/validity.h"

#include "layers/facts/records/fact_reader.h"
#include "layers/sessions/records/session_reader.h"
#include "memory/layer_registry.h"
#include "text/splitting.h"

namespace mos {
namespace {

using Flaw = Validity::Flaw;

constexpr int maxChain = 20;
constexpr int maxGenerations = 4; // of what a fact has replaced
constexpr qsizetype maxAskedLength = 500;
constexpr size_t maxSpareWords = 2;

// "It listens on 8443" takes its subject from the question.
bool answersWith(Database &db, const Passage &reply, const ContentTerms &sentence, const ContentTerms &statement)
{
    const auto message = sentence.has(statement.terms.back()) ? findMessage(db, reply.recordId) : std::nullopt;
    const std::vector<qint64> turn = message ? turnOf(db, *message) : std::vector<qint64>();
    const ContentTerms asked(
        turn.empty() ? QString() : findMessage(db, turn.front()).value_or(Message()).text.left(maxAskedLength));
    const auto missing = std::ranges::count_if(
        statement.terms, [&](const std::string &term) { return !sentence.has(term) && !asked.has(term); });
    return message && !asked.has(statement.terms.back()) && missing * 4 <= std::ssize(statement.terms);
}

// The words that say something which the statement does not.
size_t wordsBeyond(const TokenizedText &reading, const ContentTerms &statement)
{
    size_t count = 0;
    for (size_t at = 0; at < reading.tokens.size(); ++at)
        count += reading.isTopical(at) && reading.tokens[at].isInSequence() && !statement.has(reading.tokens[at].term)
                     ? 1
                     : 0;
    return count;
}

} // namespace

std::optional<Fact> ValidityJudge::currentInPlaceOf(const Fact &fact) const
{
    const Fact *next = &fact;
    for (int step = 0; next && next->state == FactState::Superseded && step < maxChain; ++step)
        next = m_factCache.findInScope(next->successorId);
    return next && next->state == FactState::Current ? std::optional(*next) : std::nullopt;
}

void ValidityJudge::meet(const Passage &passage, Reading reading)
{
    if (m_met.emplace(passage.id, std::move(reading)).second)
        m_layers.of(passage.source).meet(*this, passage);
}

void ValidityJudge::meetFact(qint64 factId)
{
    if (const auto &fact = m_factCache.find(factId))
        note(*fact, maxGenerations);
}

const std::shared_ptr<const EntryValidity> &ValidityJudge::entry(qint64 entryId) const
{
    auto &known = m_entries[entryId];
    if (!known)
        known = std::make_shared<const EntryValidity>(m_db, m_scopeIds, entryId);
    return known;
}

void ValidityJudge::meetQuotes(const Passage &passage, qint64 messageId, bool mayRetell)
{
    constexpr double retoldShare = 0.6; // a note may put it in other words
    for (const auto &[factId, words, time] : m_factCache.quotesOf(messageId)) {
        const bool saysIt =
            passage.text.contains(words) ||
            (mayRetell && m_factCache.termsOf(words).shareIn(m_factCache.termsOf(passage.text)) >= retoldShare);
        if (const std::optional<Fact> &fact = m_factCache.find(saysIt ? factId : 0)) {
            m_quotes.emplace(passage.id, Quote{keeperOf(m_db, *fact), words, time});
            note(keeperOf(m_db, *fact), maxGenerations);
        }
    }
}

void ValidityJudge::note(const Fact &fact, int generations)
{
    if (!m_facts.emplace(fact.id, fact).second)
        return;
    if (fact.state == FactState::Superseded)
        add(Flaw::Outdated, fact.content, currentInPlaceOf(fact),
            m_factCache.find(fact.successorId).value_or(Fact{.time = fact.updatedAt}).time);
    else if (!fact.isTrusted())
        add(Flaw::Distrusted, fact.content, {}, fact.updatedAt);
    else if (fact.state == FactState::Current)
        add(Flaw::None, fact.content, fact, std::numeric_limits<double>::max());
    if (fact.rewordedAt > 0)
        noteRewording(fact);
    for (const qint64 id : generations > 0 ? m_factCache.predecessorIds(fact.id) : std::vector<qint64>()) {
        if (const std::optional<Fact> &older = m_factCache.find(id))
            note(*older, generations - 1);
    }
}

void ValidityJudge::noteRewording(const Fact &fact)
{
    for (const QString &earlier : earlierContents(m_db, fact.id))
        add(Flaw::Outdated, earlier, currentInPlaceOf(fact), fact.rewordedAt);
}

void ValidityJudge::add(Flaw flaw, const QString &said, std::optional<Fact> correction, double until)
{
    Known known{flaw, m_factCache.termsOf(said), m_factCache.termsOf(correction ? correction->content : QString()),
                correction ? correction->id : 0, until};
    std::erase_if(known.correction.terms, [&](const std::string &term) { return known.said.has(term); });
    if (known.said.terms.size() > 1)
        m_known.push_back(std::move(known));
}

Validity ValidityJudge::of(const Passage &passage) const
{
    Validity validity = factIdOf(passage.source, passage.recordId) != 0 ? ofFact(passage.recordId) : ofWords(passage);
    // What nobody said must not pass for the user's words.
    if (policyOf(passage.source).ids == RecallPolicy::Ids::Own)
        validity.label = sourceName(passage.source);
    m_layers.of(passage.source).judge(*this, passage, validity);
    return validity;
}

Validity ValidityJudge::ofFact(qint64 factId) const
{
    const auto found = m_facts.find(factId);
    return found == m_facts.end() ? Validity()
                                  : Validity{found->second, found->second.isTrusted() ? Flaw::None : Flaw::Distrusted};
}

Validity ValidityJudge::ofWords(const Passage &passage) const
{
    if (m_known.empty() && !m_quotes.contains(passage.id))
        return {};
    const auto &given = m_met.at(passage.id);
    const auto reading = given ? given() : std::make_shared<const TokenizedText>(passage.text);
    Validity validity;
    for (auto [entry, end] = m_quotes.equal_range(passage.id); entry != end; ++entry) {
        const auto &[fact, words, time] = entry->second;
        if (fact.state == FactState::Superseded || time <= fact.rewordedAt)
            return {{},
                    Flaw::Outdated,
                    wordsBeyond(*reading, m_factCache.termsOf(fact.rewordedAt > 0 ? words : fact.content)) >
                        maxSpareWords,
                    currentInPlaceOf(fact).value_or(Fact()).id};
        if (!fact.isTrusted())
            return {{}, Flaw::Distrusted, wordsBeyond(*reading, m_factCache.termsOf(fact.content)) > maxSpareWords};
        if (fact.state == FactState::Deleted && fact.wasExtracted() && fact.doubt != Doubt::Suggestion &&
            wordsBeyond(*reading, m_factCache.termsOf(fact.content)) == 0)
            return {{}, Flaw::Distrusted};
        if (fact.state == FactState::Current)
            validity = {.saysMore = wordsBeyond(*reading, m_factCache.termsOf(fact.content)) > 0,
                        .statedFactId = fact.id,
                        .isSource = true};
    }
    return m_quotes.contains(passage.id) ? validity : ofRepetition(passage, *reading);
}

// The assistant's echo of a statement, or a reply that drew on it, is as right or as wrong as the statement.
Validity ValidityJudge::ofRepetition(const Passage &passage, const TokenizedText &reading) const
{
    // Most passages end here. A reply to a flawed statement may leave out all of it but the last word.
    const bool isEcho = passage.speaker == Speaker::Assistant;
    const auto has = [&](const std::string &term) {
        return std::ranges::find(reading.tokens, term, &Token::term) != reading.tokens.end();
    };
    std::vector<std::reference_wrapper<const Known>> suspects;
    std::ranges::copy_if(m_known, std::back_inserter(suspects), [&](const Known &known) {
        return isEcho && known.flaw != Flaw::None ? has(known.said.terms.back())
                                                  : std::ranges::all_of(known.said.terms, has);
    });
    if (suspects.empty())
        return {};
    Validity validity;
    for (const QStringView sentence : splitSentences(passage.text, passage.text.size())) {
        const ContentTerms said(sentence);
        for (const Known &known : suspects) {
            const bool repeats = known.said.isWithin(said) ||
                                 (isEcho && known.flaw != Flaw::None && answersWith(m_db, passage, said, known.said));
            if (!repeats || known.said.negated != said.negated || known.correction.isWithin(said) ||
                (!isEcho && passage.time >= known.until))
                continue;
            const size_t beyond = wordsBeyond(reading, known.said);
            if (known.flaw != Flaw::None)
                return {{},
                        known.flaw,
                        beyond > maxSpareWords && !(isEcho && known.flaw == Flaw::Distrusted),
                        known.factId};
            validity = {.saysMore = beyond > (isEcho ? maxSpareWords : 0), .statedFactId = known.factId};
        }
    }
    return validity;
}

bool wasSaidIn(Database &db, qint64 factId, const std::vector<ConversationSpan> &spans)
{
    return std::ranges::any_of(spans, [&](const ConversationSpan &span) {
        return db
            .integer("SELECT 1 FROM sessions s CROSS JOIN fact_sources INDEXED BY fact_sources_by_session ON session = "
                     "name AND fact_id = ? CROSS JOIN passages p INDEXED BY passages_by_record "
                     "ON source = ? AND record_id = message_id AND thread_id = s.id WHERE s.id = ? AND p.id > ? AND "
                     "p.id <= ?",
                     factId, static_cast<int>(sessionSource), conversationIdIn(sessionSource, span.conversation),
                     span.after, span.through)
            .has_value();
    });
}

} // namespace mos
