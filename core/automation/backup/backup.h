#pragma once

#include "base/home.h"
#include "base/names.h"
#include "runtime/cancellation_token.h"
#include "store/database.h"

#include <QJsonObject>

namespace mos {

// A folder with a copy of the database and of the memory's files in the home, and a manifest.
struct Backup
{
    // Replaced: what a restore set aside, as it was. Such a one is neither verified nor rotated.
    enum class Reason { Manual, Scheduled, Upgrade, Replaced };

    static inline const QString job = QStringLiteral("backup");
    static inline const QString scrubJob = QStringLiteral("scrub_backups");
    static inline const QString unfinishedSuffix = QStringLiteral(".partial");
    static inline const QString manifestFile = QStringLiteral("backup.json");
    static inline const QString databaseFile = QStringLiteral("memory.db");
    // What the home has beside the database. API keys are left out.
    static inline const QStringList homeFiles = {
        "settings.json", "ground-truth.md", "workspace", "fabric", "fabric-private", "wiki", "wiki-drafts"};

    static Result<Backup> read(const QString &path);
    // A folder's name that sorts by time.
    static QString nameFor(Reason reason, double time);

    [[nodiscard]] QString name() const { return path.section('/', -1); }
    [[nodiscard]] QJsonObject toJson() const;
    [[nodiscard]] Result<> writeManifest() const;
    // Takes the digests of the files that it has now, writes the manifest and flushes all to the disk.
    Result<> seal();
    // That each file still is what was written.
    [[nodiscard]] Result<> verifyFiles() const;

    QString path{};
    Reason reason = Reason::Manual;
    double time = 0;
    qint64 bytes = 0;
    QJsonObject digests{}; // SHA-256, by file
    QString scrubbed{};    // stands for all that had been forgotten when it was last found clean
};

inline const Names<Backup::Reason> backupReasonNames = {"manual", "scheduled", "upgrade", "replaced"};

// Of what `db`'s transaction sees, into a new folder in `folder`. It has its name only once it is whole and verified.
Result<Backup> makeBackup(const Home &home, Database &db, const QString &folder, Backup::Reason reason, double now,
                          const CancellationToken &cancellation);
// Newest first.
std::vector<Backup> listBackups(const Home &home);
std::optional<Backup> lastGoodBackup(const Home &home);
// By its name in the home, or its path.
Result<Backup> findBackup(const Home &home, const QString &nameOrPath);
// Removes the oldest of those that were made for the same reason.
void rotateBackups(const Home &home, const Backup &newest, int kept);

} // namespace mos
