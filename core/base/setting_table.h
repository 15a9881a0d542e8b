#pragma once

#include "base/result.h"

#include <QStringList>
#include <QVariant>

#include <vector>

namespace mos {

struct SettingSpec
{
    enum class Kind { Choice, Flag, Integer, Text, Url, Folder, Secret };

    QString key;
    Kind kind;
    QVariant fallback;
    QString label;
    QString help;
    QStringList choices{};
    int minimum = 0;
    int maximum = 0;

    const char *variable = nullptr; // of the environment, for a secret that is not stored

    [[nodiscard]] bool isSecret() const { return kind == Kind::Secret; }

    // The value in its proper type, or an error that says what is allowed.
    [[nodiscard]] Result<QVariant> parse(const QString &text) const;
};

const std::vector<SettingSpec> &settingTable();
Result<const SettingSpec *> findSetting(const QString &key);

namespace setting {
inline const QString recallBudget = QStringLiteral("recall.budget_chars");
inline const QString sessionCap = QStringLiteral("recall.session_cap_chars");
inline const QString profileBudget = QStringLiteral("recall.profile_chars");
inline const QString traceCount = QStringLiteral("traces.keep_count");
inline const QString traceDays = QStringLiteral("traces.keep_days");
inline const QString upkeep = QStringLiteral("upkeep.enabled");
inline const QString reflections = QStringLiteral("upkeep.reflections_per_hour");
inline const QString backupDays = QStringLiteral("backup.every_days");
inline const QString backupsKept = QStringLiteral("backup.keep");
inline const QString meaningWait = QStringLiteral("recall.meaning_wait_ms");
inline const QString embeddingProvider = QStringLiteral("embedding.provider");
inline const QString embeddingUrl = QStringLiteral("embedding.url");
inline const QString embeddingModel = QStringLiteral("embedding.model");
inline const QString embeddingKey = QStringLiteral("embedding.api_key");
inline const QString vectorBackend = QStringLiteral("vector.backend");
inline const QString qdrantUrl = QStringLiteral("qdrant.url");
inline const QString qdrantKey = QStringLiteral("qdrant.api_key");
inline const QString chatProvider = QStringLiteral("llm.provider");
inline const QString chatUrl = QStringLiteral("llm.url");
inline const QString chatModel = QStringLiteral("llm.model");
inline const QString chatKey = QStringLiteral("llm.api_key");
inline const QString dailyTokens = QStringLiteral("llm.daily_tokens");
inline const QString extraction = QStringLiteral("learning.extract");
inline const QString feedback = QStringLiteral("learning.feedback");
inline const QString idleSeconds = QStringLiteral("learning.idle_seconds");
inline const QString turnsAtOnce = QStringLiteral("learning.turns");
inline const QString fabricPath = QStringLiteral("fabric.path");
inline const QString wikiPath = QStringLiteral("wiki.path");
inline const QString wikiExclude = QStringLiteral("wiki.exclude");
inline const QString wikiCurate = QStringLiteral("wiki.curate");
inline const QString wikiProfiles = QStringLiteral("wiki.profiles");
inline const QString sessionNotes = QStringLiteral("fabric.notes");
inline const QString handOffBudget = QStringLiteral("fabric.handoff_chars");
inline const QString toolGroups = QStringLiteral("tools.groups");
inline const QString training = QStringLiteral("training.enabled");
inline const QString trainingUrl = QStringLiteral("training.url");
inline const QString trainingModel = QStringLiteral("training.model");
inline const QString trainingKey = QStringLiteral("training.api_key");
} // namespace setting

} // namespace mos
