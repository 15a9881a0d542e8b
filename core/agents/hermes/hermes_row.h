#pragma once

#include "agents/hermes/copies.h"
#include "layers/sessions/records/history_source.h"

#include <QJsonArray>

#include <functional>

namespace mos {

// Our profile for a session, given the name of the Hermes profile that it says it is from, if any.
using ProfileChooser = std::function<QString(const QString &hermesProfile)>;

// Ids are text in Hermes, but a tool that rewrote the file may have made numbers of them.
QString idText(const QJsonValue &value);

// Reads a row of Hermes's `sessions` table, or the same fields of an export. `findSession` gives another by its id,
// or an empty object: a subagent works for whoever its parent was talking to, and stays behind that person's wall.
SessionHeader sessionHeaderOf(const QJsonObject &session, const ProfileChooser &profileFor,
                              const std::function<QJsonObject(const QString &)> &findSession = {});

// The id of the session whose rows this one may start with; empty if none.
QString copiedParentOf(const SessionHeader &header);

// A row of Hermes's `messages` table, or the same in an export.
struct HermesRow
{
    // Fails with the end of a sentence, such as "its role is missing".
    static Result<HermesRow> fromJson(const QJsonObject &message, std::optional<double> fallbackTime);

    // Gives the sink what was said and then each tool call. System rows give nothing.
    Result<> send(HistorySink &sink, const SessionHeader &session) const;

    // Adds it to the rows among which copies are looked for.
    void outline(qint64 id, std::vector<RowOutline> &rows) const;

    QString role;
    QString text;
    QJsonArray toolCalls;
    QString toolCallId;
    QString toolName;
    double time = 0;
    bool isSummary = false;
    bool active = true;
    bool compacted = false;
};

} // namespace mos
