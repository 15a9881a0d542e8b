#pragma once

#include "base/scope.h"

#include <QJsonObject>

namespace mos {

// docs/backup.md describes the records.
namespace exported {

inline constexpr int format = 1;
inline const QString fileName = QStringLiteral("memory.jsonl");
inline const QString headerKind = QStringLiteral("memory-os-export");

inline QJsonObject inScope(QJsonObject record, const Scope &scope)
{
    record["profile"] = scope.profile;
    record["user"] = scope.user;
    return record;
}

inline Scope scopeOf(const QJsonObject &record)
{
    return {record["profile"].toString(defaultProfile), record["user"].toString()};
}

} // namespace exported

} // namespace mos
