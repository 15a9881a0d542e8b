#pragma once

#include "base/clock.h"
#include "search/passage.h"
#include "text/typed_words.h"

#include <cmath>
#include <memory>
#include <unordered_map>
#include <unordered_set>

namespace mos {

// One bit for each term of a query.
using TermMask = quint32;
inline constexpr size_t maxQueryTerms = 32;

// How well each local day, counted from 1970, fits the date that a prompt names.
struct DayFit
{
    enum Level : quint8 { None, Period, Near, Day }; // Near: in the week after, when people tell of a day

    std::vector<Level> byDay; // empty when no date was named
    int utcOffset = 0;

    [[nodiscard]] Level at(qint64 time) const
    {
        const auto day = static_cast<size_t>((time + utcOffset) / secondsPerDay);
        return day < byDay.size() ? byDay[day] : None;
    }
};

// What a deliberate search is limited to.
struct PassageFilter
{
    std::optional<Source> source{};
    double since = 0;
    double until = std::numeric_limits<double>::max();                 // not included
    std::shared_ptr<const std::unordered_set<qint64>> conversations{}; // by conversationKey(); with none, all

    [[nodiscard]] bool narrows() const { return source || since > 0 || until < PassageFilter().until || conversations; }
    [[nodiscard]] bool accepts(qint64 conversation, double time) const
    {
        return (!source || sourceOfConversation(conversation) == source) && time >= since && time < until &&
               (!conversations || conversations->contains(conversation));
    }
};

struct LexicalQuery
{
    struct Term
    {
        std::string text;
        float weight = 1;
        std::vector<std::string> alternatives{}; // its stem in its own language, and synonyms; any of them matches
    };

    // For being near in meaning. A gain of 1 is worth a word that only one passage has.
    struct Boost
    {
        qint64 passageId = 0;
        float gain = 0;
    };

    std::vector<Term> terms;
    std::vector<Boost> boosts{}; // greatest first
    Speaker favouredSpeaker = Speaker::Nobody;
    quint32 favouredAuthor = 0;
    std::shared_ptr<const std::unordered_set<qint64>> favouredConversations{}; // by conversationKey()
    DayFit days{};
    std::vector<ConversationSpan> setAside; // these compete with nothing; the best few are reported apart
    PassageFilter filter{};
    size_t limit = 0;
};

struct LexicalHit
{
    qint64 passageId = 0;
    Source source = noSource;
    Speaker speaker = Speaker::Nobody;
    qint64 previousId = 0; // in its conversation
    qint64 nextId = 0;
    float score = 0;        // all that follows, with its speaker and date
    float keyword = 0;      // its own BM25
    float boost = 0;        // for its meaning
    float previous = 0;     // those two for the passage before it
    float next = 0;         // and after it
    float conversation = 0; // for the words and meaning of its conversation that day
    TermMask matched = 0;
    TermMask matchedNearby = 0; // by itself or its neighbours
    DayFit::Level dayFit = DayFit::None;
    bool favoured = false; // by the speaker asked about
};

struct TermStatistics
{
    qint64 passages = 0;
    std::vector<qint64> frequencies; // by query term
    qint64 pagePassages = 0;         // how many of each are the wiki's
    std::vector<qint64> pageFrequencies{};
};

inline double inverseFrequency(qint64 frequency, qint64 passages)
{
    const auto without = static_cast<double>(std::max<qint64>(passages - frequency, 0));
    return std::log(1 + ((without + 0.5) / (static_cast<double>(frequency) + 0.5)));
}

// The other half of BM25.
inline double termFrequencyWeight(double count, double relativeLength)
{
    constexpr double saturation = 1.2;    // k1
    constexpr double lengthPenalty = 0.5; // b
    return count * (saturation + 1) / (count + saturation * (1 - lengthPenalty + lengthPenalty * relativeLength));
}

struct LexicalResult
{
    TermStatistics statistics;
    std::vector<LexicalHit> hits; // best first
    std::vector<LexicalHit> setAside;
};

// The passages of one conversation that hold every typed word.
struct ConversationMatch
{
    int count = 0;
    qint64 firstPassageId = 0;
};
using ConversationMatches = std::unordered_map<qint64, ConversationMatch>; // by conversationKey()

// Keyword search over some partitions, blind to all others.
class Searcher
{
public:
    Searcher() = default;
    virtual ~Searcher() = default;
    Q_DISABLE_COPY_MOVE(Searcher)

    virtual qint64 frequency(const std::string &term) = 0;
    virtual LexicalResult search(const LexicalQuery &query) = 0;

    // These two serve search as you type. The first gives the commonest terms with that start, if it can do so quickly.
    virtual std::vector<std::string> completions(const std::string &prefix, size_t limit) = 0;
    virtual void matchAll(const TypedWords &typed, ConversationMatches &matches) = 0;
};

} // namespace mos
