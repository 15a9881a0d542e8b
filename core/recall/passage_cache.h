#pragma once

#include "search/passage.h"
#include "store/database.h"
#include "text/excerpts.h"
#include "text/sentence_classifier.h"

#include <QDate>

#include <deque>
#include <unordered_map>

namespace mos {

struct LoadedPassage;

// What is ranked and injected: a short passage, or a sentence, row or paragraph of a longer one.
class LoadedExcerpt
{
public:
    LoadedExcerpt(const LoadedPassage &from, TextExcerpt where) : passage(from), place(std::move(where)) {}

    [[nodiscard]] bool isWhole() const;
    // These three are worked out when they are first asked for.
    [[nodiscard]] const QString &text() const;
    [[nodiscard]] const SentenceKind &kind() const;
    [[nodiscard]] const std::shared_ptr<const TokenizedText> &reading() const;

    const LoadedPassage &passage;
    TextExcerpt place;

private:
    mutable QString m_text;
    mutable std::optional<SentenceKind> m_kind;
    mutable std::shared_ptr<const TokenizedText> m_reading;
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

// Reads and cuts each passage once for all the sentences of a prompt.
class PassageCache
{
public:
    explicit PassageCache(Database &db) : m_db(db) {}

    // Reads the rows of those that are likely to be loaded, in one statement.
    void prefetch(const std::vector<qint64> &passageIds);
    // Null if it is gone: the index may be a moment ahead of or behind this snapshot of the database.
    const LoadedPassage *load(qint64 passageId);

    // Any part of a passage as an excerpt. The same part gives the same object.
    const LoadedExcerpt &excerptOf(const LoadedPassage &passage, TextRange body);

private:
    Database &m_db;
    std::unordered_map<qint64, std::unique_ptr<LoadedPassage>> m_passages;
    std::unordered_map<qint64, Passage> m_prefetched;
    std::deque<LoadedExcerpt> m_extraExcerpts;
};

} // namespace mos
