#pragma once

#include "base/home.h"
#include "base/setting_table.h"

#include <QHash>
#include <QJsonObject>

#include <array>
#include <mutex>

namespace mos {

// The home's settings file. Every read notices a change by another process. Thread-safe.
class Settings
{
public:
    explicit Settings(Home home) : m_home(std::move(home)) {}

    // `key` must be in the table. A bad value in the file reads as the default, and shows in problem().
    QVariant value(const QString &key) const;
    int integer(const QString &key) const { return value(key).toInt(); }
    Result<> set(const QString &key, const QString &text);

    // What is wrong with the file, or nothing.
    QString problem() const;

private:
    Result<QJsonObject> readObject() const;
    void reloadIfChanged() const;

    Home m_home;
    mutable std::mutex m_mutex;
    mutable std::array<qint64, 4> m_stamp{-1};
    mutable QHash<QString, QVariant> m_values;
    mutable QString m_problem;
};

} // namespace mos
