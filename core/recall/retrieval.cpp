#include "recall/retrieval.h"

#include "facts/trust.h"
#include "index/passage_table.h"
#include "text/block_format.h"
#include "text/secrets.h"
#include "text/unicode.h"

#include <algorithm>
#include <span>
#include <unordered_map>

namespace mos {
namespace {

constexpr double weakShare = 0.25;  // of the best score
constexpr double secondShare = 0.6; // of the best score, for a page, or a close hit that follows one that cleared
constexpr double strongShare = 0.7; // of the best score
constexpr double thresholdPerSentence = 0.04; // times the log of their number: each is one more chance of a false hit

bool isBetter(const Candidate &a, const Candidate &b)
{
    return std::tuple(a.injected(), a.score, a.passageId) > std::tuple(b.injected(), b.score, b.passageId);
}

QString markOf(Standing::Flaw flaw)
{
    return QStringList{"", " (earlier)", " (disputed)"}[static_cast<int>(flaw)];
}

// Who a passage is from, as the block and the traces name them.
QString labelOf(const Passage &passage, const Standing &standing)
{
    constexpr qsizetype longestMarkedName = 13;
    if (standing.entry)
        return labelOf(standing.entry->head, markOf(standing.flaw));
    if (standing.page) // as wiki_read takes it, if it fits
        return safeLeft(maskSecrets(standing.page->stem()), block::longestPageLabel - markOf(standing.flaw).size())
                   .toString() +
               markOf(standing.flaw);
    // A name that the text itself opens with need not be said twice.
    const bool named =
        !passage.author.isEmpty() && !passage.text.left(passage.author.size() + 1).contains(passage.author);
    QString speaker = passage.speaker == Speaker::Assistant ? QStringLiteral("assistant") : QStringLiteral("user");
    if (named)
        speaker = passage.author;
    if (standing.fact) {
        QString number = "fact " + QString::number(passage.recordId);
        if (standing.fact->saidBy == SaidBy::Unknown)
            return number;
        return safeLeft(number + ", " + (standing.fact->saidBy == SaidBy::User ? speaker : "assistant"),
                        block::longestLabel)
            .toString();
    }
    if (standing.flaw == Standing::Flaw::None)
        return safeLeft(speaker, block::longestLabel).toString();
    return safeLeft(speaker, longestMarkedName).toString() + markOf(standing.flaw);
}

class Retrieval
{
public:
    Retrieval(Database &db, const Surroundings &here, size_t sentences)
        : m_db(db), m_standings(db, here.scopeIds), m_here(here),
          m_threshold(Gate::threshold + (thresholdPerSentence * std::log(std::max<size_t>(sentences, 1))))
    {}

    void add(const Query &query, const LexicalResult &result)
    {
        const Gates gates(query, result.statistics);
        std::vector<Weighed> hits = weigh(gates, result.hits);
        setAsideBarred(query, hits);
        const auto pages =
            std::ranges::stable_partition(hits, [](const Weighed &each) { return each.hit->source != Source::Wiki; });
        addPages({pages.begin(), pages.end()});
        hits.erase(pages.begin(), pages.end());

        double bestEvidence = 0;
        double bestScore = std::numeric_limits<double>::min();
        for (const Weighed &weighed : hits) {
            bestEvidence = std::max(bestEvidence, weighed.evidence.strength);
            bestScore = std::max(bestScore, weighed.score());
        }
        const double confidence = std::clamp(bestEvidence, 0.01, 1.0); // never 0, which would lose the order
        for (Weighed &weighed : hits) {
            const double share = weighed.score() / bestScore;
            const bool seconded = bestEvidence >= m_threshold && share >= secondShare && weighed.evidence.close;
            const bool cleared = query.personal
                                     ? bestEvidence >= Gate::threshold && isContext(gates.others, weighed, hits)
                                     : clearsAlone(weighed, hits) || seconded;
            const Verdict admitted = share < weakShare ? Verdict::Weak : Verdict::Injected;
            record(weighed, share * confidence, cleared ? admitted : Verdict::BelowGate,
                   share >= strongShare && weighed.evidence.strength >= Gate::strongEvidence);
        }
        for (Weighed &weighed : weigh(gates, result.setAside))
            record(weighed, std::min(weighed.evidence.strength, 1.0), Verdict::OwnSession, false);
    }

    std::vector<Contender> take()
    {
        preferFacts();
        std::vector<Contender> all;
        all.reserve(m_contenders.size());
        for (auto &[id, contender] : m_contenders)
            all.push_back(std::move(contender));
        std::ranges::sort(all, isBetter, &Contender::candidate);
        const auto cleared =
            std::ranges::find_if(all, [](const Contender &each) { return !each.candidate.injected(); });
        std::stable_partition(all.begin(), cleared, [](const Contender &each) { return !each.spare; });
        return all;
    }

private:
    struct Weighed
    {
        const LexicalHit *hit;
        Contender *contender;
        Evidence evidence;

        double weight = 1;

        [[nodiscard]] double score() const { return hit->score * weight; }
    };

    // Each clears the gate alone, and opens it for nothing else.
    void addPages(std::span<Weighed> hits)
    {
        double bestScore = std::numeric_limits<double>::min();
        for (const Weighed &weighed : hits)
            bestScore = std::max(bestScore, weighed.score());
        for (Weighed &weighed : hits) {
            const double share = weighed.score() / bestScore;
            const double strength = weighed.evidence.strength;
            const Verdict admitted = share < secondShare ? Verdict::Weak : Verdict::Injected;
            // A source says again what its pages say.
            weighed.contender->spare = weighed.contender->standing.page.value_or(PageHead()).file.startsWith(rawFolder);
            record(weighed, share * std::clamp(strength, 0.01, 1.0),
                   strength >= m_threshold ? admitted : Verdict::BelowGate,
                   share >= strongShare && strength >= Gate::strongEvidence);
        }
    }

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
        m_standings.meet(contender.passage, contender.reading);
        return &contender;
    }

    std::vector<Weighed> weigh(const Gates &gates, const std::vector<LexicalHit> &hits)
    {
        std::vector<Weighed> weighed;
        for (const LexicalHit &hit : hits) {
            if (Contender *contender = load(hit.passageId))
                weighed.push_back(
                    {&hit, contender, gates.weigh(m_db, hit, *contender->reading, contender->passage.speaker)});
        }
        for (Weighed &each : weighed) {
            const Standing &standing = each.contender->standing = m_standings.of(each.contender->passage);
            if (standing.fact)
                each.weight = trustWeight(standing.fact->trust);
            if (standing.entry) {
                each.weight = weightFor(standing.entry->head, field::project, m_here.project);
                each.contender->spare =
                    standing.entry->head.value(field::sourceTool) == quotedByRules; // its turns say more
            }
        }
        return weighed;
    }

    [[nodiscard]] bool cameFromHere(const Contender &contender) const
    {
        const EntryStanding &entry = *contender.standing.entry;
        const auto isInContext = [&](const Passage &turn) {
            return std::ranges::any_of(m_here.turns, [&](const ThreadSpan &span) { return span.holds(turn); });
        };
        if (!entry.quoted.empty())
            return std::ranges::any_of(entry.quoted, isInContext);
        return !m_here.session.isEmpty() && entry.head.value(field::session) == m_here.session &&
               contender.passage.id > m_here.compactedThrough;
    }

    // Why a hit may not go in, however well it matches.
    [[nodiscard]] std::optional<Verdict> barTo(const Contender &contender, bool aboutPast) const
    {
        const Standing &standing = contender.standing;
        if (standing.flaw == Standing::Flaw::Distrusted && !standing.saysMore)
            return Verdict::Distrusted;
        if (standing.flaw == Standing::Flaw::Outdated && !standing.saysMore && !aboutPast)
            return Verdict::Outdated;
        if (standing.entry && cameFromHere(contender))
            return Verdict::OwnSession;
        return standing.fact && wasSaidIn(m_db, standing.fact->id, m_here.turns) ? std::optional(Verdict::OwnSession)
                                                                                 : std::nullopt;
    }

    // They compete with nothing, and open the gate for nothing but their correction.
    void setAsideBarred(const Query &query, std::vector<Weighed> &hits)
    {
        std::vector<Weighed> kept;
        for (Weighed &weighed : hits) {
            const double strength = std::min(weighed.evidence.strength, 1.0);
            if (const qint64 id = weighed.contender->standing.correctionId; id != 0 && strength >= m_threshold)
                addCorrection(id, *weighed.hit, strength);
            if (const auto bar = barTo(*weighed.contender, query.aboutPast))
                record(weighed, strength, *bar, false);
            else
                kept.push_back(std::move(weighed));
        }
        hits = std::move(kept);
    }

    // "Am I still at Altair?" has no word in common with "I work at Borealis".
    void addCorrection(qint64 factId, const LexicalHit &hit, double strength)
    {
        const std::vector<Passage> passages = passagesOf(m_db, Source::Facts, factId);
        Contender *contender = passages.empty() ? nullptr : load(passages.front().id);
        if (!contender)
            return;
        contender->standing = m_standings.of(contender->passage);
        Weighed weighed{&hit, contender, {strength, QObject::tr("corrects a match")}};
        record(weighed, strength * strongShare, barTo(*contender, false).value_or(Verdict::Injected), false);
    }

    // A fact goes before a turn that states it, and in its place if that says no more: trust and corrections attach to
    // the fact.
    void preferFacts()
    {
        std::unordered_map<qint64, Contender *> facts;
        for (auto &[id, contender] : m_contenders) {
            if (contender.standing.fact && contender.candidate.passageId != 0)
                facts.emplace(contender.passage.recordId, &contender);
        }
        for (auto &[id, turn] : m_contenders) {
            const auto found = facts.find(turn.standing.statedFactId);
            if (found == facts.end() || !turn.candidate.injected())
                continue;
            Contender &fact = *found->second;
            if (fact.candidate.verdict == Verdict::BelowGate || fact.candidate.verdict == Verdict::Weak ||
                fact.candidate.injected()) {
                fact.candidate.verdict = Verdict::Injected;
                fact.candidate.score = std::max(
                    fact.candidate.score,
                    std::min(turn.candidate.score * trustWeight(fact.standing.fact.value_or(Fact()).trust), 1.0));
                fact.strong = fact.strong || turn.strong;
                if (!turn.standing.saysMore) {
                    fact.standsFor.push_back(turn.passage.hash);
                    turn.candidate.verdict = Verdict::Duplicate;
                } else if (turn.standing.isSource && fact.standing.fact.value_or(Fact()).origin == Origin::Model) {
                    // A model makes many facts, and each beside its own turn would halve the budget.
                    turn.candidate.score = fact.candidate.score;
                    fact.spare = true;
                }
            }
        }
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
        Candidate candidate{.source = passage.source,
                            .recordId = passage.recordId,
                            .passageId = passage.id,
                            .label = labelOf(passage, weighed.contender->standing),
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
        if (const std::optional<Fact> &fact = weighed.contender->standing.fact; fact && verdict == Verdict::Distrusted)
            candidate.basis = QObject::tr("has a trust of %L1").arg(fact->trust, 0, 'f', 2);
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
    Standings m_standings;
    const Surroundings &m_here;
    double m_threshold;
    std::unordered_map<qint64, Contender> m_contenders;
};

} // namespace

std::vector<Contender> retrieve(Database &db, Searcher &searcher, const Prompt &prompt, const Surroundings &here,
                                size_t depth)
{
    Retrieval retrieval(db, here, prompt.queries.size());
    for (const Query &query : prompt.queries) {
        LexicalQuery lexical = query.lexical;
        lexical.setAside = here.turns;
        lexical.limit = depth;

        retrieval.add(query, searcher.search(lexical));
    }
    return retrieval.take();
}

} // namespace mos
