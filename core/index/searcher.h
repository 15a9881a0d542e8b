#pragma once

#include "base/clock.h"
#include "index/passage.h"
#include "text/typed_words.h"

#include <cmath>
#include <unordered_map>

namespace mos {

// One bit for each term of a query.
using TermMask = quint32;
inline constexpr size_t mostQueryTerms = 32;

// How well each local day, counted from 1970, fits the date that a prompt names.
struct DayFit
{
    enum Level : quint8 { None, Period, Day };

    std::vector<Level> byDay; // empty when no date was named
    int utcOffset = 0;

    [[nodiscard]] Level at(qint64 time) const
    {
        const auto day = static_cast<size_t>((time + utcOffset) / secondsPerDay);
        return day < byDay.size() ? byDay[day] : None;
    }
};

struct LexicalQuery
{
    struct Term
    {
        std::string text;
        float weight = 1;
    };

    // For being near in meaning. A gain of 1 is worth a word that only one passage has.
    struct Boost
    {
        qint64 passageId = 0;
        float gain = 0;
    };

    std::vector<Term> terms;
    std::vector<Boost> boosts; // greatest first
    Speaker favouredSpeaker = Speaker::Nobody;
    quint32 favouredAuthor = 0;
    DayFit days;
    std::vector<ThreadSpan> setAside; // these compete with nothing; the best few are reported apart
    std::optional<Source> source;     // and no other
    size_t limit = 0;
};

struct LexicalHit
{
    qint64 passageId = 0;
    qint64 previousId = 0; // in its thread
    float score = 0;       // with its boost, neighbours, session, speaker and date
    float keyword = 0;     // its own BM25
    TermMask matched = 0;
    TermMask matchedNearby = 0; // by itself or its neighbours
    DayFit::Level dayFit = DayFit::None;
    float boost = 0;
    float boostNearby = 0;
    Source source = Source::Sessions;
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

// The passages of one thread that hold every typed word.
struct ThreadMatch
{
    int count = 0;
    qint64 firstPassageId = 0;
};
using ThreadMatches = std::unordered_map<qint64, ThreadMatch>; // by threadKey()

// Keyword search over some shelves, blind to all others.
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
    virtual void matchAll(const TypedWords &typed, ThreadMatches &matches) = 0;
};

} // namespace mos
