#include "index/memory_index.h"

#include "index/ranking.h"

namespace mos {

class MemoryIndex::ShelfSearcher : public Searcher
{
public:
    ShelfSearcher(const MemoryIndex &index, std::vector<Shelf> shelves) : m_index(index), m_wanted(std::move(shelves))
    {}

    qint64 frequency(const std::string &term) override
    {
        const QReadLocker lock(&m_index.m_lock);
        return frequencyIn(shelves(), term);
    }

    LexicalResult search(const LexicalQuery &query) override
    {
        const QReadLocker lock(&m_index.m_lock);
        const std::vector<const ShelfIndex *> visible = shelves();
        TermStatistics statistics;
        statistics.pageFrequencies.resize(query.terms.size());
        for (const ShelfIndex *shelf : visible) {
            statistics.passages += shelf->passageCount();
            statistics.pagePassages += shelf->pagePassageCount();
            for (size_t term = 0; term < query.terms.size(); ++term)
                statistics.pageFrequencies[term] += shelf->inPages(query.terms[term].text);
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
        for (const ShelfIndex *shelf : shelves()) {
            for (std::string &term : shelf->termsStartingWith(prefix))
                counted.emplace_back(shelf->postings(term).size(), std::move(term));
        }
        counted.resize(std::max(counted.size(), limit));
        std::ranges::partial_sort(counted, counted.begin() + static_cast<std::ptrdiff_t>(limit), std::greater());
        std::vector<std::string> terms;
        for (size_t next = 0; next < limit && counted[next].first > 0; ++next)
            terms.push_back(counted[next].second);
        return terms;
    }

    void matchAll(const TypedWords &typed, ThreadMatches &matches) override
    {
        const QReadLocker lock(&m_index.m_lock);
        for (const ShelfIndex *shelf : shelves()) {
            const std::vector<quint8> wordsMatched = countMatches(*shelf, typed);
            qint64 thread = -1;
            ThreadMatch *match = nullptr;
            for (size_t slot = 0; slot < wordsMatched.size(); ++slot) {
                if (wordsMatched[slot] != typed.words().size())
                    continue;
                const ShelfIndex::Entry &entry = shelf->entries()[slot];
                if (std::exchange(thread, entry.thread) != entry.thread || !match)
                    match = &matches[thread];
                if (match->count++ == 0)
                    match->firstPassageId = entry.passageId;
            }
        }
    }

private:
    // For each slot, how many of the words it holds, counting from the first until one is missing.
    static std::vector<quint8> countMatches(const ShelfIndex &shelf, const TypedWords &typed)
    {
        std::vector<quint8> matched(shelf.entries().size());
        quint8 before = 0;
        for (const TypedWords::Word &word : typed.words()) {
            std::vector<std::string> terms =
                word.prefix.empty() ? std::vector<std::string>() : shelf.termsStartingWith(word.prefix);
            terms.insert(terms.end(), word.terms.begin(), word.terms.end());
            for (const std::string &term : terms) {
                for (const ShelfIndex::Posting posting : shelf.postings(term)) {
                    if (matched[posting.slot()] == before)
                        ++matched[posting.slot()];
                }
            }
            ++before;
        }
        return matched;
    }

    static qint64 frequencyIn(const std::vector<const ShelfIndex *> &shelves, const std::string &term)
    {
        qint64 count = 0;
        for (const ShelfIndex *shelf : shelves)
            count += std::ssize(shelf->postings(term)) - shelf->repeats(term);
        return count;
    }

    [[nodiscard]] std::vector<const ShelfIndex *> shelves() const
    {
        std::vector<const ShelfIndex *> present;
        for (const Shelf shelf : m_wanted) {
            if (const auto found = m_index.m_shelves.find(shelf); found != m_index.m_shelves.end())
                present.push_back(&found->second);
        }
        return present;
    }

    const MemoryIndex &m_index;
    std::vector<Shelf> m_wanted;
};

void MemoryIndex::add(const Passage &passage, const PassageTerms &terms)
{
    if (reachOf(passage.shelf) != Reach::Recallable)
        return;
    const QWriteLocker lock(&m_lock);
    m_shelves[passage.shelf].add(passage, terms);
}

void MemoryIndex::remove(const Passage &passage, const PassageTerms &terms)
{
    const QWriteLocker lock(&m_lock);
    if (const auto shelf = m_shelves.find(passage.shelf); shelf != m_shelves.end())
        shelf->second.remove(passage.id, terms);
}

void MemoryIndex::shrinkToFit()
{
    const QWriteLocker lock(&m_lock);
    for (auto &[id, shelf] : m_shelves)
        shelf.shrinkToFit();
}

std::unique_ptr<Searcher> MemoryIndex::searcher(std::vector<Shelf> shelves) const
{
    return std::make_unique<ShelfSearcher>(*this, std::move(shelves));
}

} // namespace mos
