#pragma once

#include <QString>
#include <QVersionNumber>

namespace mos {

inline constexpr int protocolVersion = 1;

inline QString productVersion()
{
    return QStringLiteral(MEMORY_OS_VERSION);
}

inline bool isNewerVersion(const QString &candidate, const QString &than)
{
    return QVersionNumber::fromString(candidate) > QVersionNumber::fromString(than);
}

} // namespace mos
