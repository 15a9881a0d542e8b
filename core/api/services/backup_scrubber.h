#pragma once

#include "automation/backup/backup.h"
#include "base/home.h"
#include "memory/forward.h"

#include <QJsonObject>

namespace mos {

// Takes out of the home's own backups what has been forgotten or masked since. The work is done on a copy, which takes
// the backup's place once it is whole and verified.
class BackupScrubber
{
public:
    // Of what an agent has hidden, nothing is taken yet.
    static Result<BackupScrubber> of(Store &store, const Home &home, const Clock &clock);

    [[nodiscard]] bool isClean(const Backup &backup) const { return backup.scrubbed == m_fingerprint; }
    Result<> scrub(const Backup &backup, const CancellationToken &cancellation) const;

private:
    struct LateSecret
    {
        QString session;
        qint64 length;
        qint64 digest;
    };

    BackupScrubber(Home home, Clock clock) : m_home(std::move(home)), m_clock(std::move(clock)) {}

    // Returns whether it had anything.
    Result<bool> clean(const Home &copy, const CancellationToken &cancellation) const;

    Home m_home;
    Clock m_clock;
    QJsonObject m_keys;
    std::vector<QJsonObject> m_tombstones;
    std::vector<LateSecret> m_lateSecrets;
    QString m_fingerprint;
};

} // namespace mos
