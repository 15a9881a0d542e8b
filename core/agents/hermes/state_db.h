#pragma once

#include "agents/hermes/copies.h"
#include "agents/hermes/hermes_row.h"
#include "layers/sessions/records/session_reader.h"

namespace mos {

// Hermes's state.db, read without writing to it and without holding a snapshot, so that Hermes carries on meanwhile.
// Columns are found by name, since every release adds some.
class StateDb : public HistorySource
{
public:
    struct Summary
    {
        qint64 sessions = 0;
        std::vector<Sender> senders; // one-to-one chats only
    };

    // Null if the file is not SQLite at all; an error if it is some other database.
    static Result<std::unique_ptr<StateDb>> open(const QString &path, ProfileChooser profileFor);

    Result<> read(const QJsonObject &cursor, HistorySink &sink) override;
    Result<Summary> summary();

private:
    // Selects those of the wanted columns that the table has, as an object.
    struct Selection
    {
        Selection(Database &db, const std::string &table, const QStringList &wanted);
        [[nodiscard]] QJsonObject read(const Rows &row) const;

        QStringList columns;
        std::string sql;
    };

    struct Compactions
    {
        QSet<qint64> copies;
        QSet<qint64> carriedOver;
    };

    StateDb(std::unique_ptr<Database> db, ProfileChooser profileFor);

    Result<> readSession(const QJsonObject &session, HistorySink &sink);
    std::vector<qint64> messageIds(const QString &sessionName);
    Result<HermesRow> loadRow(qint64 id);
    std::vector<RowOutline> outline(const std::vector<qint64> &ids);
    Compactions compactionsIn(const SessionHeader &header, const std::vector<qint64> &ids);

    std::unique_ptr<Database> m_db;
    ProfileChooser m_profileFor;
    Selection m_sessions;
    Selection m_messages;
    qint64 m_rowCount = 0;
    qint64 m_rowsRead = 0;
};

} // namespace mos
