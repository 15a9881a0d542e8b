#include "agents/hermes/state_db.h"

#include "agents/hermes/foreign_database.h"
#include "base/hash.h"

#include <QJsonDocument>

#include <map>

namespace mos {
namespace {

const QStringList sessionColumns = {
    "id",           "source",       "user_id",           "chat_id",      "chat_type",    "title",
    "display_name", "profile_name", "parent_session_id", "model_config", "rewind_count", "transcript_revision",
    "cwd",          "git_repo_root"};
const QStringList messageColumns = {
    "role",   "content",   "tool_calls",   "tool_call_id",     "tool_name",          "timestamp",
    "active", "compacted", "display_kind", "display_metadata", "_compressed_summary"};

// Content with parts is stored as a NUL, "json:" and the JSON.
QJsonValue decodedContent(const QString &stored)
{
    constexpr QStringView marker(u"\0json:", 6);
    if (!stored.startsWith(marker))
        return stored;
    const QJsonDocument document = QJsonDocument::fromJson(QStringView(stored).sliced(marker.size()).toUtf8());
    return document.isArray() ? QJsonValue(document.array()) : QJsonValue(document.object());
}

} // namespace

StateDb::Selection::Selection(Database &db, const std::string &table, const QStringList &wanted)
    : columns(columnsOf(db, table))
{
    columns.removeIf([&](const QString &name) { return !wanted.contains(name); });
    sql = "SELECT " + columns.join(", ").toStdString() + ", rowid FROM " + table + ' ';
}

QJsonObject StateDb::Selection::read(const Rows &row) const
{
    QJsonObject object;
    for (int column = 0; column < columns.size(); ++column) {
        if (!row.isNull(column))
            object[columns[column]] = decodedContent(row.text(column));
    }
    return object;
}

StateDb::StateDb(std::unique_ptr<Database> db, ProfileChooser profileFor)
    : m_db(std::move(db)), m_profileFor(std::move(profileFor)), m_sessions(*m_db, "sessions", sessionColumns),
      m_messages(*m_db, "messages", messageColumns)
{}

Result<std::unique_ptr<StateDb>> StateDb::open(const QString &path, ProfileChooser profileFor)
{
    return guardSql([&]() -> Result<std::unique_ptr<StateDb>> {
        auto db = openForeignDatabase(path);
        if (!db)
            return std::unique_ptr<StateDb>();
        const QStringList messages = columnsOf(*db, "messages");

        if (!columnsOf(*db, "sessions").contains("source") || !messages.contains("session_id") ||
            !messages.contains("role") || !messages.contains("content"))
            return invalidInput(QObject::tr("%1 is an SQLite database, but not Hermes's state.db.").arg(path));
        return std::unique_ptr<StateDb>(new StateDb(std::move(db), std::move(profileFor)));
    });
}

Result<> StateDb::read(const QJsonObject &cursor, HistorySink &sink)
{
    return guardSql([&]() -> Result<> {
        // An index of our own, in a temporary file: Hermes's sort a session's rows by time, not by id.
        m_db->runScript(
            "CREATE TEMP TABLE session_rows (session TEXT, id INTEGER, PRIMARY KEY (session, id)) WITHOUT ROWID;"
            "INSERT OR IGNORE INTO session_rows SELECT session_id, rowid FROM messages");
        m_rowCount = m_db->integer("SELECT count(*) FROM session_rows").value_or(0);
        m_rowsRead = cursor["rows"].toInteger();
        for (qint64 last = cursor["session"].toInteger();;) {
            QJsonObject session;
            if (Rows rows = m_db->query(m_sessions.sql + "WHERE rowid > ? ORDER BY rowid LIMIT 1", last); rows.next()) {
                session = m_sessions.read(rows);
                last = rows.integer(static_cast<int>(m_sessions.columns.size()));
            } else {
                return {};
            }
            if (auto done = readSession(session, sink); !done)
                return done;
            if (auto saved = sink.reached({{"session", last}, {"rows", m_rowsRead}}); !saved)
                return saved;
        }
    });
}

Result<> StateDb::readSession(const QJsonObject &session, HistorySink &sink)
{
    const SessionHeader header = sessionHeaderOf(session, m_profileFor, [this](const QString &id) {
        Rows rows = m_db->query(m_sessions.sql + "WHERE id = ?", id);
        return rows.next() ? m_sessions.read(rows) : QJsonObject();
    });
    const std::vector<qint64> ids = messageIds(session["id"].toString());
    const auto advance = [&](qint64 rows) {
        m_rowsRead += rows;
        sink.setFraction(std::min(1.0, static_cast<double>(m_rowsRead) / static_cast<double>(m_rowCount + 1)));
    };
    if (ids.empty())
        return {};

    const qint64 mark = stableHash(QJsonDocument(session).toJson() + QByteArray::fromStdString(idList(ids)));
    const auto wanted = sink.beginSession(header, mark);
    if (!wanted || !*wanted) {
        advance(std::ssize(ids));
        return wanted ? Result<>() : wanted.error();
    }
    const auto [copies, carriedOver] = compactionsIn(header, ids);
    for (const qint64 id : ids) {
        advance(1);
        if (copies.contains(id))
            continue;
        auto row = loadRow(id);
        if (row && carriedOver.contains(id))
            row->compacted = true;
        if (!row) {
            sink.reportProblem(QObject::tr("Message %1 of session %2 was left out: %3.")
                                   .arg(QString::number(id), header.name, row.error().message));
        } else if (auto sent = row->send(sink, header); !sent) {
            return sent;
        }
    }
    return {};
}

std::vector<qint64> StateDb::messageIds(const QString &sessionName)
{
    return m_db->integers("SELECT id FROM session_rows WHERE session = ? ORDER BY id", sessionName);
}

Result<HermesRow> StateDb::loadRow(qint64 id)
{
    Rows rows = m_db->query(m_messages.sql + "WHERE rowid = ?", id);
    if (!rows.next())
        return notFound(QObject::tr("Hermes rewrote it meanwhile; import again to get it"));
    return HermesRow::fromJson(m_messages.read(rows), std::nullopt);
}

std::vector<RowOutline> StateDb::outline(const std::vector<qint64> &ids)
{
    std::vector<RowOutline> rows;
    for (const qint64 id : ids) {
        if (const auto row = loadRow(id))
            row->outline(id, rows);
    }
    return rows;
}

StateDb::Compactions StateDb::compactionsIn(const SessionHeader &header, const std::vector<qint64> &ids)
{
    const QString parent = copiedParentOf(header);
    const bool compacted =
        m_messages.columns.contains("compacted") &&
        m_db->integer("SELECT 1 FROM messages WHERE rowid IN (SELECT value FROM json_each(?)) AND compacted",
                      idList(ids));
    if (parent.isEmpty() && !compacted)
        return {};
    std::vector<RowOutline> own = outline(ids);
    std::vector<RowOutline> parents = outline(messageIds(parent));
    restoreCarriedOver(parents);
    const QSet<qint64> carriedOver = restoreCarriedOver(own);
    return {findCopies(own, parents), carriedOver};
}

Result<StateDb::Summary> StateDb::summary()
{
    return guardSql([&] {
        Summary summary;
        std::map<QString, Sender> senders;
        for (Rows rows = m_db->query(m_sessions.sql); rows.next(); ++summary.sessions) {
            const SessionHeader header = sessionHeaderOf(m_sessions.read(rows), m_profileFor);
            const QString &user = header.scope.user;
            if (user.isEmpty() || header.scope.isGroup() ||
                (user.endsWith(u":unknown") && !isWebFrontEnd(header.platform)))
                continue;
            Sender &sender = senders[user];
            sender = {user, header.person.isEmpty() ? sender.name : header.person, sender.sessions + 1};
        }
        for (const auto &[user, sender] : senders)
            summary.senders.push_back(sender);
        std::ranges::stable_sort(summary.senders, std::greater(), &Sender::sessions);
        return summary;
    });
}

} // namespace mos
