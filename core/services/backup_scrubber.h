#pragma once

#include "backup/backup.h"

#include <QJsonObject>

namespace mos {

struct Core;

// Takes out of the home's own backups what has been forgotten or masked since. The work is done on a copy, which takes
// the backup's place once it is whole and verified.
class BackupScrubber
{
public:
    // Of what an agent has hidden, nothing is taken yet.
    static Result<BackupScrubber> of(Core &core);

    [[nodiscard]] bool isClean(const Backup &backup) const { return backup.scrubbed == m_fingerprint; }
    Result<> scrub(const Backup &backup, const CancellationToken &cancellation) const;

private:
    struct LateSecret
    {
        QString session;
        qint64 length;
        qint64 digest;
    };

    explicit BackupScrubber(Core &core) : m_core(&core) {}

    // Returns whether it had anything.
    Result<bool> clean(const Home &copy, const CancellationToken &cancellation) const;

    Core *m_core;
    QJsonObject m_keys;
    std::vector<QJsonObject> m_tombstones;
    std::vector<LateSecret> m_lateSecrets;
    QString m_fingerprint;
};

} // namespace mos
