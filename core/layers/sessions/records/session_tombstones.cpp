#include "layers/sessions/records/session_tombstones.h"

#include "store/scopes.h"
#include "text/capture_filter.h"
#include "text/clauses.h"
#include "text/comparable.h"

#include <QRegularExpression>

namespace mos {
namespace {

// A shorter text may be another "yes", while a longer one is a copy.
constexpr qsizetype maxStockPhraseLength = 24;
constexpr double maxUnkeptTurnSeconds = 3600;

QString nthOf(qint64 matchKey, int occurrence)
{
    return QString::number(matchKey) + '/' + QString::number(occurrence);
}

// What tombstones call a part of a message. Its loose name is the same before and after Hermes's masking.
class PartNames
{
public:
    explicit PartNames(const Message &message) : m_message(message) {}

    [[nodiscard]] QString loose(TextRange range) const
    {
        return QString::number(m_message.looseKey == 0 ? m_message.matchKey : m_message.looseKey | 1) + ' ' +
               skeletonOf(words(range));
    }
    [[nodiscard]] QString exact(TextRange range) const
    {
        return QString::number(m_message.matchKey) + '=' + words(range).simplified();
    }

private:
    [[nodiscard]] QString words(TextRange range) const
    {
        static const QRegularExpression closing(R"([.,;:!?。]$)");
        return m_message.text.sliced(range.begin, range.size()).remove(closing);
    }

    const Message &m_message;
};

std::vector<TextRange> clausesOf(const QString &text, TextRange sentence)
{
    const Clauses clauses(text, {sentence});
    std::vector<TextRange> ranges(clauses.size());
    for (size_t next = 0; next < ranges.size(); ++next)
        ranges[next] = clauses.rangeOf(next, next);
    return ranges;
}

} // namespace

std::vector<TextRange> MessageCut::ranges() const
{
    std::vector<TextRange> lost;
    const std::vector<TextRange> kept = spared.empty() ? spared : tidiedCuts(message.text, spared);
    for (TextRange rest : sentences) {
        const qsizetype begin = rest.begin;
        for (const TextRange &clause : kept) {
            if (clause.overlaps(rest))
                lost.push_back({std::exchange(rest.begin, clause.end), clause.begin});
        }
        if (rest.begin > begin && rest.size() > 0 && QStringView(u".!?。").contains(message.text[rest.end - 1]))
            --rest.end; // it closes what is left
        lost.push_back(rest);
    }
    return tidiedCuts(message.text, lost);
}

std::optional<QString> MessageCut::keptOf(const QString &quote) const
{
    const qsizetype begin = message.text.indexOf(quote);
    if (begin < 0)
        return std::nullopt;
    std::vector<TextRange> lost = ranges();
    for (TextRange &range : lost)
        range = {std::max<qsizetype>(range.begin - begin, 0), std::min(range.end - begin, quote.size())};
    return without(quote, lost);
}

SessionTombstones::SessionTombstones(Database &db, Tombstones &tombstones, qint64 scopeId, SessionHeader header)
    : m_tombstones(tombstones), m_scopeId(scopeId), m_scopeMark(markOfScope(db, scopeId)), m_header(std::move(header))
{}

QStringList SessionTombstones::identity(Mark mark, const QString &detail) const
{
    static const QStringList kinds = {"session", "title", "turn", "message",  "text",   "replay", "turn-id", "row",
                                      "twin",    "span",  "cut",  "sentence", "clause", "unkept", "word"};
    return {kinds[static_cast<int>(mark)], m_scopeMark, mark == Mark::Text ? QString() : m_header.name, detail};
}

std::optional<double> SessionTombstones::forgottenAt(Mark mark, const QString &detail) const
{
    return m_tombstones.isEmpty() ? std::nullopt : m_tombstones.forgottenAt(identity(mark, detail));
}

std::optional<double> SessionTombstones::forgottenAt(Mark mark, qint64 key) const
{
    return forgottenAt(mark, QString::number(key));
}

QString SessionTombstones::rowOf(qint64 matchKey, double time)
{
    return QString::number(matchKey) + '@' + QString::number(time, 'f', 3);
}

void SessionTombstones::addErased(const Message &message, Mark mark, qint64 earlierTwins, double now)
{
    add(Mark::Row, rowOf(message), now);
    if (mark == Mark::Turn)
        add(Mark::Span, rowOf(message), now);
    for (const qint64 key : std::set{message.matchKey, message.looseKey}) {
        if (key == 0)
            continue;
        add(mark == Mark::Text ? mark : Mark::Replay, QString::number(key), now);
        // Its place in Hermes's history, where the twins that were forgotten before still count.
        int occurrence = 1;
        for (qint64 twins = earlierTwins; forgottenOccurrence(key, occurrence) || twins-- > 0;)
            ++occurrence;
        if (mark != Mark::Text)
            add(mark, nthOf(key, occurrence), now);
    }
}

void SessionTombstones::addCut(const MessageCut &cut, double now)
{
    const PartNames names(cut.message);
    // What an earlier cut has left of a sentence is known in the original only by its clauses.
    const bool wasCut = forgottenAt(Mark::Cut, cut.message.matchKey).has_value();
    add(Mark::Cut, {}, now);
    add(Mark::Cut, QString::number(cut.message.matchKey), now);
    for (const TextRange &sentence : cut.sentences) {
        add(Mark::Sentence, names.exact(sentence), now);
        add(Mark::Sentence, names.loose(sentence), now);
        for (const TextRange &clause : wasCut ? clausesOf(cut.message.text, sentence) : std::vector<TextRange>()) {
            if (std::ranges::count(cut.spared, clause) == 0)
                add(Mark::Sentence, names.loose(clause), now);
        }
    }
    for (const TextRange &clause : cut.spared)
        add(Mark::Clause, names.loose(clause), now);
}

MessageCut SessionTombstones::cutOf(const Message &message, const SessionTombstones &all) const
{
    MessageCut cut;
    if (!forgottenAt(Mark::Cut))
        return cut;
    cut.message = message;
    const PartNames names(message);
    // Only a copy that is masked otherwise needs the loose names, which two of its lines may share.
    const bool isSameCopy = forgottenAt(Mark::Cut, message.matchKey).has_value();
    const auto isLost = [&](TextRange part) {
        return forgottenAt(Mark::Sentence, isSameCopy ? names.exact(part) : names.loose(part)).has_value();
    };
    for (const TextRange &sentence : sentencesOf(message.text)) {
        if (!isLost(sentence))
            continue;
        cut.sentences.push_back(sentence);
        // What was spared once may have been forgotten since, as a sentence of its own.
        std::ranges::copy_if(clausesOf(message.text, sentence), std::back_inserter(cut.spared), [&](TextRange clause) {
            return all.forgottenAt(Mark::Clause, names.loose(clause)) &&
                   !all.forgottenAt(Mark::Sentence, names.loose(clause));
        });
    }
    return cut;
}

std::optional<SessionTombstones::Mark> SessionTombstones::forgottenOccurrence(qint64 matchKey, int occurrence) const
{
    for (const Mark mark : {Mark::Turn, Mark::Message}) {
        if (!m_tombstones.isEmpty() && forgottenAt(mark, nthOf(matchKey, occurrence)))
            return mark;
    }
    return std::nullopt;
}

bool SessionTombstones::knowsKey(qint64 key) const
{
    return forgottenAt(Mark::Replay, key) || forgottenAt(Mark::Text, key) || forgottenAt(Mark::Unkept, key);
}

bool SessionTombstones::coversWhole(const MessageDraft &draft, bool live, double now) const
{
    if (m_tombstones.isEmpty())
        return false;
    // What is said now is not from before a forgetting whose time the clock has yet to reach again.
    const auto isBefore = [&](std::optional<double> when) {
        return when && draft.time <= *when && !(draft.isTimely && *when > now);
    };
    const bool goesByName = draft.role == Role::User && (m_header.scope.isOwner() || m_header.scope.isGroup());
    const auto wasForgotten = [&](const QString &who) {
        return isBefore(m_tombstones.forgottenAt(tombstoneOfSender(who)));
    };
    const QString name = comparableText(draft.author);
    if (wasForgotten(m_header.scope.user) ||
        (goesByName && (wasForgotten(name) || wasForgotten(m_header.scope.user.section(':', 0, 0) + ':' + name))))
        return true;
    const auto text = forgottenAt(Mark::Text, draft.matchKey);
    const auto replay = forgottenAt(Mark::Replay, draft.matchKey);
    if (live ? isBefore(text) || isBefore(replay) : text || (replay && draft.text.size() > maxStockPhraseLength))
        return true;
    return isBefore(forgottenAt(Mark::Session));
}

bool SessionTombstones::wasUnkept(const MessageDraft &draft) const
{
    const auto when = forgottenAt(Mark::Unkept, draft.matchKey);
    return when && (draft.text.size() > maxStockPhraseLength || std::abs(draft.time - *when) < maxUnkeptTurnSeconds);
}

std::vector<TextRange> SessionTombstones::partsOf(const MessageDraft &draft, bool live, double now) const
{
    if (m_tombstones.isEmpty())
        return {};
    const double latest = draft.isTimely ? now : std::numeric_limits<double>::max();
    MessageCut cut;
    if (const auto when = forgottenAt(Mark::Cut); when && (!live || (draft.time <= *when && *when <= latest)))
        cut = cutOf({.matchKey = draft.matchKey, .text = draft.text, .looseKey = draft.looseKey}, *this);
    const auto holds = [&](const QString &text) {
        return m_tombstones.holdsPhrase(m_scopeId, text, draft.time, latest);
    };
    std::vector<TextRange> parts = cut.ranges();
    if (holds(without(draft.text, parts)))
        std::ranges::copy(sentencesHolding(draft.text, holds), std::back_inserter(parts));
    return parts;
}

bool SessionTombstones::coversRow(const Message &message, const SessionTombstones &all) const
{
    if (forgottenAt(Mark::Row, rowOf(message)) || forgottenAt(Mark::Text, message.matchKey))
        return true;
    const auto isReplay = [&](qint64 key) { return key != 0 && forgottenAt(Mark::Replay, key); };
    const bool isLooseReplay = message.looseKey != 0 && (isReplay(message.looseKey ^ 1) ||
                                                         (message.looseKey % 2 != 0 && isReplay(message.looseKey)));
    return message.text.size() > maxStockPhraseLength && (isReplay(message.matchKey) || isLooseReplay) &&
           !all.forgottenAt(Mark::Twin, rowOf(message));
}

QStringList tombstoneOfSender(const QString &user)
{
    return {"sender", user};
}

} // namespace mos
