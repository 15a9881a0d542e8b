#pragma once

#include "layers/facts/records/fact.h"
#include "layers/wiki/records/page.h"
#include "memory/forward.h"
#include "recall/entry_validity.h"
#include "recall/fact_cache.h"
#include "search/passage.h"
#include "store/database.h"
#include "text/content_terms.h"
#include "text/tokenized_text.h"

#include <functional>
#include <map>

namespace mos {

// What the layers know of a passage: how far a fact is trusted, and whether something that was said in a
// session has since been corrected or found wrong.
struct Validity
{
    enum class Flaw { None, Outdated, Distrusted };

    std::optional<Fact> fact{}; // that the passage is
    Flaw flaw = Flaw::None;
    bool saysMore =
        false; // than the statement that it holds, so that it is worth its room beside a fact or with a warning
    qint64 correctionId = 0;                      // the current fact in an outdated statement's place
    qint64 statedFactId = 0;                      // a fact that this turn states or repeats
    bool isSource = false;                        // of that fact
    std::shared_ptr<const EntryValidity> entry{}; // that the passage is from
    std::optional<PageHead> page{};               // likewise
    QString label{};                              // in the block, in place of who said it
    bool isSpare = false; // something else says it better, so it goes in only if there is room at the end
};

class ValidityJudge
{
public:
    // A correction is followed only within these scopes, since an alias of the owner may have been taken back.
    ValidityJudge(Database &db, const LayerRegistry &layers, std::vector<qint64> scopeIds, FactCache::Kept &kept)
        : m_db(db), m_layers(layers), m_scopeIds(std::move(scopeIds)), m_factCache(db, m_scopeIds, kept)
    {}

    using Reading = std::function<std::shared_ptr<const TokenizedText>()>;

    // Show it every passage before asking about any: one may reveal that another repeats a flawed statement.
    // A caller that has the passage's reading saves making it again.
    void meet(const Passage &passage, Reading reading = {});
    [[nodiscard]] Validity of(const Passage &passage) const;
    [[nodiscard]] FactCache &facts() { return m_factCache; }

    // The rest is for layers, to answer those two with.
    [[nodiscard]] Database &db() const { return m_db; }
    void meetFact(qint64 factId);
    // The passage has the words of that message, or with `mayRetell` has them in its own.
    void meetQuotes(const Passage &passage, qint64 messageId, bool mayRetell);
    const std::shared_ptr<const EntryValidity> &entry(qint64 entryId) const;

private:
    // A statement that turns may repeat.
    struct Known
    {
        Validity::Flaw flaw;
        const ContentTerms &said;
        ContentTerms correction; // the words that it has and the old statement lacks
        qint64 factId;           // that says it, or corrects it
        double until;            // what the user says later is said anew
    };
    struct Quote
    {
        Fact fact;
        QString words;
        double time;
    };

    [[nodiscard]] Validity ofFact(qint64 factId) const;
    [[nodiscard]] Validity ofWords(const Passage &passage) const;
    [[nodiscard]] Validity ofRepetition(const Passage &passage, const TokenizedText &reading) const;
    [[nodiscard]] std::optional<Fact> currentInPlaceOf(const Fact &fact) const;
    void note(const Fact &fact, int generations);
    void noteRewording(const Fact &fact);
    void add(Validity::Flaw flaw, const QString &said, std::optional<Fact> correction, double until);

    Database &m_db;
    const LayerRegistry &m_layers;
    std::vector<qint64> m_scopeIds;
    mutable FactCache m_factCache;
    std::map<qint64, Fact> m_facts;
    std::multimap<qint64, Quote> m_quotes; // by passage
    mutable std::map<qint64, std::shared_ptr<const EntryValidity>> m_entries;
    std::map<qint64, Reading> m_met; // by passage
    std::vector<Known> m_known;
};

// Whether the fact was learned from a turn that lies in these spans.
bool wasSaidIn(Database &db, qint64 factId, const std::vector<ConversationSpan> &spans);

} // namespace mos
