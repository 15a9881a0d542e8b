#include "layers/sessions/session_layer.h"

#include "layers/sessions/session_markdown.h"
#include "layers/sessions/session_record.h"
#include "memory/projects.h"
#include "recall/validity.h"
#include <QRegularExpression>

namespace mos {

SessionLayer::SessionLayer(FolderFor folderFor) : MemoryLayer(sessionSource), m_folderFor(std::move(folderFor)) {}

void SessionLayer::meet(ValidityJudge &judge, const Passage &passage) const
{
    judge.meetQuotes(passage, passage.recordId, false);
}

QString SessionLayer::projectOf(Database &db, const Projects &projects, const Passage &passage) const
{
    return projects.names().empty() ? QString()
                                    : projects.labelOf(projectIdAt(db, passage.conversationId, passage.recordId));
}

std::vector<qint64> SessionLayer::conversationsOf(Database &db, const ProjectQuery &query) const
{
    return idsInProject(db,
                        "SELECT session_id FROM session_projects WHERE project_id = ? ORDER BY session_id DESC LIMIT ?",
                        query.projects.idsOf(query.project), query.limit);
}

void SessionLayer::exportTo(Exporter &exporter) const
{
    Database &db = exporter.db;
    static const QRegularExpression unsafe(R"([^\w-]+)");
    for (const qint64 id : db.integers("SELECT id FROM sessions ORDER BY id")) {
        if (!exporter.goesOn())
            return;
        const Session session = findSession(db, id).value_or(Session());
        exporter.add(sessionRecord(db, session));
        exporter.addMarkdown(QString("sessions/%1-%2-%3.md")
                                 .arg(localTime(session.startedAt).date().toString(Qt::ISODate), QString::number(id),
                                      session.header.name.left(60).replace(unsafe, "-")),
                             [&] { return sessionAsMarkdown(session, messagesOf(db, id)); });
        ++exporter.report.sessions;
        exporter.report.messages += session.messageCount;
    }
}

std::vector<RecordReader> SessionLayer::readers(Importer &importer)
{
    return {{"session", [this, &importer](Database &db, PassageBatch &passages, const QJsonObject &record) {
                 SessionTransaction transaction(db, passages, importer.clock());
                 return importSession(transaction, record, m_folderFor, importer.progress);
             }}};
}

// A number is a message's, and stands for its turn. Anything else names a session.
void SessionLayer::aim(ForgetRequest &request, Params &params) const
{
    request.messageId = std::max<qint64>(params.identifier("id").toLongLong(), 0);
    if (request.messageId == 0)
        request.session = params.requiredText("id");
}

} // namespace mos
