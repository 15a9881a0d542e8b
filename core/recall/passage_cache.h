#pragma once

#include "layers/facts/records/assertion.h"
#include "search/passage.h"
#include "store/database.h"
#include "text/excerpts.h"
#include "text/sentence_classifier.h"

#include <QDate>

#include <deque>
#include <list>
#include <unordered_map>

namespace mos {

struct LoadedPassage;

// What is ranked and injected: a short passage, or a sentence, row or paragraph of a longer one.
class LoadedExcerpt
{
public:
    LoadedExcerpt(const LoadedPassage &from, TextExcerpt where) : passage(from), place(std::move(where)) {}

    [[nodiscard]] bool isWhole() const;
    // These are worked out when they are first asked for.
    [[nodiscard]] const QString &text() const;
    [[nodiscard]] const SentenceKind &kind() const;
    [[nodiscard]] const std::shared_ptr<const TokenizedText> &reading() const;
    [[nodiscard]] const Assertion &assertion() const;

    const LoadedPassage &passage;
    TextExcerpt place;

private:
    mutable QString m_text;
    mutable std::optional<SentenceKind> m_kind;
    mutable std::shared_ptr<const TokenizedText> m_reading;
    mutable std::unique_ptr<const Assertion> m_assertion;
};

struct LoadedPassage : Passage
{
    explicit LoadedPassage(Passage stored);
    ~LoadedPassage() = default;
    Q_DISABLE_COPY_MOVE(LoadedPassage)

    [[nodiscard]] QDate day() const; // local

    std::shared_ptr<const TokenizedText> reading;
    std::vector<std::string> stems; // by token; none for English
    bool isEnglish;
    std::vector<LoadedExcerpt> excerpts;

private:
    mutable QDate m_day; // looking up the time zone is slow
};

// Reads and cuts each passage once.
class PassageCache
{
public:
    // Passages that outlast a prompt. They hold until one is removed.
    class Kept
    {
    public:
        [[nodiscard]] bool contains(qint64 passageId) const { return m_places.contains(passageId); }
        const LoadedPassage *find(qint64 passageId);
        const LoadedPassage *add(Passage stored);
        // Drops those that were used longest ago.
        void trimTo(qsizetype characters);

        std::unordered_map<qint64, qint64> holders; // the passage that a statement is a part of, by the statement's id
        std::unordered_map<qint64, qint64> ofFacts; // by the fact's id

    private:
        std::list<LoadedPassage> m_passages; // the latest first
        std::unordered_map<qint64, std::list<LoadedPassage>::iterator> m_places;
        qsizetype m_characters = 0;
    };

    // It adds to `kept`, which must be true of this snapshot.
    PassageCache(Database &db, Kept &kept) : m_db(db), m_kept(kept) {}

    // Reads the rows of those that are likely to be loaded, in one statement.
    void prefetch(const std::vector<qint64> &passageIds);
    // Null if it is gone: the index may be a moment ahead of or behind this snapshot of the database.
    const LoadedPassage *load(qint64 passageId);
    // The passage that a lasting statement is a part of.
    const LoadedPassage *holderOf(const Passage &statement);
    const LoadedPassage *ofFact(qint64 factId);

    // Any part of a passage as an excerpt. The same part gives the same object.
    const LoadedExcerpt &excerptOf(const LoadedPassage &passage, TextRange body);

private:
    const LoadedPassage *keep(std::optional<Passage> stored);

    Database &m_db;
    Kept &m_kept;
    std::unordered_map<qint64, Passage> m_prefetched;
    std::deque<LoadedExcerpt> m_extraExcerpts;
};

} // namespace mos
