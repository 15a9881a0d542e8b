#pragma once

#include "base/home.h"

#include <QJsonObject>

#include <functional>

namespace mos {

// The requests of `memoryctl hook` that no host has taken yet, a file each. Any number of processes may share it.
class HookSpool
{
public:
    static constexpr qsizetype maxEntries = 20'000;
    static constexpr qint64 maxBytes = 1 << 30;

    explicit HookSpool(const Home &home) : m_folder(home.hooksPath() + "/spool") {}

    [[nodiscard]] const QString &folder() const { return m_folder; }
    // For those that are damaged, or that a host has refused.
    [[nodiscard]] QString setAsideFolder() const { return m_folder + "/set-aside"; }
    [[nodiscard]] bool isEmpty() const;
    [[nodiscard]] static qsizetype countIn(const QString &folder);

    // Durably. The secrets must be masked already.
    Result<> append(const QString &method, const QJsonObject &params) const;
    // Oldest first, until `deliver` fails in a way that may pass.
    Result<> replay(const std::function<Result<>(const QString &method, const QJsonObject &params)> &deliver) const;

private:
    QString m_folder;
};

} // namespace mos
