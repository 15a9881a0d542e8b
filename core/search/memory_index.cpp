#include "search/memory_index.h"

#include "search/ranking.h"

namespace mos {

class MemoryIndex::PartitionSearcher : public Searcher
{
public:
    PartitionSearcher(const MemoryIndex &index, std::vector<Partition> partitions)
        : m_index(index), m_wanted(std::move(partitions))
    {}

    qint64 frequency(const std::string &term) override
    {
        const QReadLocker lock(&m_index.m_lock);
        return frequencyIn(partitions(), term);
    }

    LexicalResult search(const LexicalQuery &query) override
    {
        const QReadLocker lock(&m_index.m_lock);
        const std::vector<const PartitionIndex *> visible = partitions();
        TermStatistics statistics;
        statistics.pageFrequencies.resize(query.terms.size());
        for (const PartitionIndex *partition : visible) {
            statistics.passages += partition->passageCount();
            statistics.pagePassages += partition->pagePassageCount();
            for (size_t term = 0; term < query.terms.size(); ++term)
                statistics.pageFrequencies[term] += partition->inPages(query.terms[term].text);
        }
        for (const LexicalQuery::Term &term : query.terms) {
            qint64 &frequency = statistics.frequencies.emplace_back(frequencyIn(visible, term.text));
            for (const std::string &alternative : term.alternatives)
                frequency = std::max(frequency, frequencyIn(visible, alternative));
        }
        return rankPassages(visible, query, std::move(statistics));
    }

    std::vector<std::string> completions(const std::string &prefix, size_t limit) override
    {
        const QReadLocker lock(&m_index.m_lock);
        std::vector<std::pair<size_t, std::string>> counted;
        for (const PartitionIndex *partition : partitions()) {
            for (std::string &term : partition->termsStartingWith(prefix))
                counted.emplace_back(partition->postings(term).size(), std::move(term));
        }
        counted.resize(std::max(counted.size(), limit));
        std::ranges::partial_sort(counted, counted.begin() + static_cast<std::ptrdiff_t>(limit), std::greater());
        std::vector<std::string> terms;
        for (size_t next = 0; next < limit && counted[next].first > 0; ++next)
            terms.push_back(counted[next].second);
        return terms;
    }

    void matchAll(const TypedWords &typed, ConversationMatches &matches) override
    {
        const QReadLocker lock(&m_index.m_lock);
        for (const PartitionIndex *partition : partitions()) {
            const std::vector<quint8> wordsMatched = countMatches(*partition, typed);
            qint64 conversation = -1;
            ConversationMatch *match = nullptr;
            for (size_t slot = 0; slot < wordsMatched.size(); ++slot) {
                if (wordsMatched[slot] != typed.words().size())
                    continue;
                const PartitionIndex::Entry &entry = partition->entries()[slot];
                if (std::exchange(conversation, entry.conversation) != entry.conversation || !match)
                    match = &matches[conversation];
                if (match->count++ == 0)
                    match->firstPassageId = entry.passageId;
            }
        }
    }

private:
    // For each slot, how many of the words it holds, counting from the first until one is missing.
    static std::vector<quint8> countMatches(const PartitionIndex &partition, const TypedWords &typed)
    {
        std::vector<quint8> matched(partition.entries().size());
        quint8 before = 0;
        for (const TypedWords::Word &word : typed.words()) {
            std::vector<std::string> terms =
                word.prefix.empty() ? std::vector<std::string>() : partition.termsStartingWith(word.prefix);
            terms.insert(terms.end(), word.terms.begin(), word.terms.end());
            for (const std::string &term : terms) {
                for (const PartitionIndex::Posting posting : partition.postings(term)) {
                    if (matched[posting.slot()] == before)
                        ++matched[posting.slot()];
                }
            }
            ++before;
        }
        return matched;
    }

    static qint64 frequencyIn(const std::vector<const PartitionIndex *> &partitions, const std::string &term)
    {
        qint64 count = 0;
        for (const PartitionIndex *partition : partitions)
            count += std::ssize(partition->postings(term)) - partition->repeats(term);
        return count;
    }

    [[nodiscard]] std::vector<const PartitionIndex *> partitions() const
    {
        std::vector<const PartitionIndex *> present;
        for (const Partition partition : m_wanted) {
            if (const auto found = m_index.m_partitions.find(partition); found != m_index.m_partitions.end())
                present.push_back(&found->second);
        }
        return present;
    }

    const MemoryIndex &m_index;
    std::vector<Partition> m_wanted;
};

void MemoryIndex::add(const Passage &passage, const PassageTerms &terms)
{
    if (visibilityOf(passage.partition) != Visibility::Recallable)
        return;
    const QWriteLocker lock(&m_lock);
    m_partitions[passage.partition].add(passage, terms);
}

void MemoryIndex::remove(const Passage &passage, const PassageTerms &terms)
{
    const QWriteLocker lock(&m_lock);
    if (const auto partition = m_partitions.find(passage.partition); partition != m_partitions.end())
        partition->second.remove(passage.id, terms);
}

void MemoryIndex::shrinkToFit()
{
    const QWriteLocker lock(&m_lock);
    for (auto &[id, partition] : m_partitions)
        partition.shrinkToFit();
}

std::unique_ptr<Searcher> MemoryIndex::searcher(std::vector<Partition> partitions) const
{
    return std::make_unique<PartitionSearcher>(*this, std::move(partitions));
}

} // namespace mos
