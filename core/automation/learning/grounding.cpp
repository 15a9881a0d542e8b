#include "automation/learning/grounding.h"

#include "automation/learning/whose_words.h"
#include "base/clock.h"
#include "layers/facts/records/claim.h"
#include "layers/facts/records/entity_names.h"
#include "text/capture_filter.h"
#include "text/content_terms.h"
#include "text/patterns.h"
#include "text/secrets.h"
#include "text/splitting.h"
#include "text/unicode.h"

#include <QJsonArray>

namespace mos {
namespace {

constexpr qsizetype maxSentenceLength = 600;
constexpr qsizetype maxFactLength = 600;
constexpr qsizetype maxNotePartLength = 1000;
constexpr double minSupport = 0.34;
constexpr double firmSupport = 0.5;
constexpr double agentsTrust = 0.4;

struct Quoted
{
    const Message *message;
    QString words;
};

QString firstText(const QJsonObject &item, const QStringList &fields)
{
    const auto field =
        std::ranges::find_if(fields, [&](const QString &name) { return !item[name].toString().trimmed().isEmpty(); });
    return field == fields.end() ? QString() : maskSecrets(item[*field].toString()).simplified();
}

// Models change case, spacing and punctuation as they copy.
QString wordsOnly(const QString &text)
{
    static const QRegularExpression other = pattern(R"([^\p{L}\p{M}\d]+)");
    return fold(text).replace(other, " ").trimmed();
}

// The whole sentences that hold the quote, as they were written.
QString sentencesWith(const QString &text, const QString &words)
{
    const std::vector<QStringView> sentences = splitSentences(text, maxSentenceLength);
    QString sofar;
    std::vector<qsizetype> ends;
    for (const QStringView sentence : sentences) {
        if (const QString next = wordsOnly(sentence.toString()); !next.isEmpty())
            sofar += next + ' ';
        ends.push_back(sofar.size());
    }
    const qsizetype start = sofar.indexOf(words);
    if (start < 0)
        return {};
    const auto sentenceAt = [&](qsizetype at) {
        return sentences[static_cast<size_t>(std::ranges::upper_bound(ends, at) - ends.begin())];
    };
    return QStringView(sentenceAt(start).begin(), sentenceAt(start + words.size() - 1).end()).toString();
}

// The user's words come first, since the assistant often repeats them.
std::optional<Quoted> findQuote(const QJsonObject &item, const QString &claim, const Transcript &transcript)
{
    static const QRegularExpression label = pattern(R"(^\[?(?:user|assistant)(?: \([^)]*\))?[\]:]+ )");
    const QString words = wordsOnly(firstText(item, {"quote"}).remove(label));
    const ContentTerms claimed(claim);
    for (const Role role : {Role::User, Role::Assistant}) {
        for (const Message &message : transcript.messages) {
            if (message.role != role)
                continue;
            if (const QString quote = words.isEmpty() ? QString() : sentencesWith(message.text, words);
                !quote.isEmpty())
                return Quoted{&message, quote};
            for (const QStringView sentence : words.isEmpty() && role == Role::User
                                                  ? splitSentences(message.text, maxSentenceLength)
                                                  : std::vector<QStringView>()) {
                if (claimed.isWithin(ContentTerms(sentence)))
                    return Quoted{&message, sentence.toString()};
            }
        }
    }
    return std::nullopt;
}

// Or supposed, or otherwise not the user's own claim.
bool isPasted(const Quoted &quoted, const Transcript &transcript)
{
    const Message &message = *quoted.message;
    if (message.role != Role::User)
        return false;
    const qsizetype end = message.text.indexOf(quoted.words) + quoted.words.size();
    return transcript.borrowedIds.contains(message.id) ||
           voiceAt(WhoseWords::in(message.text).borrowed, {end - 1, end});
}

// What stands behind a quote: its words, the names that its "she" or "it" may mean, and a question that it says yes to.
QString vouchedBy(const Quoted &quoted, const Transcript &transcript)
{
    const Message &message = *quoted.message;
    static const QRegularExpression agrees = pattern("^(?:{agrees}|{confirms})");
    const bool saysYes = &message != &transcript.messages.front() && plainLine(message.text).contains(agrees);
    const QStringList names = findNames(message.text.left(message.text.indexOf(quoted.words))).names;
    return message.author + ' ' + names.join(' ') + ' ' + quoted.words +
           (saysYes ? ' ' + (&message - 1)->text : QString());
}

qint64 replacedIdIn(const QJsonObject &item)
{
    return item["replaces"].toVariant().toString().remove('#').toLongLong();
}

// Small models seldom say what a note replaces, but they do repeat it with more detail.
qint64 topicOf(const QJsonObject &item, NoteKind kind, const QString &summary, const Transcript &transcript)
{
    const auto known = std::ranges::find_if(transcript.knownNotes, [&](const Note &note) {
        const ContentTerms earlier(note.summary);
        return note.id == replacedIdIn(item) ||
               (note.kind == kind && earlier.terms.size() > 1 && earlier.isWithin(ContentTerms(summary)));
    });
    return kind == NoteKind::Question || known == transcript.knownNotes.end() ? 0 : known->topic();
}

// A name that the speaker never used was made up, or is the other one's guess.
bool inventsNames(const QString &claim, const Quoted &quoted, const Transcript &transcript)
{
    QString said = vouchedBy(quoted, transcript);
    for (const Message &other : transcript.messages)
        said += other.role == quoted.message->role || other.role == Role::User ? ' ' + other.text : QString();
    const ContentTerms known(said);
    return std::ranges::any_of(findNames(claim).names, [&](const QString &name) {
        const ContentTerms named(name);
        const QStringList synonyms = synonymKeys(entityKey(name));
        return !named.terms.empty() && named.countIn(known) == 0 &&
               std::ranges::none_of(synonyms, [&](const QString &key) { return ContentTerms(key).isWithin(known); });
    });
}

} // namespace

std::vector<qint64> Transcript::messageIds() const
{
    std::vector<qint64> ids(messages.size());
    std::ranges::transform(messages, ids.begin(), &Message::id);
    return ids;
}

QString Transcript::text() const
{
    QStringList lines;
    if (!knownFacts.empty())
        lines << "Known facts:";
    for (const Fact &fact : knownFacts)
        lines << QString("#%1 %2").arg(fact.id).arg(safeLeft(fact.content, maxFactLength / 2).toString().simplified());
    if (!knownNotes.empty())
        lines << "Known notes:";
    for (const Note &note : knownNotes)
        lines << QString("#%1 %2").arg(note.id).arg(safeLeft(note.summary, maxFactLength / 4).toString());
    lines << (lines.isEmpty() ? "" : "\n") +
                 QString("Transcript of %1:").arg(localTime(messages.front().time).date().toString(Qt::ISODate));
    for (const Message &message : messages)
        lines << roleName(message.role) +
                     (message.author.isEmpty() ? QString() : " (" + message.author.simplified() + ')') + ": " +
                     QString(message.text).replace('\n', "\n  ");
    return lines.join('\n');
}

FactDraft draftFrom(const Session &session, const Message &message, const QString &quote, Origin origin)
{
    const bool byUser = message.role == Role::User;
    const bool isLabelled = message.author.isEmpty() && session.header.scope.isGroup();
    return {.scope = session.header.scope,
            .fact = {.trust = byUser ? Fact::firstTrust : agentsTrust,
                     .saidBy = byUser ? SaidBy::User : SaidBy::Agent,
                     .author = byUser ? (isLabelled ? speakerLabel(message.text) : message.author) : QString(),
                     .origin = origin,
                     .time = message.time},
            .source = FactSource{message.id, session.header.name, message.time, quote}};
}

std::optional<FactDraft> groundFact(const QJsonObject &item, const Transcript &transcript)
{
    static const QRegularExpression aboutUser = pattern(R"(\b(?:user|you|your|I|my)\b)");
    const QString claim = firstText(item, {"text", "content", "fact"});
    const auto quoted =
        claim.size() > maxFactLength || !checkContent(claim) ? std::nullopt : findQuote(item, claim, transcript);
    if (!quoted)
        return std::nullopt;
    const Message &message = *quoted->message;
    const QString category = item["category"].toString();
    if (message.role != Role::User &&
        (category == category::userPreference || claim.contains(aboutUser) ||
         (category != category::project && category != category::tool && quoted->words.contains(aboutUser))))
        return std::nullopt;
    const ContentTerms claimed(claim);
    const ContentTerms vouched(vouchedBy(*quoted, transcript));
    const double support = claimed.shareIn(vouched);
    if (support < minSupport || inventsNames(claim, *quoted, transcript))
        return std::nullopt;

    FactDraft draft = draftFrom(transcript.session, message, quoted->words, Origin::Model);
    draft.fact.content = claim;
    draft.fact.category = category::all.contains(category) ? category : category::general;
    for (const auto &entity : item["entities"].toArray()) {
        if (const QString name = entity.toString(); ContentTerms(name).isWithin(claimed))
            draft.fact.entities << name;
    }
    const bool dropsNegation = !claimed.negated && Claim(quoted->words).isDenial() && !speaksOfChange(quoted->words) &&
                               ContentTerms(quoted->words).isWithin(claimed);
    // "Allergic to shellfish", for a quote about walnuts.
    const bool swapsPoint = !vouched.has(claimed.terms.back()) && !ContentTerms(quoted->words).isWithin(claimed);
    if (!item["sure"].toBool(true) || support < firmSupport || swapsPoint || isPasted(*quoted, transcript) ||
        dropsNegation || quoted->words.endsWith('?')) {
        draft.fact.state = FactState::Held;
        draft.fact.doubt = Doubt::Unsure;
    }
    draft.marksChange = speaksOfChange(quoted->words);
    draft.mayCorrect = !isPasted(*quoted, transcript);
    const qint64 replaces = replacedIdIn(item);
    draft.replacesId = std::ranges::count(transcript.knownFacts, replaces, &Fact::id) > 0 ? replaces : 0;
    return draft;
}

bool guessesAboutUser(const QString &text)
{
    static const QRegularExpression guess = pattern(R"(\b{guess about user}\b)");
    return plainLine(text).contains(guess);
}

std::optional<Note> groundNote(const QJsonObject &item, const Transcript &transcript)
{
    const QString summary = safeLeft(firstText(item, {"summary", "text"}), maxFactLength).toString();
    const auto quoted = summary.isEmpty() ? std::nullopt : findQuote(item, summary, transcript);
    if (!quoted || ContentTerms(summary).shareIn(ContentTerms(transcript.text())) < minSupport)
        return std::nullopt;

    if (quoted->message->role != Role::User && guessesAboutUser(summary + ' ' + quoted->words))
        return std::nullopt;
    QStringList sections;
    for (const auto &[field, heading] :
         {std::pair("context", "Context"), std::pair("action", "Action/Decision"), std::pair("outcome", "Outcome")}) {
        if (const QString text = firstText(item, {field}); !text.isEmpty())
            sections << QString("## %1\n%2").arg(heading, safeLeft(text, maxNotePartLength));
    }
    const NoteKind kind = noteKindNames.read(item["kind"].toString().toLower());
    // A bullet stands in the system prompt, and the assistant's words may hold whatever it has read.
    const bool isUsers = quoted->message->role == Role::User && !isPasted(*quoted, transcript) &&
                         ContentTerms(summary).shareIn(ContentTerms(vouchedBy(*quoted, transcript))) >= firmSupport;
    return Note{.scopeId = transcript.session.scopeId,
                .messageId = quoted->message->id,
                .kind = kind,
                .bullet = transcript.isLive && isUsers ? Note::Bullet::Due : Note::Bullet::None,
                .summary = summary,
                .body = sections.join("\n\n"),
                .quote = quoted->words,
                .drawnFrom = transcript.messageIds(),
                .topicId = topicOf(item, kind, summary, transcript)};
}

} // namespace mos
