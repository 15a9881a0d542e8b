#include "index/shelf_index.h"

namespace mos {

void ShelfIndex::add(const Passage &passage, const PassageTerms &terms)
{
    const auto slot = static_cast<Slot>(m_entries.size());
    const qint64 thread = threadKey(passage.source, passage.threadId);
    const Slot previous = std::exchange(m_lastOfThread.try_emplace(thread, noSlot).first->second, slot);
    if (previous != noSlot)
        m_entries[previous].next = slot;
    m_entries.push_back({passage.id, thread, static_cast<quint32>(passage.hash), static_cast<quint32>(passage.time),
                         previous, noSlot, terms.authorKey, passage.speaker, false});

    if (passage.source == Source::Facts)
        m_factSlots.push_back(slot);

    const auto &lengths = Posting::lengths;
    const auto lengthClass = std::lower_bound(lengths.begin(), lengths.end() - 1, terms.length) - lengths.begin();
    for (const auto &[term, count] : terms.counts) {
        const size_t shape = (static_cast<size_t>(std::min(count, 4) - 1) * lengths.size()) + lengthClass;
        const auto [known, isNew] = m_terms.try_emplace(term);
        if (isNew)
            m_sortedTerms.insert(known->first);
        known->second.count(passage.source, 1);
        known->second.postings.push_back({static_cast<quint32>((slot * Posting::shapeCount) + shape)});
    }
    ++m_passageCount;
    m_pagePassageCount += passage.source == Source::Wiki ? 1 : 0;
    m_totalLength += terms.length;
}

ShelfIndex::Slot ShelfIndex::slotOf(qint64 passageId) const
{
    const auto entry = std::ranges::lower_bound(m_entries, passageId, {}, &Entry::passageId);
    const bool present = entry != m_entries.end() && entry->passageId == passageId && !entry->removed;
    return present ? static_cast<Slot>(entry - m_entries.begin()) : noSlot;
}

void ShelfIndex::remove(qint64 passageId, const PassageTerms &terms)
{
    const Slot slot = slotOf(passageId);
    if (slot == noSlot)
        return;
    Entry *entry = &m_entries[slot];
    entry->removed = true;
    if (entry->previous != noSlot)
        m_entries[entry->previous].next = entry->next;
    if (entry->next != noSlot)
        m_entries[entry->next].previous = entry->previous;
    else
        m_lastOfThread[entry->thread] = entry->previous;

    for (const auto &[term, count] : terms.counts) {
        Term &known = m_terms[term];
        known.count(sourceOfThread(entry->thread), -1);
        auto &list = known.postings;
        const auto posting = std::ranges::lower_bound(list, slot, {}, &Posting::slot);
        if (posting != list.end() && posting->slot() == slot)
            list.erase(posting);
        if (list.empty()) {
            m_sortedTerms.erase(term);
            m_terms.erase(term);
        }
    }
    --m_passageCount;
    m_pagePassageCount -= threadIdIn(Source::Wiki, entry->thread) ? 1 : 0;
    m_totalLength -= terms.length;
}

void ShelfIndex::shrinkToFit()
{
    for (auto &[name, term] : m_terms)
        term.postings.shrink_to_fit();
}

std::vector<std::string> ShelfIndex::termsStartingWith(std::string_view prefix) const
{
    std::vector<std::string> terms;
    for (auto term = m_sortedTerms.lower_bound(prefix); term != m_sortedTerms.end() && term->starts_with(prefix);
         ++term)
        terms.emplace_back(*term);
    return terms;
}

const ShelfIndex::Term &ShelfIndex::termNamed(const std::string &term) const
{
    static const Term unknown;
    const auto found = m_terms.find(term);
    return found == m_terms.end() ? unknown : found->second;
}

std::span<const ShelfIndex::Posting> ShelfIndex::postings(const std::string &term) const
{
    return termNamed(term).postings;
}

qint64 ShelfIndex::repeats(const std::string &term) const
{
    const Term &known = termNamed(term);
    return std::min<qint64>(known.inFacts, std::ssize(known.postings) - known.inFacts - known.inPages);
}

qint64 ShelfIndex::inPages(const std::string &term) const
{
    return termNamed(term).inPages;
}

} // namespace mos
