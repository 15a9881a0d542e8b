#pragma once

#include "base/result.h"

namespace mos {

// The folder that holds one memory, and where everything in it is.
class Home
{
public:
    // `chosen`, else MEMORY_OS_HOME, else the user's data folder.
    explicit Home(const QString &chosen = {});

    // Makes the folder, and the socket's if that is elsewhere, for the owner alone.
    Result<> create() const;

    [[nodiscard]] const QString &path() const { return m_path; }
    [[nodiscard]] QString databasePath() const { return m_path + "/memory.db"; }
    [[nodiscard]] QString ledgerPath() const { return m_path + "/ledger.jsonl"; }
    [[nodiscard]] QString hiddenPath() const { return m_path + "/hidden"; }
    [[nodiscard]] QString settingsPath() const { return m_path + "/settings.json"; }
    [[nodiscard]] QString keysPath() const { return m_path + "/keys.json"; }
    [[nodiscard]] QString logPath() const { return m_path + "/memory-os.log"; }
    [[nodiscard]] QString trainingPath() const { return m_path + "/training"; }
    [[nodiscard]] QString wikiPath() const { return m_path + "/wiki"; }
    [[nodiscard]] QString draftsPath() const { return m_path + "/wiki-drafts"; }
    [[nodiscard]] QString backupsPath() const { return m_path + "/backups"; }
    [[nodiscard]] QString hooksPath() const { return m_path + "/hooks"; }
    [[nodiscard]] QString lockPath(const QString &name) const { return m_path + '/' + name + ".lock"; }
    [[nodiscard]] QString socketPath() const;

private:
    QString m_path;
};

} // namespace mos
