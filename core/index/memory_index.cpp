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
        for (const ShelfIndex *shelf : visible)
            statistics.passages += shelf->passageCount();
        for (const LexicalQuery::Term &term : query.terms)
            statistics.frequencies.push_back(frequencyIn(visible, term.text));
        return rankPassages(visible, query, std::move(statistics));
    }

private:
    static qint64 frequencyIn(const std::vector<const ShelfIndex *> &shelves, const std::string &term)
    {
        size_t count = 0;
        for (const ShelfIndex *shelf : shelves)
            count += shelf->postings(term).size();
        return static_cast<qint64>(count);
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
