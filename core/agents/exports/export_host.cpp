#include "agents/agent_registry.h"
#include "agents/exports/chat_export.h"
#include "layers/sessions/import_run.h"
#include "memory/core_events.h"

namespace mos {
namespace {

// The chat services call no hooks, so all that there is of them is their history.
class ChatExportHost : public AgentHost
{
public:
    explicit ChatExportHost(AgentContext context) : m_parts(std::move(context)) {}

    [[nodiscard]] QString name() const override { return "chat-export"; }
    [[nodiscard]] bool hasHistoryAt(const QString &path) const override { return ChatExport::isAt(path); }

    Result<StartedImport> startImport(const QString &path, const QString &profile) override
    {
        const auto source = ChatExport::open(path, profile);
        return source ? m_parts.queueImport(name(), path, profile.isEmpty() ? defaultProfile : profile)
                      : source.error();
    }

    Result<> runImport(RunningJob &job) override
    {
        const QJsonObject &payload = job.job().payload;
        const auto source = ChatExport::open(payload["path"].toString(), payload["profile"].toString());
        const auto stored = [this] { emit m_parts.events.sessionsChanged(); };
        return source ? ImportRun(m_parts.store, m_parts.index, job, m_parts.clock, stored).run(**source)
                      : source.error();
    }

private:
    AgentContext m_parts;
};

} // namespace

void registerChatExports()
{
    clientTitles().insert({{"chatgpt", "ChatGPT"}, {"claude", "Claude"}});
    registeredAgents().emplace_back(
        [](const AgentContext &context) { return std::make_unique<ChatExportHost>(context); });
}

} // namespace mos
