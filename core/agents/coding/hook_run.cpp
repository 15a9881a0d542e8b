#include "agents/coding/hook_run.h"

#include "agents/coding/transcripts.h"
#include "base/clock.h"
#include "base/hash.h"
#include "base/settings.h"
#include "memory/params.h"
#include "memory/projects.h"
#include "text/unicode.h"

#include <QDirIterator>
#include <QUuid>

#include <future>

namespace mos {
namespace {

constexpr int recallWaitMs = 1500;
constexpr int backlogWaitMs = 400;
constexpr int turnWaitMs = 2000;
constexpr int noticeWaitMs = 500;
constexpr qint64 abandonedAfterSeconds = secondsPerDay;
// Two of them fit into a request, and masking one into the deadline.
constexpr qsizetype maxTextLength = 1'300'000;

const QString recalledHeading = QStringLiteral("Recalled by Memory OS from earlier sessions:\n");

QString shortHash(const QString &text)
{
    return QString::number(static_cast<quint64>(stableHash(text)), 36);
}

QString turnOf(const QJsonObject &event)
{
    return event["turn_id"].toString(event["prompt_id"].toString());
}

// The hooks give a prompt that the agent wrote itself, such as a notice of a finished task, like any other.
QString promptOf(const QJsonObject &event)
{
    const QString source = event["source"].toString("user");
    return source == u"user" || source == u"sdk" ? abridged(typedInPrompt(event["prompt"].toString()), maxTextLength)
                                                 : QString();
}

// Whole lines from the start, which is where the rules are. The agent would keep far less of a longer text.
QString fitted(const QString &text, qsizetype maxBytes)
{
    const QByteArray bytes = text.toUtf8();
    if (maxBytes == 0 || bytes.size() <= maxBytes)
        return text;
    return QString::fromUtf8(bytes.first(std::max<qsizetype>(bytes.lastIndexOf('\n', maxBytes), 0)));
}

} // namespace

HookRun::HookRun(const CodingAgent &agent, Home home, QString profile, Caller call)
    : m_agent(agent), m_home(std::move(home)), m_profile(std::move(profile)), m_call(std::move(call)), m_spool(m_home)
{}

Result<QJsonObject> HookRun::handle(const QJsonObject &event)
{
    Params fields(event);
    const QString name = fields.requiredText("hook_event_name");
    const QString sessionId = fields.require("session_id").identifier("session_id");
    if (!fields || sessionId.trimmed().isEmpty())
        return fields ? invalidInput(QObject::tr("Its session_id is empty.")) : fields.error();
    // A subagent's task is not the user's words, and comes under the id of the user's session.
    if (!event["agent_id"].toString().isEmpty())
        return QJsonObject();
    const QJsonObject scope{
        {"profile", m_profile}, {"agent", m_agent.name}, {"project", projectFolderOf(event["cwd"].toString())}};
    m_common = {{"session_id", sessionId}, {"client", m_agent.name}, {"platform", m_agent.name}, {"scope", scope}};
    m_sessionPath = HookSession::pathOf(m_home, m_agent.name, sessionId);
    m_session = HookSession::read(m_sessionPath);

    if (name == u"SessionStart")
        start(event);
    else if (name == u"UserPromptSubmit" || name == u"BeforeAgent")
        prompt(event);
    else if (name == u"Stop" || name == u"AfterAgent")
        stop(event);
    else if (name == u"PostCompact" || (name == u"PreCompress" && event["trigger"] != "auto"))
        compact();
    else if (name == u"SessionEnd")
        end();

    QJsonObject output;
    m_context.removeAll(QString());
    if (!m_context.isEmpty()) {
        output["hookSpecificOutput"] = QJsonObject{
            {"hookEventName", name}, {"additionalContext", fitted(m_context.join("\n\n"), m_agent.maxContextBytes)}};
    }
    if (!m_warning.isEmpty())
        output["systemMessage"] = m_warning;
    return output;
}

void HookRun::start(const QJsonObject &event)
{
    const QString source = event["source"].toString();
    if (source == u"fork")
        m_session.forkedFile = event["transcript_path"].toString();
    if (source == u"compact")
        compact();
    // A session that is resumed or forked still has the opening that it was given.
    m_session.needsOpening = m_session.needsOpening || (source != u"resume" && source != u"fork");
    save();
    if (m_session.needsOpening && !m_agent.opensWithPrompt) {
        catchUp();
        giveOpening();
        save();
    } else {
        std::ignore = m_call("spool.replay", {}, noticeWaitMs); // so that a host is up by the first prompt
    }
    sweepAbandoned();
}

// No event names the parent, whose pause and requests hold for the fork. Its transcript does, once that is written.
void HookRun::joinParent()
{
    if (m_session.forkedFile.isEmpty() || QFileInfo(m_session.forkedFile).size() == 0)
        return;
    const QString parent = Transcripts::parentOf(m_agent, std::exchange(m_session.forkedFile, {}));
    if (const QJsonObject params = paramsWith({{"parent_session_id", parent}}); !parent.isEmpty())
        send("on_session_start", params, params, recallWaitMs);
}

void HookRun::compact()
{
    const QJsonObject params = paramsWith({{"compacted", true}});
    send("on_session_end", params, params, noticeWaitMs);
    if (m_agent.opensWithPrompt) {
        m_session.needsOpening = true;
        save();
    }
}

void HookRun::prompt(const QJsonObject &event)
{
    const QString typed = promptOf(event);
    const QString moment = event["timestamp"].toString(QUuid::createUuid().toString());
    const QString turn = turnOf(event).isEmpty() ? shortHash(moment) : turnOf(event);
    // One turn may have several prompts, when the user adds to it.
    const QString id = turn + '-' + shortHash(typed);
    if (m_session.waiting.value(u"turn_id") != id)
        sendWaiting(m_session, noticeWaitMs);
    // While the host recalls, since a new process has all the patterns to compile. The host reads the words for itself.
    auto reading = std::async(std::launch::async, [&] { return MessageDraft::fromRaw(Role::User, typed, false); });
    const bool carriesOn = std::exchange(m_session.turn, turn) == turn || typed.isEmpty();
    m_session.isUnkept = carriesOn && m_session.isUnkept;
    joinParent();
    catchUp();
    if (m_session.needsOpening)
        giveOpening();
    if (!m_session.needsOpening && (!typed.isEmpty() || m_session.isUnkept)) {
        const bool isOfUnknownFork = !m_session.forkedFile.isEmpty();
        const bool isKept = recall(typed, m_session.isUnkept || isOfUnknownFork);
        m_session.isUnkept = m_session.isUnkept || (!isKept && !isOfUnknownFork);
    }
    const MessageDraft said = reading.get();
    m_session.isUnkept = m_session.isUnkept || said.offRecord == OffRecord::ThisTurn;

    const QJsonObject params = paramsWith({{"user_message", m_session.masked(Role::User, typed, m_session.question)},
                                           {"turn_id", id},
                                           {"timestamp", systemTime()},
                                           {"asked_at", systemTime()}});
    // Words that are not to be kept must not wait in a file.
    m_session.isAnswered = m_session.isUnkept || (!said.privateText.isEmpty() && m_session.forkedFile.isEmpty());
    m_session.waiting = m_session.isAnswered ? QJsonObject() : params;
    m_session.lastReply.clear();
    if (m_session.isAnswered && !typed.isEmpty()) {
        QJsonObject early = params;
        early["assistant_response"] = "";
        early["off_record"] = m_session.isUnkept;
        early["goes_on"] = true;
        send("post_llm_call", early, early, noticeWaitMs);
    }
    save();
}

// False if the host says that the turn will not be kept.
bool HookRun::recall(const QString &typed, bool isOffRecord)
{
    QJsonObject params = paramsWith({{"user_message", typed}, {"mcp", true}, {"off_record", isOffRecord}});
    // Room for text that takes several bytes a character.
    if (const qsizetype most = m_agent.maxContextBytes / 2;
        most > 0 && Settings(m_home).integer(setting::recallBudget) > most)
        params["budget_chars"] = most;
    const auto recalled = m_call("pre_llm_call", params, recallWaitMs);
    if (!recalled) {
        warn(recalled.error().message);
        return true;
    }
    if (const QString block = recalled->value(u"context").toString(); !block.isEmpty())
        m_context << recalledHeading + block;
    m_session.wasWarned = m_session.wasWarned && !m_spool.isEmpty();
    return recalled->value(u"trace_id").toInteger() != 0;
}

void HookRun::stop(const QJsonObject &event)
{
    const QString reply =
        abridged(event["last_assistant_message"].toString(event["prompt_response"].toString()), maxTextLength);
    if (!turnOf(event).isEmpty() && turnOf(event) != m_session.turn && m_session.isAnswered)
        m_session.isAnswered = m_session.isUnkept = false; // its prompt's hook did not run
    joinParent();
    QJsonObject params = m_session.waiting;
    if (m_session.isUnkept) { // this only tells the host that the turn is over
        std::ignore =
            m_call("post_llm_call", paramsWith({{"user_message", ""}, {"assistant_response", ""}}), noticeWaitMs);
        m_session.question.clear();
        return save();
    }
    if (m_session.isAnswered) {
        // Another hook has made the agent go on, or a subagent has reported back.
        if (m_session.lastReply == shortHash(reply))
            return;
        params = paramsWith({{"user_message", ""}, {"turn_id", QString(m_session.turn + '+' + shortHash(reply))}});
    } else if (params.isEmpty()) {
        const QString typed = promptOf(event);
        m_session.turn = turnOf(event).isEmpty() ? shortHash(event["timestamp"].toString() + reply) : turnOf(event);
        params = paramsWith({{"user_message", m_session.masked(Role::User, typed, m_session.question)},
                             {"turn_id", QString(m_session.turn + '-' + shortHash(typed))}});
    }
    params["timestamp"] = systemTime();
    // The host gets what only the reply shows to be secret, since it may have to mask what it has stored.
    params["assistant_response"] = m_session.secrets.masked(reply);
    const QString said = params["user_message"].toString();
    QJsonObject masked = params;
    masked["assistant_response"] = m_session.masked(Role::Assistant, reply, said);
    masked["user_message"] = m_session.secrets.masked(said);
    const QJsonObject result = send("post_llm_call", params, masked, turnWaitMs);
    m_session.isUnkept =
        offRecordIn(said) != OffRecord::Nothing || (!result["stored"].toBool(true) && !reply.isEmpty());
    if (m_session.isUnkept)
        m_session.question.clear();
    m_session.isAnswered = !turnOf(event).isEmpty() || !m_session.waiting.isEmpty() || m_session.isAnswered;
    m_session.waiting = {};
    m_session.lastReply = shortHash(reply);
    save();
}

void HookRun::end()
{
    joinParent();
    sendWaiting(m_session, noticeWaitMs);
    QFile::remove(m_sessionPath);
    std::ignore = m_call("on_session_end", m_common, noticeWaitMs); // only a hint: the host also learns without it
}

void HookRun::giveOpening()
{
    const auto opening = m_call("on_session_start", m_common, recallWaitMs);
    if (opening)
        m_context << opening->value(u"context").toString();
    else
        warn(opening.error().message);
    m_session.needsOpening = !opening;
}

void HookRun::catchUp()
{
    if (!m_spool.isEmpty())
        std::ignore = m_call("spool.replay", {}, backlogWaitMs);
}

// A prompt that was interrupted has no reply, but was said all the same.
void HookRun::sendWaiting(HookSession &session, int waitMs)
{
    QJsonObject params = std::exchange(session.waiting, {});
    if (params.value(u"user_message").toString().isEmpty())
        return;
    params["assistant_response"] = "";
    params["spooled"] = true;
    send("post_llm_call", params, params, waitMs);
}

// Those of agents that were killed, and sent no end.
void HookRun::sweepAbandoned()
{
    const QDateTime oldest = QDateTime::currentDateTime().addSecs(-abandonedAfterSeconds);
    for (QDirIterator files(HookSession::folderIn(m_home), {"*.json"}, QDir::Files); files.hasNext();) {
        if (const QFileInfo file = files.nextFileInfo(); file.lastModified() < oldest) {
            HookSession abandoned = HookSession::read(file.filePath());
            sendWaiting(abandoned, 0);
            QFile::remove(file.filePath());
        }
    }
}

QJsonObject HookRun::send(const QString &method, const QJsonObject &params, const QJsonObject &masked, int waitMs)
{
    // It must not overtake those that wait.
    const bool mustQueue = waitMs == 0 || !m_spool.isEmpty();
    auto result = mustQueue ? interrupted() : m_call(method, params, waitMs);
    if (result)
        return *result;
    if (const auto kept = m_spool.append(method, masked); !kept) {
        m_warning = QObject::tr("Memory OS did not keep this turn. %1").arg(kept.error().message);
        return {};
    }
    if (mustQueue && waitMs > 0)
        result = m_call("spool.replay", {}, waitMs);
    if (!result && waitMs > 0)
        warn(result.error().message);
    return {};
}

void HookRun::save()
{
    if (const auto saved = m_session.write(m_sessionPath); !saved)
        m_warning = QObject::tr("Memory OS may not keep this turn. %1").arg(saved.error().message);
}

void HookRun::warn(const QString &message)
{
    if (!std::exchange(m_session.wasWarned, true) && m_warning.isEmpty()) {
        m_warning = QObject::tr("Memory OS is not working. Turns are kept, and stored once it is back. `memoryctl "
                                "doctor` says more. %1")
                        .arg(message);
    }
}

QJsonObject HookRun::paramsWith(const QJsonObject &more) const
{
    QJsonObject params = m_common;
    for (auto each = more.begin(); each != more.end(); ++each)
        params.insert(each.key(), each.value());
    return params;
}

} // namespace mos
