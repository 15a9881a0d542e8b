#pragma once

#include "base/result.h"

#include <QStringList>
#include <QVariant>

#include <vector>

namespace mos {

struct SettingSpec
{
    enum class Kind { Choice, Integer, Text, Url, Folder };

    QString key;
    Kind kind;
    QVariant fallback;
    QString label;
    QString help;
    QStringList choices{};
    int minimum = 0;
    int maximum = 0;
    bool reserved = false; // fixed by the protocol, checked and kept, but read by no part of this version

    // The value in its proper type, or an error that says what is allowed.
    [[nodiscard]] Result<QVariant> parse(const QString &text) const;
};

const std::vector<SettingSpec> &settingTable();
Result<const SettingSpec *> findSetting(const QString &key);

namespace setting {
inline const QString recallBudget = QStringLiteral("recall.budget_chars");
inline const QString sessionCap = QStringLiteral("recall.session_cap_chars");
inline const QString traceCount = QStringLiteral("traces.keep_count");
inline const QString traceDays = QStringLiteral("traces.keep_days");
} // namespace setting

} // namespace mos
