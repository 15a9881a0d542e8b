#pragma once

#include "layers/facts/records/assertion.h"
#include "layers/facts/records/fact.h"
#include "store/database.h"
#include "text/content_terms.h"

namespace mos {

// What recall has read of the facts. Its stages come to the same few by many ways, and each statement is dear.
class FactCache
{
public:
    // Where a fact was said, seen from the message.
    struct Quote
    {
        qint64 factId;
        QString words;
        double time;
    };

    // What learning has made of a message.
    struct Learned
    {
        std::vector<Quote> quotes;
        bool hasBorrowedWords = false;
    };

    // These hold until a fact changes, but for a fact's entities and its count and time of use.
    struct Records
    {
        [[nodiscard]] size_t size() const { return facts.size() + messages.size() + revisionsByKey.size(); }

        std::unordered_map<qint64, std::optional<Fact>> facts{{0, std::nullopt}};
        std::unordered_map<qint64, std::vector<qint64>> predecessors{};
        std::unordered_map<qint64, qint64> laterRivals{};
        std::unordered_map<qint64, Learned> messages{};
        std::unordered_map<qint64, std::vector<qint64>> revisionsByKey{}; // by scope and key
        std::unordered_map<qint64, bool> hasRevisions{};                  // by scope
    };

    // These depend on the words alone.
    struct Readings
    {
        [[nodiscard]] size_t size() const { return assertions.size() + terms.size(); }

        std::unordered_map<QString, Assertion> assertions;
        std::unordered_map<QString, ContentTerms> terms;
    };

    struct Kept
    {
        Records records;
        Readings readings;
    };

    // It adds to `kept`, which must be true of this snapshot.
    FactCache(Database &db, std::vector<qint64> scopeIds, Kept &kept);

    // Reads those that it lacks, in one statement.
    void prefetch(const std::vector<qint64> &ids);
    void prefetchMessages(const std::vector<qint64> &messageIds);

    const std::optional<Fact> &find(qint64 id);
    const Fact *findInScope(qint64 id);
    const std::vector<qint64> &predecessorIds(qint64 id);
    qint64 laterRivalId(const Fact &fact);
    const std::vector<Quote> &quotesOf(qint64 messageId) { return learnedFrom(messageId).quotes; }
    bool hasBorrowedWords(qint64 messageId) { return learnedFrom(messageId).hasBorrowedWords; }
    // The facts in scope that change something or have been changed, and share most of these keys.
    std::vector<qint64> revisionsWithKeys(const std::vector<qint64> &keys, size_t limit);

    const Assertion &assertionOf(const QString &content);
    const ContentTerms &termsOf(const QString &content);

private:
    const Learned &learnedFrom(qint64 messageId);

    Database &m_db;
    std::vector<qint64> m_scopeIds;
    Records &m_records;
    Readings &m_readings;
};

} // namespace mos
