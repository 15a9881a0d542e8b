#pragma once

#include "base/scope.h"
#include "recall/system_prompt.h"
#include "runtime/background_task.h"
#include "search/passage.h"
#include "store/store.h"

#include <QHash>
#include <QSet>

namespace mos {

// What is in front of the model in one of the agent's sessions. Hermes sends injected text again on every turn, so
// nothing here is worth injecting until the session is compacted.
struct SessionContext
{
    struct Injection
    {
        qint64 afterMessageId = 0; // the session's last stored message at the time
        int characters = 0;
        std::vector<qint64> hashes;
        std::vector<qint64> factIds{};
    };

    std::vector<Injection> injections;
    qint64 compactedThrough = 0;             // the session's own passages up to this id have left the context
    std::vector<ConversationSpan> inherited; // a branch starts with its parent's turns

    SystemPrompt systemPrompt{};

    [[nodiscard]] int characters() const;
    [[nodiscard]] QSet<qint64> hashes() const;
    // The latest `limit`.
    [[nodiscard]] std::vector<qint64> factIds(size_t limit) const;
};

// Every session's context, by scope and name. Changes are written behind and can be read at once. Thread-safe.
class SessionContexts
{
public:
    explicit SessionContexts(Store &store) : m_store(store) {}

    SessionContext get(Database &db, const Scope &scope, const QString &session);
    void change(Database &db, const Scope &scope, const QString &session,
                const std::function<void(SessionContext &)> &edit);
    Result<> flush();

private:
    struct Unwritten
    {
        SessionContext context;
        quint64 revision = 0;
    };

    SessionContext current(Database &db, const QStringList &key) const;

    Store &m_store;
    std::mutex m_flushing;
    std::mutex m_mutex;
    QHash<QStringList, Unwritten> m_unwritten;
    QHash<QStringList, Unwritten> m_justWritten; // a reader's snapshot may be from before the last flush
    quint64 m_revision = 0;
    BackgroundTask m_writer{BackgroundTask::writeBehind, [this] { return flush(); }};
};

} // namespace mos
