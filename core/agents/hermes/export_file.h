#pragma once

#include "agents/hermes/export_line.h"
#include "agents/hermes/hermes_row.h"

#include <memory>

namespace mos {

// What `hermes sessions export` writes: one JSON object a line, each a session with its messages.
class ExportFile : public HistorySource
{
public:
    // Fails, saying what the file looks like, unless one of its first lines is a session.
    static Result<std::unique_ptr<ExportFile>> open(const QString &path, ProfileChooser profileFor);

    Result<> read(const QJsonObject &cursor, HistorySink &sink) override;

private:
    ExportFile(const QString &path, ProfileChooser profileFor) : m_file(path), m_profileFor(std::move(profileFor)) {}

    Result<> checkKind();
    Result<> readSession(const ExportLine &line, qint64 number, HistorySink &sink);

    ExportLine lineOf(const QString &sessionId);
    std::vector<RowOutline> outline(const ExportLine &line);

    QFile m_file;
    QHash<QString, qint64> m_offsets; // by session id; filled when a parent is first looked for
    ProfileChooser m_profileFor;
};

} // namespace mos
