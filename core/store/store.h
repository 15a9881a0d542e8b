#pragma once

#include "store/database.h"

#include <QScopeGuard>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace mos {

enum class Priority { Hook, Bulk };

// memory.db: one writer at a time, and any number of readers that never wait for it. Work runs on the caller's thread.
class Store
{
public:
    using BeforeMigration = std::function<Result<>(Database &)>;

    // Creates or migrates the file. One that is damaged or from a newer version is refused untouched.
    static Result<std::unique_ptr<Store>> open(const QString &path, const BeforeMigration &beforeMigration = {});

    ~Store() { m_writer->keepLogOnClose(m_damage.has_value()); }
    Q_DISABLE_COPY_MOVE(Store)

    // `work` sees one snapshot.
    template <typename Work>
    CallResult<Work, Database &> read(Work &&work)
    {
        return noted(guardSql([&] {
            std::unique_ptr<Database> reader = takeReader();
            const auto giveBack = qScopeGuard([&] { returnReader(std::move(reader)); });
            reader->run("BEGIN");
            return work(*reader);
        }));
    }

    // All of `work` is on disk when this succeeds, and none of it when `work` fails or returns an error.
    // `committed` runs before the next writer starts, so that what mirrors the database changes in the same order.
    template <typename Work>
    CallResult<Work, Database &> write(Priority priority, Work &&work, const std::function<void()> &committed = {})
    {
        acquireWriter(priority);
        const auto release = qScopeGuard([this] { releaseWriter(); });
        if (const auto found = damage())
            return *found;
        return noted(guardSql([&] {
            checkFile();
            m_writer->run("BEGIN IMMEDIATE");
            auto result = guardSql([&] { return work(*m_writer); });
            if (result) {
                m_writer->run("COMMIT");
                if (committed)
                    committed();
                if (m_listener)
                    m_listener();
                m_stamp = stamp(); // a commit may have moved the log into the file
                checkFile();
            }
            return result;
        }));
    }

    // Called after each commit, while no other can begin. It must be quick.
    void setListener(std::function<void()> listener);

    // Reads the whole file.
    Result<> verify();
    // Once any has been met, nothing more is written: a write could spread it.
    [[nodiscard]] std::optional<Error> damage();

    // Moves the write-ahead log into the file and empties it, since it still holds pages as they once were.
    Result<> truncateLog();

private:
    Store(QString path, std::unique_ptr<Database> writer);

    [[nodiscard]] qint64 stamp() const;
    // Throws unless the path still leads to the file that is open, as we left it.
    void checkFile();

    template <typename Outcome>
    Outcome noted(Outcome outcome)
    {
        if (!outcome && outcome.error().code == ErrorCode::Damaged)
            noteDamage(outcome.error());
        return outcome;
    }
    void noteDamage(const Error &error);
    std::unique_ptr<Database> takeReader();
    void returnReader(std::unique_ptr<Database> reader);
    void acquireWriter(Priority priority);
    void releaseWriter();

    QString m_path;
    std::unique_ptr<Database> m_writer; // closed last, so that it folds the log into the file
    QString m_file;                     // that the path led to
    QString m_identity;
    // Guarded by the writer.
    qint64 m_stamp;
    std::function<void()> m_listener;

    std::mutex m_mutex;
    std::vector<std::unique_ptr<Database>> m_idleReaders;
    std::condition_variable m_writerFreed;
    std::deque<quint64> m_waitingHooks;
    std::deque<quint64> m_waitingBulk;
    quint64 m_lastTicket = 0;
    bool m_writing = false;
    std::optional<Error> m_damage;
};

// Small named values that belong to no table.
std::optional<qint64> metaValue(Database &db, const char *name);
void setMetaValue(Database &db, const char *name, qint64 value);

QString metaText(Database &db, const char *name);
void setMetaText(Database &db, const char *name, const QString &text);

} // namespace mos
