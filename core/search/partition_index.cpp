#include "search/partition_index.h"

namespace mos {

void PartitionIndex::add(const Passage &passage, const PassageTerms &terms)
{
    const auto slot = static_cast<Slot>(m_entries.size());
    const qint64 conversation = conversationKey(passage.source, passage.conversationId);
    const Slot previous = std::exchange(m_lastOfConversation.try_emplace(conversation, noSlot).first->second, slot);
    if (previous != noSlot)
        m_entries[previous].next = slot;
    m_entries.push_back({passage.id, conversation, static_cast<quint32>(passage.hash),
                         static_cast<quint32>(passage.time), previous, noSlot, terms.authorKey, passage.speaker,
                         false});

    if (policyOf(passage.source).isAtomic)
        m_factSlots.push_back(slot);

    const auto &lengths = Posting::lengths;
    const auto lengthClass = std::lower_bound(lengths.begin(), lengths.end() - 1, terms.length) - lengths.begin();
    for (const auto &[term, count] : terms.counts) {
        const size_t shape = (static_cast<size_t>(std::min(count, 4) - 1) * lengths.size()) + lengthClass;
        const auto [known, isNew] = m_terms.try_emplace(term);
        if (isNew)
            m_sortedTerms.insert(known->first);
        known->second.count(passage.source, 1);
        std::vector<Posting> &postings = known->second.postings;
        if (postings.size() == postings.capacity()) // they are most of the index, so doubling would double that
            postings.reserve(postings.size() + (postings.size() / 4) + 2);
        postings.push_back({static_cast<quint32>((slot * Posting::shapeCount) + shape)});
    }
    ++m_passageCount;
    m_pagePassageCount += policyOf(passage.source).isReference ? 1 : 0;
    m_totalLength += terms.length;
}

PartitionIndex::Slot PartitionIndex::slotOf(qint64 passageId) const
{
    const auto entry = std::ranges::lower_bound(m_entries, passageId, {}, &Entry::passageId);
    const bool present = entry != m_entries.end() && entry->passageId == passageId && !entry->removed;
    return present ? static_cast<Slot>(entry - m_entries.begin()) : noSlot;
}

void PartitionIndex::remove(qint64 passageId, const PassageTerms &terms)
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
        m_lastOfConversation[entry->conversation] = entry->previous;

    for (const auto &[term, count] : terms.counts) {
        Term &known = m_terms[term];
        known.count(sourceOfConversation(entry->conversation), -1);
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
    m_pagePassageCount -= policyOf(sourceOfConversation(entry->conversation)).isReference ? 1 : 0;
    m_totalLength -= terms.length;
}

void PartitionIndex::shrinkToFit()
{
    for (auto &[name, term] : m_terms) {
        // With a little room, or the next turns would move each list once more.
        std::vector<Posting> fitted;
        fitted.reserve(term.postings.size() + (term.postings.size() / 16) + 1);
        fitted.assign(term.postings.begin(), term.postings.end());
        term.postings = std::move(fitted);
    }
}

std::vector<std::string> PartitionIndex::termsStartingWith(std::string_view prefix) const
{
    std::vector<std::string> terms;
    for (auto term = m_sortedTerms.lower_bound(prefix); term != m_sortedTerms.end() && term->starts_with(prefix);
         ++term)
        terms.emplace_back(*term);
    return terms;
}

const PartitionIndex::Term &PartitionIndex::termNamed(const std::string &term) const
{
    static const Term unknown;
    const auto found = m_terms.find(term);
    return found == m_terms.end() ? unknown : found->second;
}

std::span<const PartitionIndex::Posting> PartitionIndex::postings(const std::string &term) const
{
    return termNamed(term).postings;
}

qint64 PartitionIndex::repeats(const std::string &term) const
{
    const Term &known = termNamed(term);
    return std::min<qint64>(known.inFacts, std::ssize(known.postings) - known.inFacts - known.inPages);
}

qint64 PartitionIndex::inPages(const std::string &term) const
{
    return termNamed(term).inPages;
}

} // namespace mos
