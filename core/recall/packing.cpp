#include "recall/packing.h"

#include "base/hash.h"
#include "recall/block.h"
#include "text/splitting.h"
#include "text/unicode.h"

#include <algorithm>
#include <set>

namespace mos {
namespace {

constexpr double duplicateOverlap = 0.7;
constexpr qsizetype minExcerptLength = 60;
constexpr qsizetype labelLength = 20; // about, with its share of the dates
constexpr double longShot = 0.2;

// What a passage says, leaving out how it is put.
class PackedText
{
public:
    explicit PackedText(const ScoredCandidate &candidate)
        : m_excerpt(candidate.excerpt), m_isFact(policyOf(candidate.passage().source).isAtomic)
    {
        const TokenizedText &reading = *m_excerpt->reading();
        for (size_t at = 0; at < reading.tokens.size(); ++at) {
            const std::string &word = reading.tokens[at].word;
            if (reading.isTopical(at))
                m_terms.emplace_back(reading.tokens[at].term);
            else if (reading.roles[at] & WordRole::Contrast)
                m_contrasts.insert(word);
        }
    }

    // Another name, number, negation or order ("A owes B") is new information, however alike the rest is.
    [[nodiscard]] bool addsNothingTo(const PackedText &other) const
    {
        if (m_isFact && !other.m_isFact)
            return false; // only as a fact can it earn or lose trust
        return m_excerpt->text() == other.m_excerpt->text() ||
               (&m_excerpt->passage == &other.m_excerpt->passage &&
                other.m_excerpt->place.body.contains(m_excerpt->place.body)) ||
               (m_terms.size() >= 2 && m_contrasts == other.m_contrasts &&
                static_cast<double>(m_terms.size()) >= duplicateOverlap * static_cast<double>(other.m_terms.size()) &&
                standsInOrderIn(other));
    }

private:
    [[nodiscard]] bool standsInOrderIn(const PackedText &other) const
    {
        auto next = m_terms.begin();
        for (const std::string_view term : other.m_terms)
            next += next != m_terms.end() && *next == term ? 1 : 0;
        return next == m_terms.end();
    }

    const LoadedExcerpt *m_excerpt;
    bool m_isFact;
    std::vector<std::string_view> m_terms;
    std::set<std::string_view> m_contrasts;
};

std::vector<qint64> quotedHashes(const ScoredCandidate &candidate)
{
    std::vector<qint64> hashes;
    if (const auto &entry = candidate.validity.entry)
        std::ranges::transform(entry->quoted, std::back_inserter(hashes), &Passage::hash);
    return hashes;
}

// A turn that was given within a note has a mark of its own, which does not keep the rest of that note out.
qint64 asQuoted(qint64 hash)
{
    return ~hash;
}

// A turn of which only an excerpt was given has another, which keeps out the notes that quote it but not its rest.
qint64 asExcerpted(qint64 hash)
{
    return hash ^ 1;
}

// Whether it is a note that quotes a turn among these, or a turn that a note among them quotes.
bool meetsItsQuote(const ScoredCandidate &candidate, const QSet<qint64> &hashes)
{
    return hashes.contains(asQuoted(candidate.passage().hash)) ||
           std::ranges::any_of(quotedHashes(candidate), [&](qint64 hash) {
               return hashes.contains(hash) || hashes.contains(asExcerpted(hash));
           });
}

// Sentence by sentence, since the same words may come again in an excerpt that is cut in another way.
bool isAmong(const QString &text, const QSet<qint64> &hashes)
{
    return !hashes.isEmpty() && (hashes.contains(stableHash(text)) ||
                                 std::ranges::all_of(splitSentences(text, text.size()), [&](QStringView sentence) {
                                     return hashes.contains(stableHash(sentence));
                                 }));
}

// With a budget too small for the best item, its start is better than a lesser item or nothing.
void shortenToFit(ScoredCandidate &candidate, qsizetype budget)
{
    const qsizetype excess = Block().sizeWith(candidate) - budget;
    const qsizetype kept = codePointCount(candidate.text()) - excess - 1;
    if (excess > 0 && kept >= minExcerptLength)
        candidate.shortened = safeLeft(candidate.text(), kept).trimmed().toString() + u'…';
}

// Of the copies of one text the latest goes in, or what has contradicted it since would look newer.
void preferLatestCopies(std::vector<ScoredCandidate> &candidates)
{
    for (auto kept = candidates.begin(); kept != candidates.end() && kept->isAdmitted(); ++kept) {
        for (auto other = kept + 1; other != candidates.end(); ++other) {
            const Passage &first = kept->passage();
            const Passage &copy = other->passage();
            if (copy.time > first.time && copy.source == first.source && copy.speaker == first.speaker &&
                copy.partition > 0 && !other->isBarred && kept->query && other->project == kept->project &&
                other->text() == kept->text()) {
                std::swap(kept->excerpt, other->excerpt);
                std::swap(kept->validity, other->validity);
                std::swap(kept->voice, other->voice);
            }
        }
    }
}

// The likely ones come first. Of the long shots, two short ones are worth more than a long one.
std::vector<ScoredCandidate *> inOrderOfRoom(std::vector<ScoredCandidate> &candidates)
{
    std::vector<ScoredCandidate *> admitted;
    for (ScoredCandidate &candidate : candidates) {
        if (candidate.isAdmitted())
            admitted.push_back(&candidate);
    }
    const auto isLongShot = [](const ScoredCandidate *each) { return each->probability < longShot; };
    const auto worth = [](const ScoredCandidate *each) {
        return std::pair(!each->spare, each->probability / static_cast<double>(each->text().size() + labelLength));
    };
    std::ranges::stable_sort(std::find_if(admitted.begin() + (admitted.empty() ? 0 : 1), admitted.end(), isLongShot),
                             admitted.end(), std::greater(), worth);
    return admitted;
}

class Packer
{
public:
    Packer(const std::vector<ScoredCandidate> &candidates, const PackingBudget &budget) : m_budget(budget)
    {
        // The same words may be stored under another session too, as a branch's or a repeated message's are.
        for (const ScoredCandidate &candidate : candidates) {
            if (candidate.verdict == Verdict::OwnSession)
                m_saidHere.insert(candidate.text());
        }
    }

    Verdict offer(ScoredCandidate &candidate)
    {
        if (m_withEarlier.isEmpty())
            shortenToFit(candidate, m_budget.characters);
        if (m_saidHere.contains(candidate.excerpt->text()))
            return Verdict::OwnSession;
        if (m_budget.alreadyGiven.isEmpty() && !m_inBlock.contains(candidate.passage().hash) &&
            m_block.size() + (candidate.text().size() / 2) > m_budget.characters)
            return Verdict::OverBudget; // most of a long tail ends here, unread
        PackedText gist(candidate);
        if (m_budget.systemPrompt.holds(candidate.text())) {
            candidate.remark = QObject::tr("It stands in the system prompt.");
            m_present.push_back(std::move(gist));
            return Verdict::AlreadyGiven;
        }
        if (meetsItsQuote(candidate, m_budget.alreadyGiven) || meetsItsQuote(candidate, m_inBlock)) {
            candidate.remark = candidate.validity.entry ? QObject::tr("It quotes a turn that was given.")
                                                        : QObject::tr("It is quoted in a note that was given.");
            return meetsItsQuote(candidate, m_inBlock) ? Verdict::Duplicate : Verdict::AlreadyGiven;
        }
        const auto wasGiven = [&](const QString &text) { return isAmong(text, m_budget.alreadyGiven); };
        const bool given = wasGiven(candidate.text()) || wasGiven(candidate.excerpt->text()) ||
                           std::ranges::any_of(candidate.standsFor, wasGiven);
        // "Yes" to one question is no repeat of "yes" to another.
        if (candidate.route != Route::Answer &&
            std::ranges::any_of(m_present, [&](const PackedText &other) { return gist.addsNothingTo(other); }))
            return given ? Verdict::AlreadyGiven : Verdict::Duplicate;
        const bool fits = m_withEarlier.sizeWith(candidate) <= m_budget.characters;
        if (!given && !fits)
            return Verdict::OverBudget;
        if (!given && !candidate.strong && m_block.sizeWith(candidate) > m_budget.leftInSession)
            return Verdict::OverSessionCap;
        if (fits)
            m_withEarlier.add(candidate);
        m_present.push_back(std::move(gist));
        if (given)
            return Verdict::AlreadyGiven;
        m_block.add(candidate);
        m_inBlock.insert(candidate.passage().hash);
        for (const qint64 hash : quotedHashes(candidate))
            m_inBlock.insert(asQuoted(hash));
        return Verdict::Injected;
    }

    [[nodiscard]] QString text() const { return m_block.text(); }

private:
    const PackingBudget &m_budget;
    QSet<QString> m_saidHere;
    std::vector<PackedText> m_present;
    Block m_block;
    Block m_withEarlier; // what the session already has keeps its room, or asking twice would bring ever weaker hits
    QSet<qint64> m_inBlock;
};

} // namespace

QString pack(std::vector<ScoredCandidate> &candidates, const PackingBudget &budget)
{
    preferLatestCopies(candidates);
    Packer packer(candidates, budget);
    for (ScoredCandidate *candidate : inOrderOfRoom(candidates))
        candidate->verdict = packer.offer(*candidate);
    return packer.text();
}

std::vector<qint64> hashesOfInjected(const ScoredCandidate &candidate)
{
    std::vector<qint64> hashes;
    for (const QString &text : candidate.standsFor + QStringList(candidate.text())) {
        hashes.push_back(stableHash(text));
        if (const auto sentences = splitSentences(text, text.size()); sentences.size() > 1)
            std::ranges::transform(sentences, std::back_inserter(hashes),
                                   [](QStringView each) { return stableHash(each); });
    }
    if (!candidate.excerpt->isWhole())
        hashes.push_back(asExcerpted(candidate.passage().hash));
    std::ranges::transform(quotedHashes(candidate), std::back_inserter(hashes), asQuoted);
    return hashes;
}

} // namespace mos
