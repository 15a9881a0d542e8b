#include "search/ranking.h"

#include <bit>
#include <condition_variable>
#include <mutex>
#include <queue>
#include <thread>

#include <QHash>

namespace mos {
namespace {

using Slot = PartitionIndex::Slot;
using Entry = PartitionIndex::Entry;
using Posting = PartitionIndex::Posting;

constexpr std::array<float, 2> neighbourShares = {0.35F, 0.2F}; // one and two passages away
constexpr float conversationShare = 0.6F;
constexpr float factShare = 0.35F; // of its own score, in place of the neighbours that a fact does not have
constexpr float speakerBoost = 1.6F;
constexpr float conversationBoost = 1.6F;                              // for the project that is meant
constexpr std::array<float, 4> dayBoost = {1, 2, 3, 3.5F};             // by DayFit::Level
constexpr std::array<float, 4> dayShareOfBest = {0, 0.1F, 0.2F, 0.2F}; // for the right date alone
constexpr size_t usualSeeds = 200;
constexpr size_t seedsPerHit = 7; // when few are wanted
constexpr int maxSeedCopies = 3;  // of one text among the seeds, so that a repeated message cannot fill them
constexpr size_t maxSetAside = 3;
constexpr size_t cellsAhead = 32;
constexpr size_t factsAlwaysKept = 4;   // or the talk that a fact has caused would push it out
constexpr size_t nearestAlwaysKept = 3; // for the gate to see, however many share a word with the query

struct Cell
{
    float score = 0;
    TermMask matched = 0;
};

// Kept between searches and left zeroed, since clearing a million cells would cost more than the search. More searches
// at once than there are cores would gain nothing and cost a set each, so the others wait.
class SpareCells
{
public:
    static std::vector<Cell> take()
    {
        std::unique_lock lock(mutex);
        returned.wait(lock, [] { return !spare.empty(); });
        std::vector<Cell> cells = std::move(spare.back());
        spare.pop_back();
        return cells;
    }

    static void giveBack(std::vector<Cell> cells)
    {
        const std::scoped_lock lock(mutex);
        spare.push_back(std::move(cells));
        returned.notify_one();
    }

private:
    static inline std::mutex mutex;
    static inline std::condition_variable returned;
    static inline std::vector<std::vector<Cell>> spare{std::clamp<size_t>(std::thread::hardware_concurrency(), 2, 4)};
};

// Keeps the slots with the highest keys; among equals, the newest.
class BestSlots
{
public:
    explicit BestSlots(size_t capacity) : m_capacity(capacity) {}

    [[nodiscard]] bool wouldTake(float key, Slot slot) const
    {
        return m_heap.size() < m_capacity || std::pair(key, slot) > m_heap.top();
    }

    // Nothing below this is taken.
    [[nodiscard]] float floor() const { return m_heap.size() < m_capacity || m_heap.empty() ? 0 : m_heap.top().first; }

    void add(float key, Slot slot)
    {
        m_heap.emplace(key, slot);
        if (m_heap.size() > m_capacity)
            m_heap.pop();
    }

    std::vector<Slot> take()
    {
        std::vector<Slot> kept;
        for (; !m_heap.empty(); m_heap.pop())
            kept.push_back(m_heap.top().second);
        return kept;
    }

private:
    size_t m_capacity;
    std::priority_queue<std::pair<float, Slot>, std::vector<std::pair<float, Slot>>, std::greater<>> m_heap;
};

class PartitionRanker
{
public:
    PartitionRanker(const PartitionIndex &partition, const LexicalQuery &query, const std::vector<float> &weights)
        : m_partition(partition), m_entries(partition.entries()), m_query(query), m_weights(weights)
    {
        if (m_cells.size() < m_entries.size())
            m_cells.resize(m_entries.size() + (m_entries.size() / 8));
    }

    ~PartitionRanker()
    {
        for (const Slot slot : m_touched)
            m_cells[slot] = {};
        SpareCells::giveBack(std::move(m_cells));
    }
    Q_DISABLE_COPY_MOVE(PartitionRanker)

    void rank(double averageLength, float rarestWeight, LexicalResult &result)
    {
        addTermScores(averageLength);

        addBoosts(rarestWeight);
        addDatedPassages();
        BestSlots setAside(maxSetAside);
        std::vector<Slot> seeds = pickSeeds(setAside);
        addFacts(seeds);
        addNearest(seeds);
        sumUpConversations(seeds);
        const std::vector<Slot> found = withNeighbours(seeds);
        result.hits.reserve(result.hits.size() + found.size());
        for (const Slot slot : found)
            result.hits.push_back(hitAt(slot));
        for (const Slot slot : setAside.take())
            result.setAside.push_back(hitAt(slot));
    }

private:
    void addTermScores(double averageLength)
    {
        for (size_t term = 0; term < m_query.terms.size(); ++term) {
            std::array<float, Posting::shapeCount> gain{};
            for (size_t shape = 0; shape < gain.size(); ++shape) {
                gain[shape] = m_weights[term] * static_cast<float>(termFrequencyWeight(
                                                    Posting::countOf(shape), Posting::lengthOf(shape) / averageLength));
            }
            const auto postings = m_partition.postings(m_query.terms[term].text);
            size_t touched = m_touched.size();
            m_touched.resize(touched + postings.size());
            float best = m_best;                               // a local can stay in a register
            for (size_t next = postings.size(); next-- > 0;) { // newest first
                // The cells of a large partition are far apart, and waiting for each is most of the cost.
                if (next >= cellsAhead)
                    __builtin_prefetch(&m_cells[postings[next - cellsAhead].slot()], 1);
                const Posting posting = postings[next];
                Cell &cell = m_cells[posting.slot()];
                m_touched[touched] = posting.slot();
                touched += cell.matched == 0 ? 1 : 0; // no branch, since it could not be predicted
                cell.score += gain[posting.shape()];
                cell.matched |= TermMask(1) << term;
                best = std::max(best, cell.score);
            }
            m_touched.resize(touched);
            m_best = best;
            for (const std::string &alternative : m_query.terms[term].alternatives)
                addAlternativeScores(m_partition.postings(alternative), TermMask(1) << term, gain);
        }
    }

    void addAlternativeScores(std::span<const Posting> postings, TermMask term, std::span<const float> gain)
    {
        for (const Posting posting : postings) {
            Cell &cell = m_cells[posting.slot()];
            if (cell.matched == 0)
                m_touched.push_back(posting.slot());
            cell.score += (cell.matched & term) == 0 ? gain[posting.shape()] : 0;
            cell.matched |= term;
            m_best = std::max(m_best, cell.score);
        }
    }

    void addBoosts(float rarestWeight)
    {
        for (const LexicalQuery::Boost &boost : m_query.boosts) {
            const Slot slot = boost.gain > 0 ? m_partition.slotOf(boost.passageId) : PartitionIndex::noSlot;
            if (slot == PartitionIndex::noSlot)
                continue;
            Cell &cell = m_cells[slot];
            if (cell.score == 0)
                m_touched.push_back(slot);
            cell.score += m_boosts[slot] = boost.gain * rarestWeight;
            m_best = std::max(m_best, cell.score);
        }
    }

    [[nodiscard]] float boostAt(Slot slot) const { return m_boosts.value(slot); }

    void addDatedPassages()
    {
        if (m_query.days.byDay.empty())
            return;
        for (auto slot = static_cast<Slot>(m_entries.size()); slot-- > 0;) {
            const Entry &entry = m_entries[slot];
            if (m_query.days.at(entry.time) != DayFit::None && !entry.removed && m_cells[slot].score == 0)
                m_touched.push_back(slot);
        }
    }

    [[nodiscard]] bool isFavoured(const Entry &entry) const
    {
        if (m_query.favouredAuthor != 0)
            return entry.authorKey == m_query.favouredAuthor;
        return m_query.favouredSpeaker != Speaker::Nobody &&
               (entry.speaker == m_query.favouredSpeaker || entry.speaker == Speaker::Nobody);
    }

    [[nodiscard]] float boosted(float score, const Entry &entry) const
    {
        const DayFit::Level fit = m_query.days.at(entry.time);
        const bool isMeant =
            m_query.favouredConversations && m_query.favouredConversations->contains(entry.conversation);
        return (score + dayShareOfBest[fit] * m_best) * dayBoost[fit] * (isFavoured(entry) ? speakerBoost : 1) *
               (isMeant ? conversationBoost : 1);
    }

    [[nodiscard]] bool isWanted(const Entry &entry) const
    {
        return m_query.filter.accepts(entry.conversation, entry.time);
    }

    [[nodiscard]] bool isSetAside(const Entry &entry) const
    {
        return std::ranges::any_of(m_query.setAside, [&](const ConversationSpan &span) {
            return span.holds(entry.conversation, entry.passageId);
        });
    }

    std::vector<Slot> pickSeeds(BestSlots &setAside) const
    {
        const bool dated = !m_query.days.byDay.empty();
        const bool favours = m_query.favouredAuthor != 0 || m_query.favouredSpeaker != Speaker::Nobody;
        const float greatestBoost =
            (favours ? speakerBoost : 1) * (m_query.favouredConversations ? conversationBoost : 1);
        // The assistant says far more than the user, and would take every place.
        BestSlots seeds(std::max(std::min(usualSeeds, m_query.limit * seedsPerHit), m_query.limit * 2));
        BestSlots others(m_query.limit);
        QHash<quint32, int> copies;
        copies.reserve(8 * usualSeeds);
        float floor = 0;
        for (size_t next = 0; next < m_touched.size(); ++next) {
            if (next + cellsAhead < m_touched.size())
                __builtin_prefetch(&m_cells[m_touched[next + cellsAhead]]);
            const Slot slot = m_touched[next];
            const float score = m_cells[slot].score;
            if (score * greatestBoost < floor)
                continue; // most end here, without a look at their entry
            if (!dated && !seeds.wouldTake(score * greatestBoost, slot) &&
                !others.wouldTake(score * greatestBoost, slot))
                continue;
            const Entry &entry = m_entries[slot];
            if (!isWanted(entry))
                continue;
            const float key = boosted(score, entry);
            const bool isOther = entry.speaker != Speaker::Assistant && others.wouldTake(key, slot);
            if (isSetAside(entry)) {
                setAside.add(key, slot);
            } else if ((isOther || seeds.wouldTake(key, slot)) &&
                       (++copies[entry.textHash] <= maxSeedCopies || (dated && key > score))) {
                seeds.add(key, slot);
                if (isOther)
                    others.add(key, slot);
                floor = dated ? floor : std::min(seeds.floor(), others.floor());
            }
        }
        std::vector<Slot> all = seeds.take();
        addNew(all, others.take());
        return all;
    }

    static void addNew(std::vector<Slot> &seeds, const std::vector<Slot> &more)
    {
        for (const Slot slot : more) {
            if (std::ranges::count(seeds, slot) == 0)
                seeds.push_back(slot);
        }
    }

    void addFacts(std::vector<Slot> &seeds) const
    {
        BestSlots best(factsAlwaysKept);
        for (const Slot slot : m_partition.factSlots()) {
            if (const float score = m_cells[slot].score;
                score > 0 && best.wouldTake(score, slot) && isWanted(m_entries[slot]))
                best.add(score, slot);
        }
        addNew(seeds, best.take());
    }

    void addNearest(std::vector<Slot> &seeds) const
    {
        for (size_t next = 0; next < std::min(m_query.boosts.size(), nearestAlwaysKept); ++next) {
            const Slot slot = m_partition.slotOf(m_query.boosts[next].passageId);
            if (boostAt(slot) > 0 && isWanted(m_entries[slot]) && !isSetAside(m_entries[slot]) &&
                std::ranges::count(seeds, slot) == 0)
                seeds.push_back(slot);
        }
    }

    // A chat that lasts for weeks is many conversations.
    static qint64 conversationDayOf(const Entry &entry)
    {
        return (entry.conversation << 16) | (entry.time / secondsPerDay);
    }

    void sumUpConversations(const std::vector<Slot> &seeds)
    {
        std::vector<std::pair<qint64, Slot>> byDay;
        byDay.reserve(seeds.size());
        for (const Slot slot : seeds)
            byDay.emplace_back(conversationDayOf(m_entries[slot]), slot);
        std::ranges::sort(byDay);
        m_conversationScores.reserve(std::ssize(seeds));
        for (auto seed = byDay.begin(); seed != byDay.end();) {
            const qint64 day = seed->first;
            std::array<float, maxQueryTerms> counts{};
            float bestBoost = 0;
            for (; seed != byDay.end() && seed->first == day; ++seed) {
                bestBoost = std::max(bestBoost, boostAt(seed->second));
                for (TermMask left = m_cells[seed->second].matched; left != 0; left &= left - 1)
                    ++counts[static_cast<size_t>(std::countr_zero(left))];
            }
            float score = 0;
            for (size_t term = 0; term < m_weights.size(); ++term)
                score += conversationShare * m_weights[term] * counts[term] / (counts[term] + 1);
            m_conversationScores.insert(day, score + bestBoost);
        }
    }

    template <typename Visit>
    void forEachNeighbour(Slot slot, const Visit &visit) const
    {
        for (const auto direction : {&Entry::previous, &Entry::next}) {
            Slot neighbour = slot;
            for (const float share : neighbourShares) {
                neighbour = m_entries[neighbour].*direction;
                if (neighbour == PartitionIndex::noSlot || isSetAside(m_entries[neighbour]))
                    break;
                visit(neighbour, share);
            }
        }
    }

    [[nodiscard]] std::vector<Slot> withNeighbours(const std::vector<Slot> &seeds) const
    {
        std::vector<Slot> all = seeds;
        for (const Slot seed : seeds)
            forEachNeighbour(seed, [&](Slot neighbour, float) {
                if (isWanted(m_entries[neighbour]))
                    all.push_back(neighbour);
            });
        std::ranges::sort(all);
        all.erase(std::unique(all.begin(), all.end()), all.end());
        return all;
    }

    [[nodiscard]] LexicalHit hitAt(Slot slot) const
    {
        const Entry &entry = m_entries[slot];
        const Cell &own = m_cells[slot];
        const float boost = boostAt(slot);
        LexicalHit hit{.passageId = entry.passageId,
                       .source = sourceOfConversation(entry.conversation),
                       .speaker = entry.speaker,
                       .keyword = own.matched != 0 ? own.score - boost : 0,
                       .boost = boost,
                       .matched = own.matched,
                       .matchedNearby = own.matched,
                       .dayFit = m_query.days.at(entry.time),
                       .favoured = isFavoured(entry)};
        float score = own.score + (policyOf(hit.source).isAtomic ? own.score * factShare : 0);
        forEachNeighbour(slot, [&](Slot neighbour, float share) {
            const Cell &theirs = m_cells[neighbour];
            score +=
                share * (theirs.score - (theirs.score > 0 ? boostAt(neighbour) / 2 : 0)); // talk nearby is alike anyway
            hit.matchedNearby |= theirs.matched;
            if (neighbour == entry.previous)
                std::tie(hit.previousId, hit.previous) = std::pair(m_entries[neighbour].passageId, theirs.score);
            else if (neighbour == entry.next)
                std::tie(hit.nextId, hit.next) = std::pair(m_entries[neighbour].passageId, theirs.score);
        });
        hit.conversation = m_conversationScores.value(conversationDayOf(entry));
        hit.score = boosted(score + hit.conversation, entry);
        return hit;
    }

    const PartitionIndex &m_partition;
    const std::vector<Entry> &m_entries;
    const LexicalQuery &m_query;
    const std::vector<float> &m_weights;
    std::vector<Cell> m_cells = SpareCells::take();
    std::vector<Slot> m_touched;

    QHash<Slot, float> m_boosts;
    QHash<qint64, float> m_conversationScores; // by conversationDayOf()
    float m_best = 0.01F;                      // above zero, so that a date alone can rank
};

bool isAmong(const LexicalHit &hit, std::span<const LexicalQuery::Boost> nearest)
{
    return hit.boost != 0 && std::ranges::count(nearest, hit.passageId, &LexicalQuery::Boost::passageId) > 0;
}

// Facts have a limit of their own, since most stand beside the turn that they came from. So have pages and replies,
// which would otherwise crowd out what the user said.
void keepBest(std::vector<LexicalHit> &hits, size_t limit, std::span<const LexicalQuery::Boost> alsoKept = {})
{
    std::vector<std::tuple<float, qint64, const LexicalHit *>> order;
    order.reserve(hits.size());
    for (const LexicalHit &hit : hits)
        order.emplace_back(hit.score, hit.passageId, &hit);
    std::ranges::sort(order, std::greater());
    std::vector<LexicalHit> kept;
    size_t facts = 0;
    size_t pages = 0;
    size_t replies = 0;
    size_t others = 0;
    for (const auto &each : order) {
        const LexicalHit &hit = *std::get<const LexicalHit *>(each);
        size_t &prose = hit.speaker == Speaker::Assistant ? replies : others;
        const bool hasRoom = policyOf(hit.source).isAtomic
                                 ? facts++ < (others + replies < limit ? limit : factsAlwaysKept)
                                 : (policyOf(hit.source).isReference ? pages : prose)++ < limit;
        if (hasRoom || isAmong(hit, alsoKept))
            kept.push_back(hit);
    }
    hits = std::move(kept);
}

} // namespace

LexicalResult rankPassages(const std::vector<const PartitionIndex *> &partitions, const LexicalQuery &query,
                           TermStatistics statistics)
{
    Q_ASSERT(query.terms.size() <= maxQueryTerms);
    std::vector<float> weights(query.terms.size());
    for (size_t term = 0; term < weights.size(); ++term) {
        weights[term] = query.terms[term].weight *
                        static_cast<float>(inverseFrequency(statistics.frequencies[term], statistics.passages));
    }
    double passages = 1;
    double length = 1;
    for (const PartitionIndex *partition : partitions) {
        passages += static_cast<double>(partition->passageCount());
        length += static_cast<double>(partition->totalLength());
    }

    const auto rarestWeight = static_cast<float>(inverseFrequency(1, statistics.passages));
    LexicalResult result{std::move(statistics), {}, {}};
    for (const PartitionIndex *partition : partitions)
        PartitionRanker(*partition, query, weights).rank(length / passages, rarestWeight, result);
    const auto nearest = std::span(query.boosts).first(std::min(query.boosts.size(), nearestAlwaysKept));
    keepBest(result.hits, query.limit, nearest);
    keepBest(result.setAside, maxSetAside);
    return result;
}

} // namespace mos
