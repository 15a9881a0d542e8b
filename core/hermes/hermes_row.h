#pragma once

#include "sessions/history_source.h"

#include <QJsonArray>

#include <functional>

namespace mos {

// Our profile for a session, given the name of the Hermes profile that it says it is from, if any.
using ProfileChooser = std::function<QString(const QString &hermesProfile)>;

// Reads a row of Hermes's `sessions` table, or the same fields of an export.
SessionHeader sessionHeaderOf(const QJsonObject &session, const ProfileChooser &profileFor);

// Unix seconds from a number, or from the text that other tools make of one. Nothing if it is not a plausible time.
std::optional<double> timeOf(const QJsonValue &value);

// A row of Hermes's `messages` table, or the same in an export.
struct HermesRow
{
    // Fails with the end of a sentence, such as "its role is missing".
    static Result<HermesRow> fromJson(const QJsonObject &message, std::optional<double> fallbackTime);

    // Gives the sink what was said and then each tool call. System rows give nothing.
    Result<> send(HistorySink &sink, const SessionHeader &session) const;

    // The same for a row and for its copy after a compaction, which prunes tool output but keeps the calls' ids.
    // 0 for a row that is only machinery.
    [[nodiscard]] qint64 identity() const;

    QString role;
    QString text;
    QJsonArray toolCalls;
    QString toolCallId;
    QString toolName;
    double time = 0;
    bool active = true;
    bool compacted = false;
};

} // namespace mos
