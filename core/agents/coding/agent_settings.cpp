#include "agents/coding/agent_settings.h"

#include "agents/coding/json_settings.h"
#include "agents/coding/toml_settings.h"
#include "base/files.h"
#include "base/scope.h"
#include "base/shell.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

#include <map>

namespace mos {
namespace {

constexpr qint64 maxSettingsSize = 64 << 20;
const QString serverName = QStringLiteral("memory-os");
const QString hookedOption = QStringLiteral("--hooked");

Error settingsError(const QString &path, const Error &cause)
{
    return invalidInput(QObject::tr("Cannot change %1: %2. Nothing was changed.").arg(path, cause.message));
}

struct FoundHook
{
    JsonSettings::Path path;
    QJsonObject hook;
    bool isAlone = false; // in its group
};

// The last first, so that removing one does not move the others.
std::vector<FoundHook> hooksIn(const JsonSettings &settings, const QString &event)
{
    std::vector<FoundHook> found;
    const QJsonArray groups = settings.at({"hooks", event}).toArray();
    for (qsizetype group = groups.size(); group-- > 0;) {
        const QJsonArray hooks = groups[group][u"hooks"].toArray();
        for (qsizetype index = hooks.size(); index-- > 0;) {
            found.push_back({{"hooks", event, QString::number(group), "hooks", QString::number(index)},
                             hooks[index].toObject(),
                             hooks.size() == 1});
        }
    }
    return found;
}

} // namespace

// The files as the edit has left them so far.
class AgentSettings::Files
{
public:
    explicit Files(QStringList created) : m_created(std::move(created)) {}

    Result<QByteArray> read(const QString &path)
    {
        if (const auto known = m_files.find(path); known != m_files.end())
            return known->second.after.value_or(QByteArray());
        if (QFileInfo(path).size() > maxSettingsSize)
            return invalidInput(
                QObject::tr("%1 is too large: the limit is %2 MiB.").arg(path).arg(maxSettingsSize >> 20));
        auto bytes = QFileInfo::exists(path) ? readFile(path) : QByteArray();
        if (bytes)
            m_files.insert({path, {path, *bytes, *bytes}});
        return bytes;
    }

    void write(const QString &path, const QByteArray &bytes, bool isEmpty)
    {
        if (!QFileInfo::exists(path))
            m_created << path;
        const bool goes = isEmpty && m_created.contains(path);
        m_files.at(path).after = goes ? std::nullopt : std::optional(bytes);
    }

    Result<> editJson(const QString &path, const std::function<Result<>(JsonSettings &)> &edit)
    {
        const auto bytes = read(path);
        if (!bytes)
            return bytes.error();
        auto settings = JsonSettings::parse(*bytes);
        const QByteArray before = settings ? settings->text() : QByteArray();
        m_path = path;
        if (const Result<> done = settings ? edit(*settings) : settings.error(); !done)
            return settingsError(path, done.error());
        if (settings->text() != before)
            write(path, settings->text(), settings->text().trimmed() == "{}");
        return {};
    }

    // Into the object or list at `parent`, which is made if need be.
    Result<> add(JsonSettings &settings, JsonSettings::Path parent, QString key, QJsonValue value)
    {
        while (settings.at(parent).isUndefined()) {
            m_created << markOf(parent);
            value = key.isEmpty() ? QJsonValue(QJsonArray{value}) : QJsonValue(QJsonObject{{key, value}});
            key = parent.takeLast();
        }
        if (settings.at(parent).type() != (key.isEmpty() ? QJsonValue::Array : QJsonValue::Object))
            return invalidInput(QObject::tr("its %1 is not of the kind that it should be").arg(parent.join('.')));
        settings.add(parent, key, value);
        return {};
    }

    void removeIfOursAndEmpty(JsonSettings &settings, const JsonSettings::Path &path) const
    {
        const QJsonValue value = settings.at(path);
        if (m_created.contains(markOf(path)) && (value == QJsonArray() || value == QJsonObject()))
            settings.remove(path);
    }

    Edit finish()
    {
        m_created.removeDuplicates();
        Edit edit{{}, m_created, otherMemory};
        for (const auto &[path, change] : m_files) {
            if (change.after.value_or(QByteArray()) != change.before)
                edit.files.push_back(change);
        }
        return edit;
    }

    QString otherMemory;

private:
    [[nodiscard]] QString markOf(const JsonSettings::Path &path) const { return m_path + '#' + path.join('.'); }

    std::map<QString, FileChange> m_files;
    QStringList m_created;
    QString m_path; // that is being edited
};

QStringList AgentSettings::commandFor(const QStringList &words, const QString &profile) const
{
    // The home is named, since Codex gives an MCP server little of the environment.
    return QStringList{memoryctlPath(), "--home", m_ours.path()} + words +
           (profile == defaultProfile ? QStringList() : QStringList{"--profile", profile});
}

bool AgentSettings::isOurHook(const QString &command) const
{
    return command.contains(QRegularExpression(R"(\bmemoryctl\b.* hook )" + m_agent.name + "(?: |$)"));
}

bool AgentSettings::callsThisMemory(const QString &command) const
{
    return isOurHook(command) && command.contains(" --home " + shellWord(m_ours.path()) + ' ');
}

// One that the user set up by hand stays as it is, and so does another memory's when this one is disconnected.
bool AgentSettings::leavesServer(const QJsonValue &present, const QJsonObject &wanted) const
{
    const QJsonArray arguments = present["args"].toArray();
    if (present.isUndefined() || !arguments.contains(hookedOption))
        return !present.isUndefined() || wanted.isEmpty();
    return wanted.isEmpty() ? !arguments.contains(m_ours.path())
                            : present["command"] == wanted["command"] && arguments == wanted["args"].toArray();
}

Result<> AgentSettings::checkAgentReads(const JsonSettings &settings) const
{
    if (m_agent.takesComments || QJsonDocument::fromJson(settings.text()).isObject())
        return {};
    return invalidInput(QObject::tr("it has comments, so that %1 ignores all of it").arg(m_agent.title));
}

// With no command, ours are removed.
Result<> AgentSettings::setHooks(Files &files, const QString &command) const
{
    return files.editJson(m_hooksFile, [&](JsonSettings &settings) -> Result<> {
        if (auto readable = checkAgentReads(settings); !readable && !command.isEmpty())
            return readable;
        QStringList kept;
        for (const QString &event : settings.at({"hooks"}).toObject().keys()) {
            for (const FoundHook &found : hooksIn(settings, event)) {
                const QString present = found.hook["command"].toString();
                if (command.isEmpty() ? !callsThisMemory(present) : !isOurHook(present))
                    continue;
                if (!callsThisMemory(present))
                    files.otherMemory = present;
                // Codex trusts a hook by its place and text, so one that is right is not touched.
                if (present == command && !kept.contains(event))
                    kept << event;
                else
                    settings.remove(found.isAlone ? found.path.first(3) : found.path);
            }
            if (command.isEmpty())
                files.removeIfOursAndEmpty(settings, {"hooks", event});
        }
        if (command.isEmpty()) {
            files.removeIfOursAndEmpty(settings, {"hooks"});
            return {};
        }
        for (const CodingAgent::Hook &hook : m_agent.hooks) {
            QJsonObject group{{"hooks", QJsonArray{QJsonObject{
                                            {"type", "command"}, {"command", command}, {"timeout", hook.timeout}}}}};
            if (!hook.matcher.isEmpty())
                group["matcher"] = hook.matcher;
            if (auto added =
                    kept.contains(hook.event) ? Result<>() : files.add(settings, {"hooks", hook.event}, {}, group);
                !added)
                return added;
        }
        return {};
    });
}

Result<> AgentSettings::setServer(Files &files, const QStringList &command) const
{
    const QString &path = m_mcpFile;
    const QJsonObject server = command.isEmpty() ? QJsonObject()
                                                 : QJsonObject{{"command", command.front()},
                                                               {"args", QJsonArray::fromStringList(command.mid(1))}};
    if (path.endsWith(u".toml"))
        return setTomlServer(files, server);
    return files.editJson(path, [&](JsonSettings &settings) -> Result<> {
        const QJsonValue present = settings.at({"mcpServers", serverName});
        if (leavesServer(present, server))
            return {};
        if (present.isUndefined())
            return files.add(settings, {"mcpServers"}, serverName, server);
        for (const QString &key : server.keys()) { // what the user has added to the entry stays
            settings.remove({"mcpServers", serverName, key});
            settings.add({"mcpServers", serverName}, key, server[key]);
        }
        if (server.isEmpty())
            settings.remove({"mcpServers", serverName});
        files.removeIfOursAndEmpty(settings, {"mcpServers"});
        return {};
    });
}

Result<> AgentSettings::setTomlServer(Files &files, const QJsonObject &server) const
{
    const QString &path = m_mcpFile;
    const QString parent = "mcp_servers";
    auto text = files.read(path);
    if (!text)
        return text.error();
    const auto config = toml_settings::parse(*text);
    if (!config)
        return settingsError(path, config.error());
    const QJsonValue present = config->value(parent)[serverName];
    if (leavesServer(present, server))
        return {};
    text = present.isUndefined() ? toml_settings::withTable(*text, parent, serverName, server)
           : server.isEmpty()    ? toml_settings::withoutTable(*text, parent, serverName)
                                 : toml_settings::withValues(*text, parent, serverName, server);
    if (!text)
        return settingsError(path, text.error());
    files.write(path, *text, text->isEmpty());
    return {};
}

Result<AgentSettings::Edit> AgentSettings::connecting(const QString &profile, const QStringList &created) const
{
    QStringList hook = commandFor({"hook", m_agent.name}, profile);
    std::ranges::transform(hook, hook.begin(), shellWord);
    Files files(created);
    Result<> done = setHooks(files, hook.join(' '));
    if (done)
        done = setServer(files, commandFor({"mcp", "--agent", m_agent.name, hookedOption}, profile));
    return done ? Result(files.finish()) : done.error();
}

Result<AgentSettings::Edit> AgentSettings::disconnecting(const QStringList &created) const
{
    Files files(created);
    Result<> done = setServer(files, {});
    if (done)
        done = setHooks(files, {});
    return done ? Result(files.finish()) : done.error();
}

Result<> AgentSettings::apply(const Edit &edit)
{
    const auto put = [](const QString &path, const std::optional<QByteArray> &bytes) -> Result<> {
        if (bytes)
            return writeFileAtomically(path, *bytes, QFileInfo::exists(path) ? Access::AsItWas : Access::OwnerOnly);
        return QFile::remove(path) ? Result<>() : Error{ErrorCode::Storage, QObject::tr("Cannot remove %1.").arg(path)};
    };
    std::vector<std::pair<QString, std::optional<QByteArray>>> undo;
    for (const FileChange &change : edit.files) {
        const bool existed = QFileInfo::exists(change.path);
        if (auto written = put(change.path, change.after); !written) {
            for (const auto &[path, bytes] : undo)
                std::ignore = put(path, bytes);
            return written;
        }
        undo.emplace_back(change.path, existed ? std::optional(change.before) : std::nullopt);
    }
    return {};
}

bool AgentSettings::isTrusted(int group, int index) const
{
    const QJsonObject config = toml_settings::parse(readFile(m_mcpFile).valueOr({})).valueOr({});
    const QStringList trusted = config["hooks"]["state"].toObject().keys();
    const QString place = QString("/hooks.json:user_prompt_submit:%1:%2").arg(group).arg(index);
    return std::ranges::any_of(trusted, [&](const QString &key) { return key.endsWith(place); });
}

QString AgentSettings::obstacle() const
{
    const QString &path = m_hooksFile;
    const auto settings = JsonSettings::parse(readFile(path).valueOr({}));
    if (const Result<> readable = settings ? checkAgentReads(*settings) : settings.error(); !readable)
        return QObject::tr("%1 cannot be read: %2.").arg(path, readable.error().message);
    const std::vector<FoundHook> hooks = hooksIn(*settings, m_agent.hooks[1].event);
    const auto ours = std::ranges::find_if(
        hooks, [this](const FoundHook &found) { return callsThisMemory(found.hook["command"].toString()); });
    if (ours == hooks.end())
        return QObject::tr("Our hooks are no longer in %1.").arg(path);
    const QString command = ours->hook["command"].toString();
    if (const QString program = command.section(" --home ", 0, 0).remove('\'');
        !command.startsWith(shellWord(memoryctlPath())) && program.startsWith('/') && !QFileInfo::exists(program))
        return QObject::tr("Its hooks run %1, which is no longer there.").arg(program);
    if (settings->at({"disableAllHooks"}).toBool() || !settings->at({"hooksConfig", "enabled"}).toBool(true))
        return QObject::tr("Hooks are turned off in %1.").arg(path);
    if (m_agent.program == u"codex" && !isTrusted(ours->path[2].toInt(), ours->path[4].toInt()))
        return m_agent.nextStep();
    return {};
}

} // namespace mos
