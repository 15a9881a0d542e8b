#include "recall/retrieval.h"

#include "index/passage_table.h"

#include <algorithm>
#include <unordered_map>

namespace mos {
namespace {

constexpr double weakShare = 0.25;  // of the best score
constexpr double secondShare = 0.6; // of the best score, for a hit close in meaning to follow one that cleared
constexpr double strongShare = 0.7; // of the best score
constexpr double thresholdPerSentence = 0.04; // times the log of their number: each is one more chance of a false hit

bool isBetter(const Candidate &a, const Candidate &b)
{
    return std::tuple(a.injected(), a.score, a.passageId) > std::tuple(b.injected(), b.score, b.passageId);
}

class Retrieval
{
public:
    Retrieval(Database &db, size_t sentences)
        : m_db(db), m_threshold(Gate::threshold + (thresholdPerSentence * std::log(std::max<size_t>(sentences, 1))))
    {}

    void add(const Query &query, const LexicalResult &result)
    {
        const Gate gate(query, result.statistics);
        std::vector<Weighed> hits = weigh(gate, result.hits);
        double bestEvidence = 0;
        for (const Weighed &weighed : hits)
            bestEvidence = std::max(bestEvidence, weighed.evidence.strength);

        const double bestScore = hits.empty() ? 1 : hits.front().hit->score;
        const double confidence = std::clamp(bestEvidence, 0.01, 1.0); // never 0, which would lose the order
        for (Weighed &weighed : hits) {
            const double share = weighed.hit->score / bestScore;
            const bool seconded = bestEvidence >= m_threshold && share >= secondShare && weighed.evidence.close;
            const bool cleared = query.personal ? bestEvidence >= Gate::threshold && isContext(gate, weighed, hits)
                                                : clearsAlone(weighed, hits) || seconded;
            const Verdict admitted = share < weakShare ? Verdict::Weak : Verdict::Injected;
            record(weighed, share * confidence, cleared ? admitted : Verdict::BelowGate,
                   share >= strongShare && weighed.evidence.strength >= Gate::strongEvidence);
        }
        for (Weighed &weighed : weigh(gate, result.setAside))
            record(weighed, std::min(weighed.evidence.strength, 1.0), Verdict::OwnSession, false);
    }

    std::vector<Contender> take()
    {
        std::vector<Contender> all;
        all.reserve(m_contenders.size());
        for (auto &[id, contender] : m_contenders)
            all.push_back(std::move(contender));
        std::ranges::sort(all, isBetter, &Contender::candidate);
        return all;
    }

private:
    struct Weighed
    {
        const LexicalHit *hit;
        Contender *contender;
        Evidence evidence;
    };

    // The index may be a moment ahead of or behind this snapshot of the database.
    Contender *load(qint64 passageId)
    {
        if (const auto known = m_contenders.find(passageId); known != m_contenders.end())
            return &known->second;
        auto passage = findPassage(m_db, passageId);
        if (!passage)
            return nullptr;
        Contender &contender = m_contenders[passageId];
        contender.reading = std::make_shared<const Reading>(passage->text);
        contender.passage = std::move(*passage);
        return &contender;
    }

    std::vector<Weighed> weigh(const Gate &gate, const std::vector<LexicalHit> &hits)
    {
        std::vector<Weighed> weighed;
        for (const LexicalHit &hit : hits) {
            if (Contender *contender = load(hit.passageId))
                weighed.push_back(
                    {&hit, contender, gate.weigh(m_db, hit, *contender->reading, contender->passage.speaker)});
        }
        return weighed;
    }

    static const Weighed *previousOf(const Weighed &weighed, const std::vector<Weighed> &hits)
    {
        const auto found = std::ranges::find_if(
            hits, [&](const Weighed &other) { return other.hit->passageId == weighed.hit->previousId; });
        return found == hits.end() ? nullptr : &*found;
    }

    // A bare "yes" is worth its room only after a question.
    static bool addsSomething(const Weighed &weighed, const Weighed *previous)
    {
        return weighed.hit->matched != 0 || weighed.contender->reading->topicalWordCount() > 0 ||
               (previous && previous->contender->passage.text.endsWith('?'));
    }

    // A question about the past is answered by the talk around its topic, in whatever words.
    static bool isContext(const Gate &gate, const Weighed &weighed, const std::vector<Weighed> &hits)
    {
        return gate.isOnTopic(*weighed.hit) && addsSomething(weighed, previousOf(weighed, hits));
    }

    // A task gets only what bears on it, and the answer to any question among that.
    [[nodiscard]] bool clearsAlone(const Weighed &weighed, const std::vector<Weighed> &hits) const
    {
        if (weighed.evidence.strength >= m_threshold)
            return true;
        const Weighed *previous = previousOf(weighed, hits);
        if (!previous || previous->evidence.strength < m_threshold || !addsSomething(weighed, previous))
            return false;
        const Passage &asked = previous->contender->passage;
        return asked.speaker != weighed.contender->passage.speaker &&
               (asked.speaker == Speaker::User || asked.text.contains('?'));
    }

    static void record(Weighed &weighed, double score, Verdict verdict, bool strong)
    {
        const Passage &passage = weighed.contender->passage;
        const Candidate candidate{.source = passage.source,
                                  .recordId = passage.recordId,
                                  .passageId = passage.id,
                                  .label = labelOf(passage),
                                  .time = passage.time,
                                  .text = passage.text,
                                  .score = score,
                                  .keyword = weighed.hit->keyword,
                                  .meaning = weighed.evidence.closeness,
                                  .context = weighed.hit->score,
                                  .evidence = weighed.evidence.strength,
                                  .verdict = verdict,
                                  .basis = weighed.evidence.basis.isEmpty() ? basisOfBystander(*weighed.hit)
                                                                            : weighed.evidence.basis};
        if (weighed.contender->candidate.passageId == 0 || isBetter(candidate, weighed.contender->candidate)) {
            weighed.contender->candidate = candidate;
            weighed.contender->strong = strong;
        }
    }

    static QString basisOfBystander(const LexicalHit &hit)
    {
        if (hit.matchedNearby != 0)
            return QObject::tr("stands beside a match");
        if (hit.dayFit != DayFit::None)
            return QObject::tr("is from around that date");
        return hit.boost > 0 ? QObject::tr("is only a little like it in meaning")
                             : QObject::tr("stands beside something like it");
    }

    Database &m_db;
    double m_threshold;
    std::unordered_map<qint64, Contender> m_contenders;
};

} // namespace

std::vector<Contender> retrieve(Database &db, Searcher &searcher, const Prompt &prompt,
                                const std::vector<ThreadSpan> &inContext, size_t depth)
{
    Retrieval retrieval(db, prompt.queries.size());
    for (const Query &query : prompt.queries) {
        LexicalQuery lexical = query.lexical;
        lexical.setAside = inContext;
        lexical.limit = depth;

        retrieval.add(query, searcher.search(lexical));
    }
    return retrieval.take();
}

QString labelOf(const Passage &passage)
{
    // A name that the text itself opens with need not be said twice.
    if (!passage.author.isEmpty() && !passage.text.left(passage.author.size() + 1).contains(passage.author))
        return passage.author;
    return passage.speaker == Speaker::Assistant ? QStringLiteral("assistant") : QStringLiteral("user");
}

} // namespace mos
