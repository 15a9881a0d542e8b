#include "store/store.h"

#include "base/file_status.h"
#include "base/files.h"
#include "store/migrations.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QThread>

namespace mos {

Result<std::unique_ptr<Store>> Store::open(const QString &path, const BeforeMigration &beforeMigration)
{
    // Damage in a larger file is found when it is read, by the next backup or by `doctor`.
    constexpr qint64 maxCheckedAtStartSize = 32 << 20;
    return guardSql([&]() -> Result<std::unique_ptr<Store>> {
        const bool hasLog = QFileInfo(path + "-wal").size() > 0;
        auto writer = std::make_unique<Database>(path, Database::Access::ReadWrite);
        writer->keepLogOnClose(hasLog);
        const std::vector<QByteArray> scripts = builtInMigrations();
        if (const auto usable = checkFormat(*writer, path, scripts); !usable)
            return usable.error();
        if (const QString finding =
                QFileInfo(path).size() <= maxCheckedAtStartSize ? writer->findDamage(false) : QString();
            !finding.isEmpty())
            return damageIn(path, finding);
        if (const size_t format = formatVersion(*writer); beforeMigration && format > 0 && format < scripts.size()) {
            if (const auto prepared = beforeMigration(*writer); !prepared)
                return prepared.error();
        }
        writer->keepLogOnClose(false);
        writer->runScript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
                          "PRAGMA temp_store = MEMORY; PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 4000;"
                          "PRAGMA journal_size_limit = 33554432");
        if (const auto migrated = migrate(*writer, scripts); !migrated)
            return migrated.error();
        return std::unique_ptr<Store>(new Store(path, std::move(writer)));
    });
}

Store::Store(QString path, std::unique_ptr<Database> writer)
    : m_path(std::move(path)), m_writer(std::move(writer)), m_file(canonicalPath(m_path)),
      m_identity(pathIdentity(m_path)), m_stamp(stamp())
{}

qint64 Store::stamp() const
{
    return FileStatus::of(m_file).value_or(FileStatus()).stamp;
}

void Store::checkFile()
{
    if (pathIdentity(m_path) != m_identity || !QFileInfo::exists(m_file + "-wal")) {
        // Into the file that it belongs to, wherever that is now. Left here, it would be applied to the new one.
        m_writer->run("PRAGMA wal_checkpoint(TRUNCATE)");
        throw SqlFailure({ErrorCode::Unavailable,
                          QObject::tr("%1 was moved, replaced or deleted while it was open, so nothing more is stored. "
                                      "Restart Memory OS.")
                              .arg(m_path)});
    }
    if (const qint64 now = stamp(); std::exchange(m_stamp, now) != now) {
        m_writer->run("PRAGMA shrink_memory"); // the cache is of the file as it was
        if (const QString finding = m_writer->findDamage(false); !finding.isEmpty())
            throw SqlFailure(damageIn(m_path, QObject::tr("another program has written over it (%1)").arg(finding)));
    }
}

void Store::setListener(std::function<void()> listener)
{
    acquireWriter(Priority::Hook);
    m_listener = std::move(listener);
    releaseWriter();
}

Result<> Store::verify()
{
    return read([&](Database &db) {
        const QString finding = db.findDamage(true);
        return finding.isEmpty() ? Result<>() : damageIn(m_path, finding);
    });
}

std::optional<Error> Store::damage()
{
    const std::scoped_lock lock(m_mutex);
    return m_damage;
}

void Store::noteDamage(const Error &error)
{
    const std::scoped_lock lock(m_mutex);
    if (!m_damage && error.message.contains(m_path)) // and not in a file that is being imported
        m_damage = error;
}

Result<> Store::truncateLog()
{
    // Polls in short tries: hooks cannot write during one, and a reader in another process gives no notice.
    for (const QDeadlineTimer deadline(10'000); !deadline.hasExpired(); QThread::msleep(20)) {
        acquireWriter(Priority::Bulk);
        const auto release = qScopeGuard([this] { releaseWriter(); });
        const auto blocked = guardSql([&] {
            checkFile();
            m_writer->runScript("PRAGMA busy_timeout = 50");
            const bool busy = m_writer->integer("PRAGMA wal_checkpoint(TRUNCATE)") != 0;
            m_writer->runScript("PRAGMA busy_timeout = 5000");
            m_stamp = stamp();
            return busy;
        });
        if (!blocked)
            return blocked.error();
        if (!*blocked)
            return {};
    }
    return Error{ErrorCode::Unavailable, QObject::tr("Another program is reading %1.").arg(m_path)};
}

std::unique_ptr<Database> Store::takeReader()
{
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_idleReaders.empty()) {
            auto reader = std::move(m_idleReaders.back());
            m_idleReaders.pop_back();
            return reader;
        }
    }
    auto reader = std::make_unique<Database>(m_path, Database::Access::ReadOnly);
    reader->runScript("PRAGMA temp_store = MEMORY");
    return reader;
}

void Store::returnReader(std::unique_ptr<Database> reader)
{
    constexpr size_t maxIdleReaders = 6; // each holds a few megabytes of pages and statements
    reader->rollBack();
    const std::scoped_lock lock(m_mutex);
    if (m_idleReaders.size() < maxIdleReaders) // else it is closed, once the lock is free
        m_idleReaders.push_back(std::move(reader));
}

void Store::acquireWriter(Priority priority)
{
    std::unique_lock lock(m_mutex);
    const quint64 ticket = ++m_lastTicket;
    auto &queue = priority == Priority::Hook ? m_waitingHooks : m_waitingBulk;
    queue.push_back(ticket);
    // Hooks go first, but a steady stream of them must not keep all other work waiting for ever.
    constexpr quint64 maxOvertaking = 64;
    m_writerFreed.wait(lock, [&] {
        const bool isBulksTurn =
            m_waitingHooks.empty() ||
            (!m_waitingBulk.empty() && m_waitingHooks.front() > m_waitingBulk.front() + maxOvertaking);
        return !m_writing && (isBulksTurn ? m_waitingBulk : m_waitingHooks).front() == ticket;
    });
    queue.pop_front();
    m_writing = true;
}

void Store::releaseWriter()
{
    m_writer->rollBack();
    const std::scoped_lock lock(m_mutex);
    m_writing = false;
    m_writerFreed.notify_all();
}

std::optional<qint64> metaValue(Database &db, const char *name)
{
    return db.integer("SELECT value FROM meta WHERE name = ?", std::string_view(name));
}

void setMetaValue(Database &db, const char *name, qint64 value)
{
    db.run("INSERT OR REPLACE INTO meta (name, value) VALUES (?, ?)", std::string_view(name), value);
}

QString metaText(Database &db, const char *name)
{
    return db.texts("SELECT value FROM meta WHERE name = ?", std::string_view(name)).value(0);
}

void setMetaText(Database &db, const char *name, const QString &text)
{
    db.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", std::string_view(name), text);
}

} // namespace mos
