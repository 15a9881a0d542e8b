#include "recall/passage_cache.h"

#include "base/clock.h"
#include "search/passage_table.h"
#include "text/language.h"

namespace mos {

bool LoadedExcerpt::isWhole() const
{
    return place.body.size() == passage.text.size();
}

const QString &LoadedExcerpt::text() const
{
    if (m_text.isNull())
        m_text = isWhole() ? passage.text : quoteRanges(passage.text, place.ranges());
    return m_text;
}

const SentenceKind &LoadedExcerpt::kind() const
{
    if (!m_kind) {
        m_kind = SentenceKind::of(*passage.reading, place.body.begin, place.body.end);
        if (passage.partition < 0)
            m_kind->lasting = lastingInAnyClause(*passage.reading, place.body.begin, place.body.end);
    }
    return *m_kind;
}

const std::shared_ptr<const TokenizedText> &LoadedExcerpt::reading() const
{
    if (!m_reading)
        m_reading = isWhole() ? passage.reading : std::make_shared<const TokenizedText>(text());
    return m_reading;
}

LoadedPassage::LoadedPassage(Passage stored)
    : Passage(std::move(stored)), reading(std::make_shared<const TokenizedText>(text)), isEnglish(reading->isEnglish())
{
    for (size_t at = 0; reading->language != &Lexicon::english() && at < reading->tokens.size(); ++at)
        stems.push_back(nativeStem(text, reading->tokens[at], *reading->language));
    if (policyOf(source).isAtomic || partition < 0) {
        excerpts.emplace_back(*this, TextExcerpt{{0, text.size()}});
        return;
    }
    for (TextExcerpt &place : cutExcerpts(*reading, policyOf(source).prose))
        excerpts.emplace_back(*this, std::move(place));
}

QDate LoadedPassage::day() const
{
    if (!m_day.isValid())
        m_day = localTime(time).date();
    return m_day;
}

void PassageCache::prefetch(const std::vector<qint64> &passageIds)
{
    static const std::string sql = selectPassages + "WHERE id IN (SELECT value FROM json_each(?))";
    std::vector<qint64> lacking;
    std::ranges::copy_if(passageIds, std::back_inserter(lacking),
                         [this](qint64 id) { return !m_passages.contains(id) && !m_prefetched.contains(id); });
    if (lacking.empty())
        return;
    for (Rows rows = m_db.query(sql, idList(lacking)); rows.next();)
        m_prefetched.emplace(rows.integer(0), readPassage(rows));
}

const LoadedPassage *PassageCache::load(qint64 passageId)
{
    const auto [known, isNew] = m_passages.try_emplace(passageId);
    if (!isNew)
        return known->second.get();
    auto fetched = m_prefetched.extract(passageId);
    // A home may have been used by a program with a layer that this one lacks.
    if (auto stored = fetched ? std::move(fetched.mapped()) : findPassage(m_db, passageId);
        stored && !sourceName(stored->source).isEmpty())
        known->second = std::make_unique<LoadedPassage>(std::move(*stored));
    return known->second.get();
}

const LoadedExcerpt &PassageCache::excerptOf(const LoadedPassage &passage, TextRange body)
{
    const auto isIt = [&](const LoadedExcerpt &each) { return &each.passage == &passage && each.place.body == body; };
    if (const auto found = std::ranges::find_if(passage.excerpts, isIt); found != passage.excerpts.end())
        return *found;
    const auto found = std::ranges::find_if(m_extraExcerpts, isIt);
    return found != m_extraExcerpts.end() ? *found : m_extraExcerpts.emplace_back(passage, TextExcerpt{body});
}

} // namespace mos
