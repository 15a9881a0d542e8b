#include "recall/period.h"

#include "layers/sessions/records/left_off.h"
#include "layers/sessions/records/session_reader.h"
#include "layers/wiki/records/page_table.h"
#include "search/passage_table.h"
#include "text/splitting.h"

#include <map>
#include <ranges>

namespace mos {
namespace {

constexpr int maxConversations = 40;
constexpr int maxSessionsTried = 10; // for the last that was about something
constexpr int maxPages = 10;
constexpr int maxRepliesOfProject = 3;
constexpr size_t maxPassagesTried = 6; // from each end of a conversation, for one that names a topic
constexpr qsizetype maxLineLength = 180;

// One session's passages on one day, since a chat that lasts for weeks is many conversations.
struct Conversation
{
    std::vector<qint64> said;
    std::vector<qint64> replies; // the start of each
};
using Conversations = std::map<double, Conversation, std::greater<>>; // by when they began

void addConversations(Database &db, const Session &session, const SessionFilter &time, Conversations &found)
{
    Conversation *conversation = nullptr;
    double dayEnds = 0;
    for (Rows rows =
             db.query("SELECT id, time, speaker FROM passages INDEXED BY passages_by_thread WHERE source = ? AND "
                      "thread_id = ? AND shelf = ? AND time >= ? AND time < ? AND ordinal = 0 ORDER BY time, id",
                      static_cast<int>(sessionSource), session.id, partitionOf(session.scopeId, Visibility::Recallable),
                      time.from, time.until);
         rows.next();) {
        if (double began = rows.real(1); !conversation || began >= dayEnds) {
            dayEnds = startOfDay(localTime(began).date().addDays(1));
            while (found.contains(began))
                began = std::nextafter(began, dayEnds);
            conversation = &found[began];
        }
        const bool isReply = static_cast<Speaker>(rows.integer(2)) == Speaker::Assistant;
        (isReply ? conversation->replies : conversation->said).push_back(rows.integer(0));
    }
}

// The first of them that names a topic.
template <typename Ids>
const LoadedPassage *firstWithTopic(Ids &&ids, PassageCache &cache)
{
    for (const qint64 id : std::forward<Ids>(ids) | std::views::take(maxPassagesTried)) {
        if (const LoadedPassage *passage = cache.load(id); passage && passage->reading->topicalWordCount() > 0)
            return passage;
    }
    return nullptr;
}

Conversations conversationsIn(Database &db, const DateMention &period, PassageCache &cache,
                              const RecallContext &context)
{
    Conversations found;
    for (const DaySpan &span : period.spans) {
        const SessionFilter time{.from = startOfDay(span.first), .until = startOfDay(span.last.addDays(1))};
        for (const Session &session : recentSessions(db, context.scopeIds, time, maxConversations))
            addConversations(db, session, time, found);
    }
    if (!period.spans.empty())
        return found;
    for (const Session &session :
         recentSessions(db, context.scopeIds, {}, static_cast<int>(context.turns.size()) + maxSessionsTried)) {
        const auto isIt = [&](const ConversationSpan &span) {
            return span.conversation == conversationKey(sessionSource, session.id);
        };
        if (found.empty() && std::ranges::none_of(context.turns, isIt))
            addConversations(db, session, {.from = startOfDay(localTime(session.lastAt).date())}, found);
        std::erase_if(found, [&](const auto &each) { return !firstWithTopic(each.second.said, cache); }); // a mere "hi"
    }
    return found;
}

TextRange openingOf(const LoadedPassage &passage)
{
    const QStringView text = passage.text;
    TextRange opening;
    for (const QStringView sentence : splitSentences(text, maxLineLength)) {
        const TextRange range{sentence.begin() - text.begin(), sentence.end() - text.begin()};
        if (opening.size() == 0)
            opening = TokenizedText(sentence).topicalWordCount() > 0 ? range : TextRange();
        else if (range.end - opening.begin <= maxLineLength &&
                 !text.sliced(opening.end, range.begin - opening.end).contains('\n'))
            opening.end = range.end;
        else
            break;
    }
    const TextRange first = passage.excerpts.front().place.body;
    const bool isTableHeader = text.sliced(opening.begin, opening.size()).startsWith('|');
    return opening.size() > 0 && !isTableHeader ? opening : first;
}

Ranking allAdmitted(const std::vector<const LoadedExcerpt *> &lines, Route route, Annotator &annotator)
{
    Ranking ranking{.route = route};
    ScoredCandidate asked{.probability = 1, .verdict = Verdict::Injected, .strong = true};
    for (const LoadedExcerpt *line : lines) {
        ranking.candidates.push_back(annotator.companion(*line, route, asked));
        asked.probability *= 0.99; // which keeps this order
    }
    return ranking;
}

} // namespace

Ranking summarisePeriod(Database &db, const DateMention &period, PassageCache &cache, Annotator &annotator,
                        ProjectView &projects)
{
    const RecallContext &context = annotator.context();
    std::vector<const LoadedExcerpt *> ofProject;
    std::vector<const LoadedExcerpt *> lines;
    std::vector<const LoadedExcerpt *> furtherLines;
    const Conversations conversations = conversationsIn(db, period, cache, context);
    for (const auto &[began, conversation] : conversations | std::views::take(maxConversations)) {
        const LoadedPassage *first = firstWithTopic(conversation.said, cache);
        if (first && projects.bearingOf(*first) == ProjectView::Bearing::Same) {
            ofProject.push_back(&cache.excerptOf(*first, openingOf(*first)));
            for (const qint64 id : conversation.replies | std::views::reverse | std::views::take(maxRepliesOfProject)) {
                if (const LoadedPassage *reply = firstWithTopic(std::array{id}, cache))
                    furtherLines.push_back(&cache.excerptOf(*reply, openingOf(*reply)));
            }
            continue;
        }
        const LoadedPassage *last = firstWithTopic(conversation.said | std::views::reverse, cache);
        if (last == first)
            last = firstWithTopic(conversation.replies | std::views::reverse, cache);
        if (first)
            lines.push_back(&cache.excerptOf(*first, openingOf(*first)));
        if (last)
            (first ? furtherLines : lines).push_back(&cache.excerptOf(*last, openingOf(*last)));
    }
    for (const DaySpan &span : period.spans) {
        for (const qint64 pageId : pageIdsOfDays(db, span.first, span.last, maxPages)) {
            int taken = 0;
            for (const Passage &stored : passagesOf(db, wikiSource, pageId)) {
                const bool isVisible = visibilityOf(stored.partition) == Visibility::Recallable &&
                                       std::ranges::count(context.scopeIds, scopeIdOf(stored.partition)) > 0;
                if (const LoadedPassage *passage = isVisible && taken < 3 ? cache.load(stored.id) : nullptr)
                    (taken++ == 0 ? lines : furtherLines)
                        .push_back(&cache.excerptOf(*passage, {0, passage->text.size()}));
            }
        }
    }

    lines.insert(lines.begin(), ofProject.begin(), ofProject.end());
    lines.insert(lines.end(), furtherLines.begin(), furtherLines.end());
    return allAdmitted(lines, Route::Period, annotator);
}

Ranking findLeftOff(Database &db, PassageCache &cache, Annotator &annotator, const std::vector<qint64> &projectIds)
{
    const RecallContext &context = annotator.context();
    std::vector<const LoadedExcerpt *> lines;
    for (const LeftOff &line : whereLeftOff(db, context.scopeIds, projectIds, context.sessionIds)) {
        const QString text = line.text();
        const std::vector<Passage> passages = passagesOf(db, sessionSource, line.message.id);
        const auto holder =
            std::ranges::find_if(passages, [&](const Passage &passage) { return passage.text.contains(text); });
        if (const LoadedPassage *passage = holder == passages.end() ? nullptr : cache.load(holder->id)) {
            const qsizetype begin = passage->text.indexOf(text);
            lines.push_back(&cache.excerptOf(*passage, {begin, begin + text.size()}));
        }
    }
    return allAdmitted(lines, Route::LeftOff, annotator);
}

} // namespace mos
