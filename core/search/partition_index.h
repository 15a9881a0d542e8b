#pragma once

#include "search/passage.h"

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <unordered_map>

namespace mos {

// One partition's inverted index in memory. Not conversation-safe.
class PartitionIndex
{
public:
    using Slot = quint32;
    static constexpr Slot noSlot = ~Slot(0);

    struct Entry
    {
        qint64 passageId;
        qint64 conversation;
        quint32 textHash;
        quint32 time;
        Slot previous; // in its conversation
        Slot next;
        quint32 authorKey;
        Speaker speaker;
        bool removed;
    };

    // Four bytes: the slot, then the term's count and the passage's length, both coarse. BM25 for a posting is
    // then one look-up in a table of 64 shapes, with no other memory to touch.
    struct Posting
    {
        static constexpr size_t shapeCount = 64;
        static constexpr std::array<int, 16> lengths = {1, 2, 3, 4, 6, 8, 11, 14, 18, 23, 30, 40, 52, 70, 95, 130};

        [[nodiscard]] Slot slot() const { return bits / shapeCount; }
        [[nodiscard]] size_t shape() const { return bits % shapeCount; }
        static int countOf(size_t shape) { return static_cast<int>(shape / lengths.size()) + 1; }
        static int lengthOf(size_t shape) { return lengths[shape % lengths.size()]; }

        quint32 bits;
    };

    // Passages must come in the order of their ids.
    void add(const Passage &passage, const PassageTerms &terms);
    void remove(qint64 passageId, const PassageTerms &terms);
    void shrinkToFit();

    [[nodiscard]] Slot slotOf(qint64 passageId) const;
    [[nodiscard]] std::span<const Posting> postings(const std::string &term) const;
    // How many of them are facts that may only repeat a turn. A word is no commoner for having been learned.
    [[nodiscard]] qint64 repeats(const std::string &term) const;
    [[nodiscard]] qint64 inPages(const std::string &term) const;
    [[nodiscard]] std::vector<std::string> termsStartingWith(std::string_view prefix) const;
    [[nodiscard]] const std::vector<Entry> &entries() const { return m_entries; }
    // Those that were removed too.
    [[nodiscard]] const std::vector<Slot> &factSlots() const { return m_factSlots; }
    [[nodiscard]] qint64 passageCount() const { return m_passageCount; }
    [[nodiscard]] qint64 pagePassageCount() const { return m_pagePassageCount; }
    [[nodiscard]] qint64 totalLength() const { return m_totalLength; }

private:
    struct Term
    {
        void count(Source source, int change)
        {
            inFacts += policyOf(source).isAtomic ? change : 0;
            inPages += policyOf(source).isReference ? change : 0;
        }

        std::vector<Posting> postings;
        int inFacts = 0;
        int inPages = 0;
    };

    [[nodiscard]] const Term &termNamed(const std::string &term) const;

    std::vector<Entry> m_entries;
    std::vector<Slot> m_factSlots;
    std::unordered_map<std::string, Term> m_terms;
    std::set<std::string_view> m_sortedTerms; // the keys of m_terms
    std::unordered_map<qint64, Slot> m_lastOfConversation;
    qint64 m_passageCount = 0;
    qint64 m_pagePassageCount = 0;
    qint64 m_totalLength = 0;
};

} // namespace mos
