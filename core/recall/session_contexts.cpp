#include "recall/session_contexts.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace mos {
namespace {

std::string encode(const SessionContext &context)
{
    QJsonArray injections;
    for (const SessionContext::Injection &injection : context.injections) {
        QJsonArray hashes;
        for (const qint64 hash : injection.hashes)
            hashes.append(QString::number(hash)); // as text: JSON numbers do not hold 64 bits
        QJsonArray facts;
        for (const qint64 id : injection.factIds)
            facts.append(id);
        injections.append(QJsonObject{{"after", injection.afterMessageId},
                                      {"characters", injection.characters},
                                      {"hashes", hashes},
                                      {"facts", facts}});
    }
    QJsonArray inherited;
    for (const ConversationSpan &span : context.inherited)
        inherited.append(QJsonArray{span.conversation, span.after, span.through});
    const QJsonObject object{{"injections", injections},
                             {"compacted_through", context.compactedThrough},
                             {"inherited", inherited},
                             {"system_prompt", context.systemPrompt.encode()}};
    return jsonText(object);
}

SessionContext decode(const QByteArray &json)
{
    const QJsonObject object = QJsonDocument::fromJson(json).object();
    SessionContext context;
    for (const auto &entry : object["injections"].toArray()) {
        const QJsonObject stored = entry.toObject();
        SessionContext::Injection injection{stored["after"].toInteger(), stored["characters"].toInt(), {}};
        for (const auto &hash : stored["hashes"].toArray())
            injection.hashes.push_back(hash.toString().toLongLong());
        for (const auto &id : stored["facts"].toArray())
            injection.factIds.push_back(id.toInteger());
        context.injections.push_back(std::move(injection));
    }
    context.systemPrompt = SystemPrompt::decode(object["system_prompt"].toString());
    context.compactedThrough = object["compacted_through"].toInteger();
    for (const auto &entry : object["inherited"].toArray()) {
        const QJsonArray span = entry.toArray();
        context.inherited.push_back({span[0].toInteger(), span[1].toInteger(), span[2].toInteger()});
    }
    return context;
}

} // namespace

int SessionContext::characters() const
{
    int sum = 0;
    for (const Injection &injection : injections)
        sum += injection.characters;
    return sum;
}

QSet<qint64> SessionContext::hashes() const
{
    QSet<qint64> all;
    for (const Injection &injection : injections) {
        for (const qint64 hash : injection.hashes)
            all.insert(hash);
    }
    return all;
}

std::vector<qint64> SessionContext::factIds(size_t limit) const
{
    std::vector<qint64> ids;
    for (size_t next = injections.size(); next-- > 0;) {
        for (const qint64 id : injections[next].factIds) {
            if (ids.size() < limit && std::ranges::count(ids, id) == 0)
                ids.push_back(id);
        }
    }
    return ids;
}

SessionContext SessionContexts::get(Database &db, const Scope &scope, const QString &session)
{
    const std::scoped_lock lock(m_mutex);
    return current(db, {scope.profile, scope.user, session});
}

void SessionContexts::change(Database &db, const Scope &scope, const QString &session,
                             const std::function<void(SessionContext &)> &edit)
{
    const QStringList key = {scope.profile, scope.user, session};
    {
        const std::scoped_lock lock(m_mutex);
        SessionContext context = current(db, key);
        edit(context);
        m_unwritten.insert(key, {std::move(context), ++m_revision});
    }
    m_writer.wake();
}

SessionContext SessionContexts::current(Database &db, const QStringList &key) const
{
    for (const auto *held : {&m_unwritten, &m_justWritten}) {
        if (const auto found = held->constFind(key); found != held->constEnd())
            return found->context;
    }
    Rows rows = db.query("SELECT state FROM session_contexts WHERE profile = ? AND user = ? AND session = ?", key[0],
                         key[1], key[2]);
    return rows.next() ? decode(rows.bytes(0)) : SessionContext();
}

Result<> SessionContexts::flush()
{
    const std::scoped_lock oneAtATime(m_flushing);
    std::unique_lock lock(m_mutex);
    if (m_unwritten.isEmpty())
        return {};
    const QHash<QStringList, Unwritten> batch = m_unwritten;
    lock.unlock();

    auto written = m_store.write(Priority::Hook, [&](Database &db) {
        for (auto entry = batch.begin(); entry != batch.end(); ++entry) {
            db.run("INSERT OR REPLACE INTO session_contexts VALUES (?, ?, ?, ?)", entry.key()[0], entry.key()[1],
                   entry.key()[2], encode(entry->context));
        }
    });
    if (written) {
        lock.lock();
        m_justWritten = batch;
        m_unwritten.removeIf([&](const auto &entry) { return batch.value(entry.key()).revision == entry->revision; });
    }
    return written;
}

} // namespace mos
