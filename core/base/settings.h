#pragma once

#include "base/home.h"
#include "base/setting_table.h"

#include <QHash>
#include <QJsonObject>

#include <array>
#include <functional>
#include <mutex>

namespace mos {

// The home's settings. API keys have a file of their own, for the owner alone, so that the other can be shown and
// copied. Every read notices a change by another process. Thread-safe.
class Settings
{
public:
    explicit Settings(Home home) : m_home(std::move(home)), m_plain{m_home.settingsPath()}, m_keys{m_home.keysPath()} {}

    // `key` must be in the table. A bad value in the file reads as the default, and shows in problem(). So does an API
    // key that was stored for another server than the one that is chosen now.
    QVariant value(const QString &key) const;
    int integer(const QString &key) const { return value(key).toInt(); }
    bool flag(const QString &key) const { return value(key).toBool(); }
    QString text(const QString &key) const { return value(key).toString(); }

    // As value(), but without a key from the environment.
    QVariant stored(const SettingSpec &spec) const;

    // As value(), but of an API key only whether there is one.
    QVariant shown(const QString &key) const;

    Result<> set(const QString &key, const QString &text);

    // Ties each stored API key that has no server yet to the one that is chosen. set() does so too.
    Result<> bindKeys();

    // What is wrong with the files, or nothing.
    QString problem() const;

private:
    struct File
    {
        QString path;
        std::array<qint64, 6> stamp{-1};
        QHash<QString, QVariant> values{};
        QString problem{};
        QJsonObject origins{}; // of the servers that the keys are for
    };

    File &fileOf(const SettingSpec &spec) const { return spec.isSecret() ? m_keys : m_plain; }

    [[nodiscard]] QString storedOriginOf(const QString &key) const;
    [[nodiscard]] bool isForAnotherServer(const SettingSpec &spec) const;
    Result<> edit(const File &file, const std::function<void(QJsonObject &)> &change);
    void reloadIfChanged(File &file) const;

    Home m_home;
    mutable std::mutex m_mutex;
    mutable File m_plain;
    mutable File m_keys;
};

} // namespace mos
