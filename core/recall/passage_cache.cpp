#include "recall/passage_cache.h"

#include "base/clock.h"
#include "layers/facts/records/fact.h"
#include "search/passage_table.h"
#include "text/language.h"

namespace mos {
namespace {

constexpr qsizetype overheadOfPassage = 50; // as many characters take as much memory

} // namespace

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

const Assertion &LoadedExcerpt::assertion() const
{
    if (!m_assertion)
        m_assertion = std::make_unique<const Assertion>(reading());
    return *m_assertion;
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

const LoadedPassage *PassageCache::Kept::find(qint64 passageId)
{
    const auto found = m_places.find(passageId);
    if (found == m_places.end())
        return nullptr;
    m_passages.splice(m_passages.begin(), m_passages, found->second);
    return &m_passages.front();
}

const LoadedPassage *PassageCache::Kept::add(Passage stored)
{
    const LoadedPassage &passage = m_passages.emplace_front(std::move(stored));
    m_places.emplace(passage.id, m_passages.begin());
    m_characters += passage.text.size() + overheadOfPassage;
    return &passage;
}

void PassageCache::Kept::trimTo(qsizetype characters)
{
    for (; m_characters > characters; m_passages.pop_back()) {
        const LoadedPassage &oldest = m_passages.back();
        m_characters -= oldest.text.size() + overheadOfPassage;
        m_places.erase(oldest.id);
        holders.erase(oldest.id);
        ofFacts.erase(factIdOf(oldest.source, oldest.recordId));
    }
}

void PassageCache::prefetch(const std::vector<qint64> &passageIds)
{
    static const std::string sql = selectPassages + "WHERE id IN (SELECT value FROM json_each(?))";
    std::vector<qint64> lacking;
    std::ranges::copy_if(passageIds, std::back_inserter(lacking),
                         [this](qint64 id) { return !m_kept.contains(id) && !m_prefetched.contains(id); });
    if (lacking.empty())
        return;
    for (Rows rows = m_db.query(sql, idList(lacking)); rows.next();)
        m_prefetched.emplace(rows.integer(0), readPassage(rows));
}

const LoadedPassage *PassageCache::load(qint64 passageId)
{
    if (const LoadedPassage *known = m_kept.find(passageId))
        return known;
    auto fetched = m_prefetched.extract(passageId);
    return keep(fetched ? std::move(fetched.mapped()) : findPassage(m_db, passageId));
}

const LoadedPassage *PassageCache::keep(std::optional<Passage> stored)
{
    // A home may have been used by a program with a layer that this one lacks.
    if (!stored || sourceName(stored->source).isEmpty())
        return nullptr;
    const LoadedPassage *known = m_kept.find(stored->id);
    return known ? known : m_kept.add(std::move(*stored));
}

const LoadedPassage *PassageCache::holderOf(const Passage &statement)
{
    if (const auto known = m_kept.holders.find(statement.id); known != m_kept.holders.end())
        return load(known->second);
    const LoadedPassage *holder = keep(passageHolding(m_db, statement));
    if (holder)
        m_kept.holders.emplace(statement.id, holder->id);
    return holder;
}

const LoadedPassage *PassageCache::ofFact(qint64 factId)
{
    if (const auto known = m_kept.ofFacts.find(factId); known != m_kept.ofFacts.end())
        return load(known->second);
    const std::vector<Passage> passages = passagesOf(m_db, factSource, factId);
    const LoadedPassage *passage = passages.empty() ? nullptr : keep(passages.front());
    if (passage)
        m_kept.ofFacts.emplace(factId, passage->id);
    return passage;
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
