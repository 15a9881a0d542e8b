#include "automation/learning/extractive_note.h"

#include "automation/learning/grounding.h"
#include "layers/fabric/records/entry.h"
#include "layers/sessions/records/borrowed_words.h"
#include "layers/sessions/records/session_reader.h"
#include "text/block_format.h"
#include "text/content_terms.h"
#include "text/splitting.h"
#include "text/statement_classifier.h"
#include "text/unicode.h"

namespace mos {

namespace {

constexpr int latestMessages = 200;
constexpr qsizetype maxQuoteLength = 280;
constexpr qsizetype maxSummaryLength = 100;
constexpr qsizetype minSummaryLength = 30; // "backups." alone says too little
constexpr int minWordsInQuote = 2;
constexpr int minWordsInTask = 4;
constexpr int minWordsInSession = 20;
constexpr size_t maxActions = 5;
constexpr size_t maxOpen = 2;

struct Quote
{
    const Message *message;
    int turn;
    QString text;
    int words;
    float worth; // log odds that it states something lasting, or reports what was done
    float open;  // that it names something unfinished

    [[nodiscard]] bool isByUser() const { return message->role == Role::User; }
};

std::vector<Quote> quotesIn(Database &db, const std::vector<Message> &messages)
{
    std::vector<Quote> quotes;
    int turn = 0;
    for (const Message &message : messages) {
        const bool byUser = message.role == Role::User;
        turn += byUser ? 1 : 0;
        for (const TextRange &range : ownSentences(db, message)) {
            const TokenizedText reading(QStringView(message.text).sliced(range.begin, range.size()));
            const bool asks = endsInQuestion(reading.text);
            if (reading.topicalWordCount() < minWordsInQuote ||
                (!byUser && (asks || reading.text.endsWith(':') || guessesAboutUser(reading.text))))
                continue;
            Quote &quote = quotes.emplace_back(Quote{&message, turn, reading.text, reading.topicalWordCount(), -1, -1});
            if (byUser && !asks) {
                const StatementKind kind = StatementKind::of(reading);
                // What a turn asks for is worth a line even if it does not last.
                const bool isTask = range.begin == 0 && quote.words >= minWordsInTask && kind.unfinished < 0;
                std::tie(quote.worth, quote.open) =
                    std::pair(std::max(kind.lasting, isTask ? 0.01F : -1), kind.unfinished);
            } else if (!byUser) {
                const ReplyKind kind = ReplyKind::of(reading);
                std::tie(quote.worth, quote.open) = std::pair(kind.done, kind.open);
            }
        }
    }
    return quotes;
}

bool isSubstantial(const std::vector<Quote> &quotes)
{
    std::set<int> turns;
    int words = 0;
    for (const Quote &quote : quotes) {
        if (quote.isByUser())
            turns.insert(quote.turn);
        words += quote.words;
    }
    return turns.size() >= 2 && words >= minWordsInSession;
}

// The likeliest few by some measure that are not taken yet, in the order in which they were said.
std::vector<const Quote *> pick(const std::vector<Quote> &quotes, std::vector<const Quote *> &taken, size_t count,
                                const std::function<float(const Quote &)> &logOdds)
{
    std::vector<const Quote *> ranked;
    for (const Quote &quote : quotes) {
        if (logOdds(quote) > 0)
            ranked.push_back(&quote);
    }
    // Later ones first, since they may have overturned the earlier.
    std::ranges::sort(ranked, std::greater(), [&](const Quote *quote) {
        return std::tuple(quote->isByUser(), quote->turn, logOdds(*quote), quote);
    });
    std::vector<const Quote *> picked;
    for (const Quote *quote : ranked) {
        const ContentTerms said(quote->text);
        if (picked.size() < count &&
            std::ranges::none_of(taken, [&](const Quote *other) { return said.isWithin(ContentTerms(other->text)); }))
            taken.push_back(picked.emplace_back(quote));
    }
    std::ranges::sort(picked);
    return picked;
}

QString shortened(const QString &text, qsizetype limit)
{
    const qsizetype space = text.lastIndexOf(' ', limit);
    return text.size() <= limit ? text : safeLeft(text, space > limit / 2 ? space : limit).toString() + u'…';
}

void addSection(SessionNote &note, const QString &heading, const std::vector<const Quote *> &quotes)
{
    note.body += quotes.empty() ? QString() : "\n## " + heading + '\n';
    for (const Quote *quote : quotes) {
        const QString &author = quote->message->author;
        const QString user = author.isEmpty() ? "User" : block::personLabel(author.simplified());
        note.body +=
            "- " + (quote->isByUser() ? user : "Assistant") + ": " + shortened(quote->text, maxQuoteLength) + '\n';
        note.sources.push_back(*quote->message);
    }
}

} // namespace

std::optional<SessionNote> extractiveNote(Database &db, qint64 sessionId)
{
    // The opening and the end, so that a session of any length costs the same.
    const std::string spoken = "SELECT id, position FROM messages WHERE session_id = ?1 AND role IN ('user', "
                               "'assistant') AND retracted_at IS NULL ORDER BY position ";
    std::vector<Message> messages;
    const std::string sql =
        "SELECT * FROM (" + spoken + "LIMIT 6) UNION SELECT * FROM (" + spoken + "DESC LIMIT ?2) ORDER BY position";
    for (const qint64 id : db.integers(sql, sessionId, latestMessages))
        messages.push_back(findMessage(db, id).value_or(Message()));
    const std::vector<Quote> quotes = quotesIn(db, messages);
    if (!isSubstantial(quotes))
        return std::nullopt;

    std::vector<const Quote *> context = {&*std::ranges::find_if(quotes, &Quote::isByUser)};
    if (const Quote *next = context.front() + 1; next->message == context.front()->message) // there is a later turn
        context.push_back(next);
    const bool isBrief = context.front()->text.size() < minSummaryLength && context.size() > 1;
    const QString title = findSession(db, sessionId).value_or(Session()).header.title;
    const QString opening = context.front()->text + (isBrief ? ' ' + context.back()->text : QString());
    SessionNote note{0,
                     {{field::type, "note"},
                      {field::summary, shortened(title.isEmpty() ? opening : title, maxSummaryLength)},
                      {field::trainingValue, "low"},
                      {field::sourceTool, quotedByRules}},
                     {},
                     {}};
    std::vector<const Quote *> taken = context;
    const int lastTurns = quotes.back().turn - 1;
    const auto open =
        pick(quotes, taken, maxOpen, [&](const Quote &quote) { return quote.turn >= lastTurns ? quote.open : -1; });
    const auto outcome = pick(quotes, taken, 1, [](const Quote &quote) { return quote.isByUser() ? -1 : quote.worth; });
    addSection(note, "Context", context);
    addSection(note, "Action/Decision", pick(quotes, taken, maxActions, &Quote::worth));
    addSection(note, "Outcome", outcome);
    addSection(note, "Open", open);
    std::ranges::sort(note.sources, {}, &Message::position);
    note.body = note.body.trimmed();
    return note;
}

} // namespace mos
