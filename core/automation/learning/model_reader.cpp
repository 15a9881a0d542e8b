#include "automation/learning/model_reader.h"

#include "automation/learning/extraction_queue.h"
#include "automation/learning/model_reply.h"
#include "base/files.h"
#include "base/hash.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/facts/records/filing.h"
#include "layers/sessions/records/session_reader.h"
#include "memory/projects.h"
#include "providers/chat_usage.h"
#include "recall/search.h"
#include "text/content_terms.h"

#include <QJsonDocument>

namespace mos {
namespace {

constexpr int usualAnswer = 250;
constexpr int maxKnownFacts = 12;
constexpr qsizetype maxKnownNotes = 8;
constexpr int maxFailuresInARow = 3;
constexpr double restSeconds = 3600;
constexpr const char *historyModelKey = "history_model";
constexpr const char *learnedKey = "last_learned";

ChatRequest requestFor(const QString &transcript)
{
    static const QString instructions = QString::fromUtf8(readResource("prompts/extract.txt")).trimmed();
    static const QJsonObject schema = QJsonDocument::fromJson(readResource("prompts/extract-schema.json")).object();
    return {instructions, transcript, schema};
}

double secondsToMidnight(double now)
{
    return startOfDay(localTime(now).date().addDays(1)) - now;
}

// So that the note leaves CREATIVE.md when the fact is corrected.
qint64 factSayingTheSame(Database &db, const Note &note)
{
    for (const Fact &fact : findFacts(db, factIdsFromMessage(db, note.messageId))) {
        if (note.kind != NoteKind::Question && ContentTerms(fact.content).shareIn(ContentTerms(note.summary)) >= 0.5)
            return fact.id;
    }
    return 0;
}

} // namespace

QString HistoryEstimate::summary() const
{
    return QObject::tr("%1 in %2: about %L3 tokens, or %4 at the daily budget.")
        .arg(QObject::tr("%Ln message(s)", nullptr, static_cast<int>(unread.messages)),
             QObject::tr("%Ln session(s)", nullptr, static_cast<int>(unread.sessions)))
        .arg(tokens)
        .arg(QObject::tr("%Ln day(s)", nullptr, static_cast<int>(days)));
}

void noteLearned(Database &db, double time)
{
    setMetaValue(db, learnedKey, static_cast<qint64>(time));
}

double lastLearned(Database &db)
{
    return static_cast<double>(metaValue(db, learnedKey).value_or(0));
}

bool ModelReader::isOn() const
{
    return m_settings.flag(setting::extraction) && !ChatChoice::from(m_settings).isNone();
}

qint64 ModelReader::modelKey() const
{
    const ChatChoice choice = ChatChoice::from(m_settings);
    return stableHash(QStringList{choice.provider, choice.url, choice.model}.join('\n'));
}

qint64 ModelReader::settingsKey() const
{
    return modelKey() ^ stableHash(ChatChoice::from(m_settings).key + '\n' + m_settings.text(setting::dailyTokens));
}

ModelTrouble ModelReader::trouble(Database &db) const
{
    const ModelTrouble last = ModelTrouble::load(db);
    return last.settingsKey == settingsKey() ? last : ModelTrouble();
}

bool ModelReader::isPaused(Database &db) const
{
    return trouble(db).pauses(m_clock(), lastWaitingForModel(db));
}

bool ModelReader::isDue(Database &db) const
{
    return lastWaitingForModel(db) != 0 && isOn() && !isPaused(db);
}

Result<> ModelReader::run(RunningJob &running, const std::function<void()> &learned)
{
    const auto lastError = [this] {
        return m_store.read([](Database &db) { return ModelTrouble::load(db).message; }).valueOr({});
    };
    std::unique_ptr<ChatModel> model;
    bool gaveUp = false;
    for (int failuresInARow = 0; failuresInARow < maxFailuresInARow;) {
        if (running.shouldStop())
            return interrupted();
        if (const ChatChoice choice = ChatChoice::from(m_settings); !model || model->choice() != choice)
            model = std::make_unique<ChatModel>(choice);
        const auto outcome = readNext(*model, running);
        learned();
        if (!outcome)
            return outcome.error();
        if (*outcome == Outcome::Idle)
            return gaveUp ? invalidInput(lastError()) : Result<>();
        gaveUp = gaveUp || *outcome == Outcome::GivenUp;
        failuresInARow =
            *outcome == Outcome::Read ? 0 : failuresInARow + static_cast<int>(*outcome == Outcome::GivenUp);
    }
    const QString message = lastError();
    const auto reported = report(message, restSeconds, true);
    return reported ? invalidInput(message) : reported;
}

Result<std::optional<Transcript>> ModelReader::prepare()
{
    // History was agreed to for one model, at that model's price.
    const auto agreed =
        m_store.read([&](Database &db) { return metaValue(db, historyModelKey).value_or(modelKey()) == modelKey(); });
    if (!agreed.valueOr(true) && isOn()) {
        const auto cancelled = m_store.write(Priority::Bulk, [&](Database &db) {
            cancelHistory(db);
            setMetaValue(db, historyModelKey, modelKey());
        });
        if (!cancelled)
            return cancelled.error();
    }
    return m_store.read([&](Database &db) {
        std::optional<Transcript> transcript = isDue(db) ? nextTranscript(db) : std::nullopt;
        if (!transcript)
            return transcript;
        SearchRequest search{.scope = transcript->session.header.scope, .source = factSource, .limit = maxKnownFacts};
        for (const Message &message : transcript->messages)
            search.text += message.role == Role::User ? message.text + '\n' : QString();
        for (SearchResult &result : searchPassages(db, m_indexes, search, m_clock())) {
            if (result.fact)
                transcript->knownFacts.push_back(std::move(*result.fact));
        }
        const std::vector<Note> notes = currentModelNotes(db, transcript->session.id);
        transcript->knownNotes.assign(notes.end() - std::min<qsizetype>(std::ssize(notes), maxKnownNotes), notes.end());
        return transcript;
    });
}

Result<ModelReader::Outcome> ModelReader::readNext(ChatModel &model, RunningJob &running)
{
    const auto prepared = prepare();
    const auto used =
        prepared ? m_store.read([&](Database &db) { return chatUsageOn(db, m_clock()).tokens; }) : prepared.error();
    if (!used)
        return used.error();
    const std::optional<Transcript> &transcript = *prepared;
    if (!transcript)
        return Outcome::Idle;

    const auto request =
        withinBudget(requestFor(transcript->text()), model.choice(), *used, m_settings.integer(setting::dailyTokens));
    if (!request) {
        const auto reported = report(request.error().message, secondsToMidnight(m_clock()), false);
        return reported ? Result(Outcome::Idle) : reported.error();
    }
    const auto reply =
        askAndCount(m_store, model, *request, m_clock(), {.shouldStop = [&] { return running.shouldStop(); }});
    const Result<> stored = reply ? store(*transcript, reply->text) : reply.error();
    if (!stored)
        return noteFailure(stored.error(), *transcript, running);
    running.noteProgress();
    return Outcome::Read;
}

Result<> ModelReader::store(const Transcript &transcript, const QString &reply)
{
    const auto items = parseModelReply(reply);
    if (!items)
        return items.error();
    std::vector<FactDraft> drafts;
    std::vector<Note> notes;
    for (const QJsonObject &item : items->facts) {
        if (auto draft = groundFact(item, transcript))
            drafts.push_back(std::move(*draft));
    }
    for (const QJsonObject &item : items->notes) {
        if (auto note = groundNote(item, transcript))
            notes.push_back(std::move(*note));
    }
    return m_indexes.keywords.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
        // If any of it was forgotten or undone meanwhile, the answer may be tainted, and the rest is read again.
        const auto isGone = [&](const Message &message) {
            return !db.integer("SELECT 1 FROM model_readings WHERE message_id = ?", message.id) ||
                   stableHash(findMessage(db, message.id).value_or(Message()).text) != transcript.hashes.at(message.id);
        };
        if (std::ranges::any_of(transcript.messages, isGone))
            return;
        FactEditor editor(db, passages, m_clock());
        for (FactDraft &draft : drafts) {
            const qint64 atHand = projectIdAt(db, transcript.session.id, draft.source.value_or(FactSource()).messageId);
            draft.fact.project = projectOfFact(db, draft.scope, draft.fact, labelOfProject(db, atHand));
            takeIn(editor, draft);
        }
        for (Note &note : notes) {
            note.factId = factSayingTheSame(db, note);
            addNote(db, note);
        }
        if (!notes.empty())
            markEntriesDue(db, transcript.session.id);
        markModelled(db, transcript);
        noteLearned(db, m_clock());
        if (modelBacklog(db).failed == 0 || trouble(db).pausedUntil > 0)
            ModelTrouble().save(db);
    });
}

Result<ModelReader::Outcome> ModelReader::noteFailure(const Error &error, const Transcript &transcript,
                                                      const RunningJob &running)
{
    if (error.code == ErrorCode::Interrupted)
        return error;
    const bool refused = error.code == ErrorCode::Refused;
    const bool givesUp = error.isTransient() && running.isLastTry();
    if (const auto reported = report(error.message, refused ? secondsPerDay : (givesUp ? restSeconds : 0), givesUp);
        !reported)
        return reported.error();
    if (error.code != ErrorCode::InvalidInput && !givesUp)
        return error;
    // After an outage too: it may be this text that the server fails on, and the rest must not wait behind it for ever.
    const auto wasLast = m_store.write(Priority::Bulk, [&](Database &db) { return markUnusable(db, transcript); });
    if (!wasLast || givesUp)
        return wasLast ? error : wasLast.error();
    return *wasLast ? Outcome::GivenUp : Outcome::Unusable;
}

Result<> ModelReader::report(const QString &message, double pauseSeconds, bool untilNewTurn)
{
    return m_store.write(Priority::Bulk, [&](Database &db) {
        ModelTrouble{message, settingsKey(), pauseSeconds > 0 ? m_clock() + pauseSeconds : 0,
                     untilNewTurn ? lastWaitingForModel(db) : 0}
            .save(db);
    });
}

Result<HistoryEstimate> ModelReader::estimateHistory()
{
    const ChatChoice choice = ChatChoice::from(m_settings);
    const auto unread = m_store.read(unreadHistory);
    if (!unread)
        return unread.error();
    const qint64 tokens =
        unread->messages == 0
            ? 0
            : estimateTokens(unread->bytes) + (unread->requests * (estimateTokens(requestFor({})) + usualAnswer));
    const qint64 daily = std::max(m_settings.integer(setting::dailyTokens), 1);
    return HistoryEstimate{*unread, tokens, (tokens + daily - 1) / daily, choice.isNone() ? QString() : choice.name(),
                           choice.mayCharge()};
}

Result<> ModelReader::readHistory()
{
    if (auto complete = ChatChoice::from(m_settings).check(); !complete)
        return complete;
    if (!isOn())
        return invalidInput(QObject::tr("learning.extract is off."));
    const auto agreed =
        m_store.write(Priority::Hook, [&](Database &db) { setMetaValue(db, historyModelKey, modelKey()); });
    return agreed ? queueHistory(m_store) : agreed;
}

} // namespace mos
