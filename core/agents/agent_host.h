#pragma once

#include "agents/problem.h"
#include "layers/workspace/records/workspace.h"
#include "memory/forward.h"
#include "memory/import_progress.h"
#include "memory/params.h"
#include "providers/chat_choice.h"

namespace mos {

// One install of an agent, and the profile of ours that it has.
struct KnownHome
{
    QString path;
    QString profile;
    bool connected = false;
    QString client{};
};

// A socket for an agent that cannot reach ours, as in a container. It serves that profile's hooks and tools alone.
struct GuestSocket
{
    QString path;
    QString profile;
    bool isAskedFor = true; // an agent asks by making its folder

    bool operator==(const GuestSocket &) const = default;
};

struct AgentHealth
{
    std::vector<KnownHome> active;
    qint64 spooledTurns = 0;
    std::vector<Problem> problems;
};

// The model that one install of an agent talks to.
class AgentModel
{
public:
    AgentModel() = default;
    virtual ~AgentModel() = default;
    Q_DISABLE_COPY_MOVE(AgentModel)

    // To a model behind OpenAI's chat API.
    virtual Result<> switchTo(const QString &model, const QString &url, const QString &key) const = 0;
    // Undoes the latest switch that has not been undone.
    virtual Result<> rollBack() const = 0;
    // The model of that switch, if the agent still uses it.
    [[nodiscard]] virtual QString activeModel() const = 0;
    [[nodiscard]] virtual QString configPath() const = 0;
    // Of the environment that the agent gives its model.
    [[nodiscard]] virtual QString variable(const QString &name) const = 0;
};

// One of the socket's, which only the owner may call.
using AgentMethod = std::function<Reply(Params &)>;

// All that the core knows of one kind of agent. Thread-safe.
class AgentHost
{
public:
    AgentHost() = default;
    virtual ~AgentHost() = default;
    Q_DISABLE_COPY_MOVE(AgentHost)

    // As its hooks give it for `client`.
    [[nodiscard]] virtual QString name() const = 0;

    // For connecting and disconnecting.
    virtual QHash<QString, AgentMethod> methods() { return {}; }
    virtual std::vector<KnownHome> homes(Database & /*db*/) const { return {}; }
    // Brings what we have installed there up to this version and these settings.
    virtual void refresh() {}
    // In a host that is going to stay.
    virtual void start() {}
    virtual void stop() {}
    virtual std::vector<GuestSocket> guestSockets(Database & /*db*/) const { return {}; }
    virtual void checkHealth(Database & /*db*/, AgentHealth & /*health*/) const {}
    // Takes what has been forgotten out of the files that its hooks keep in our home.
    virtual void eraseFromOwnFiles(const std::function<bool(const QString &)> & /*isIn*/) {}
    // Its files that may hold something that is being forgotten. `holdsIt` is asked about a text file's path.
    virtual QStringList copies(Database & /*db*/, const std::function<bool(const QString &)> & /*holdsIt*/) const
    {
        return {};
    }

    [[nodiscard]] virtual bool hasHistoryAt(const QString &path) const = 0;
    // Queues an importJob with its name as `agent`, or says what the file lacks. `profile` may be empty.
    virtual Result<StartedImport> startImport(const QString &path, const QString &profile) = 0;
    virtual Result<> runImport(RunningJob &job) = 0;

    // It then puts MEMORY.md and USER.md into its system prompt itself.
    [[nodiscard]] virtual bool keepsWorkspaceFiles() const { return false; }
    virtual std::optional<WorkspacePlace> workspaceOf(Database & /*db*/, const QString & /*profile*/) const
    {
        return {};
    }
    // Whether the next two can give anything.
    [[nodiscard]] virtual bool sharesModel() const { return false; }
    // The chat model that it uses, with its key, for us to learn with. With no `home`, that of one that is connected.
    virtual std::optional<ChatChoice> chatModel(const QString & /*home*/) { return {}; }
    virtual std::unique_ptr<AgentModel> modelOf(Database & /*db*/, const QString & /*profile*/) const { return {}; }
};

} // namespace mos
