#include "agents/coding/coding_host.h"

#include "agents/coding/hook_session.h"
#include "agents/coding/transcripts.h"
#include "agents/hook_spool.h"
#include "base/files.h"
#include "base/text_file.h"
#include "layers/sessions/import_run.h"
#include "memory/core_events.h"
#include "text/cutting.h"
#include "text/patch.h"

#include <QDirIterator>
#include <QJsonDocument>

namespace mos {
namespace {

Reply planReply(const CodingAgent &agent, const Result<CodingHost::Plan> &plan)
{
    if (!plan)
        return plan.error();
    const auto changeJson = [](const AgentSettings::FileChange &change) {
        return QJsonObject{{"file", change.path}, {"diff", describe(change)}};
    };
    return QJsonObject{{"agent", agent.name},
                       {"agent_home", plan->home},
                       {"profile", plan->profile},
                       {"changes", toJsonArray(plan->edit.files, changeJson)},
                       {"other_memory", plan->edit.otherMemory},
                       {"connected", plan->connected},
                       {"sessions", plan->sessions},
                       {"next_step", agent.nextStep()}};
}

void checkHookSpool(const Home &home, AgentHealth &health)
{
    const HookSpool spool(home);
    health.spooledTurns += HookSpool::countIn(spool.folder());
    if (const auto count = static_cast<int>(HookSpool::countIn(spool.folder())); count > 0) {
        health.problems.push_back(
            {Problem::Kind::Spool,
             QObject::tr("%Ln request(s) of hooks wait in %1, since no host answered them.", nullptr, count)
                 .arg(spool.folder()),
             QObject::tr("The window or `memoryctl serve` takes them in. If neither starts, %1 may say why.")
                 .arg(home.logPath())});
    }
    if (const auto count = static_cast<int>(HookSpool::countIn(spool.setAsideFolder())); count > 0) {
        health.problems.push_back(
            {Problem::Kind::Spool, QObject::tr("%Ln spooled turn(s) could not be stored.", nullptr, count),
             QObject::tr("Import the agent's own history to get them, then delete %1.").arg(spool.setAsideFolder())});
    }
}

} // namespace

void registerCodingAgents()
{
    for (const CodingAgent &agent : CodingAgent::all()) {
        clientTitles().insert(agent.name, agent.title);
        registeredAgents().emplace_back(
            [&agent](const AgentContext &context) { return std::make_unique<CodingHost>(agent, context); });
    }
}

QString describe(const AgentSettings::FileChange &change)
{
    const auto textOf = [](const QByteArray &bytes) { return withLf(QString::fromUtf8(bytes)); };
    return maskSecrets(Patch::between(textOf(change.before), textOf(change.after.value_or(QByteArray()))).asDiff({}));
}

QHash<QString, AgentMethod> CodingHost::methods()
{
    const auto method = [this](bool connects) {
        return [this, connects](Params &params) -> Reply {
            const AgentHome home{params.has("agent_home") ? params.absolutePath("agent_home") : QString(),
                                 params.has("mcp_file") ? params.absolutePath("mcp_file") : QString()};
            const QString profile = params.identifier("profile");
            const bool dryRun = params.flag("dry_run");
            if (!params)
                return params.error();
            return planReply(m_agent, connects ? connect(home, profile, dryRun) : disconnect(home, dryRun));
        };
    };
    return {{name() + ".connect", method(true)}, {name() + ".disconnect", method(false)}};
}

std::vector<CodingHost::Connection> CodingHost::connections(Database &db) const
{
    return readAll(db.query("SELECT path, profile, created FROM agent_homes WHERE client = ? ORDER BY path != ?",
                            name(), m_agent.defaultHome()),
                   [](const Rows &row) {
                       return Connection{row.text(0), row.text(1),
                                         QJsonDocument::fromJson(row.bytes(2)).toVariant().toStringList()};
                   });
}

CodingHost::Connection CodingHost::connectionOrDefault(const QString &home) const
{
    for (const Connection &known : m_parts.store.read([this](Database &db) { return connections(db); }).valueOr({})) {
        if (home.isEmpty() || canonicalPath(home) == known.home)
            return known;
    }
    return {home.isEmpty() ? m_agent.defaultHome() : canonicalPath(home), defaultProfile, {}};
}

Result<CodingHost::Plan> CodingHost::connect(AgentHome home, const QString &profile, bool dryRun)
{
    const std::scoped_lock lock(m_editing);
    const Connection known = connectionOrDefault(home.folder);
    Plan plan{home.folder = known.home, profile.isEmpty() ? known.profile : profile};
    auto edit = AgentSettings(m_agent, home, m_parts.home).connecting(plan.profile, known.created);
    if (!edit)
        return edit.error();
    plan.edit = std::move(*edit);
    if (!QFileInfo::exists(plan.home))
        plan.edit.created << plan.home;
    plan.connected = !dryRun || plan.edit.files.empty();
    const auto history = Transcripts::at(plan.home, m_agent, plan.profile);
    plan.sessions = history ? history->sessionCount() : 0;
    if (dryRun)
        return plan;
    const auto done = m_parts.store.write(Priority::Hook, [&](Database &db) {
        const QJsonDocument created(QJsonArray::fromStringList(plan.edit.created));
        db.run("INSERT OR REPLACE INTO agent_homes VALUES (?, ?, ?, ?)", name(), plan.home, plan.profile,
               QString::fromUtf8(created.toJson(QJsonDocument::Compact)));
        const Result<> made = makeFolder(plan.home);
        return made ? AgentSettings::apply(plan.edit) : made;
    });
    emit m_parts.events.connectionsChanged();
    return done ? Result(plan) : done.error();
}

Result<CodingHost::Plan> CodingHost::disconnect(AgentHome home, bool dryRun)
{
    const std::scoped_lock lock(m_editing);
    const Connection known = connectionOrDefault(home.folder);
    home.folder = known.home;
    const auto edit = AgentSettings(m_agent, home, m_parts.home).disconnecting(known.created);
    if (!edit)
        return edit.error();
    const Plan plan{known.home, known.profile, *edit, dryRun && !edit->files.empty()};
    if (dryRun)
        return plan;
    const auto done = m_parts.store.write(Priority::Hook, [&](Database &db) {
        db.run("DELETE FROM agent_homes WHERE client = ? AND path = ?", name(), plan.home);
        return AgentSettings::apply(plan.edit);
    });
    if (done && known.created.contains(plan.home))
        QDir().rmdir(plan.home); // only if it is empty
    emit m_parts.events.connectionsChanged();
    return done ? Result(plan) : done.error();
}

std::vector<KnownHome> CodingHost::homes(Database &db) const
{
    std::vector<KnownHome> found;
    for (const Connection &known : connections(db))
        found.push_back({known.home, known.profile, true, name()});
    return found;
}

void CodingHost::checkHealth(Database &db, AgentHealth &health) const
{
    for (const KnownHome &home : homes(db)) {
        const QString obstacle = AgentSettings(m_agent, {home.path}, m_parts.home).obstacle();
        if (obstacle.isEmpty()) {
            health.active.push_back(home);
        } else if (QFileInfo::exists(home.path)) {
            health.problems.push_back({Problem::Kind::Connection,
                                       QObject::tr("%1 is not using this memory. %2").arg(m_agent.title, obstacle),
                                       obstacle == m_agent.nextStep()
                                           ? QString()
                                           : QObject::tr("Connect it again, or disconnect it if that was meant.")});
        }
    }
    if (&m_agent == &CodingAgent::all().front()) // they share one
        checkHookSpool(m_parts.home, health);
}

void CodingHost::eraseFromOwnFiles(const std::function<bool(const QString &)> &isIn)
{
    for (QDirIterator files(HookSession::folderIn(m_parts.home), {name() + "-*.json"}, QDir::Files); files.hasNext();) {
        HookSession session = HookSession::read(files.next());
        const QString prompt = session.waiting.value(u"user_message").toString();
        if (!isIn(prompt) && !isIn(session.question))
            continue;
        session.question = without(session.question, sentencesHolding(session.question, isIn));
        if (isIn(prompt))
            session.waiting["user_message"] = without(prompt, sentencesHolding(prompt, isIn));
        std::ignore = session.write(files.filePath()); // one that cannot be written is listed among the copies
    }
}

QStringList CodingHost::copies(Database &db, const std::function<bool(const QString &)> &holdsIt) const
{
    QStringList paths;
    for (const KnownHome &home : homes(db))
        paths << home.path;
    for (QDirIterator files(HookSession::folderIn(m_parts.home), {name() + "-*.json"}, QDir::Files); files.hasNext();) {
        if (const QString path = files.next(); holdsIt(path))
            paths << path;
    }
    if (const HookSpool spool(m_parts.home); !spool.isEmpty() || HookSpool::countIn(spool.setAsideFolder()) > 0)
        paths << spool.folder();
    return paths;
}

bool CodingHost::hasHistoryAt(const QString &path) const
{
    return Transcripts::at(path, m_agent, {}) != nullptr;
}

Result<StartedImport> CodingHost::startImport(const QString &path, const QString &profile)
{
    const auto known = m_parts.store.read([this](Database &db) { return connections(db); }).valueOr({});
    auto owner = std::ranges::find_if(
        known, [&](const Connection &each) { return (canonicalPath(path) + '/').startsWith(each.home + '/'); });
    owner = owner == known.end() && known.size() == 1 ? known.begin() : owner;
    return m_parts.queueImport(name(), path,
                               !profile.isEmpty()     ? profile
                               : owner == known.end() ? defaultProfile
                                                      : owner->profile);
}

Result<> CodingHost::runImport(RunningJob &job)
{
    const QString path = job.job().payload["path"].toString();
    const auto source = Transcripts::at(path, m_agent, job.job().payload["profile"].toString());
    if (!source)
        return notFound(QObject::tr("%1 has no transcripts of %2.").arg(path, m_agent.title));
    return ImportRun(m_parts.store, m_parts.index, job, m_parts.clock,
                     [this] { emit m_parts.events.sessionsChanged(); })
        .run(*source);
}

} // namespace mos
