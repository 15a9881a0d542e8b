#include "store/database.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <QFileInfo>
#include <QTemporaryFile>
#include <sqlite3.h>

namespace mos {
namespace {

constexpr int busyTimeoutMs = 5000;

// "disk I/O error" does not say which, and SQLite often keeps no errno, or that of its own second try. So the disk is
// asked first.
QString causeOf(int status, const QString &path, sqlite3 *handle)
{
    const bool isTheDisks = status == SQLITE_IOERR || status == SQLITE_CANTOPEN || status == SQLITE_READONLY;
    QString cause =
        QString::fromUtf8(sqlite3_errcode(handle) == status ? sqlite3_errmsg(handle) : sqlite3_errstr(status));
    if (!isTheDisks)
        return cause;
    const int systemError = sqlite3_system_errno(handle);
    if (QTemporaryFile probe(QFileInfo(path).path() + "/.probe"); !probe.open())
        return cause + " (" + probe.errorString() + ')';
    return systemError == 0 ? cause : cause + " (" + qt_error_string(systemError) + ')';
}

[[noreturn]] void fail(sqlite3 *handle)
{
    const QString path = QFile::decodeName(sqlite3_db_filename(handle, "main"));
    const int status = sqlite3_errcode(handle);
    const QString cause = causeOf(status, path, handle);
    if ((status == SQLITE_CORRUPT && sqlite3_extended_errcode(handle) != SQLITE_CORRUPT_VTAB) ||
        status == SQLITE_NOTADB)
        throw SqlFailure(damageIn(path, cause));
    throw SqlFailure({ErrorCode::Storage, QObject::tr("The database %1 failed: %2.").arg(path, cause)});
}

void check(sqlite3_stmt *statement, int status)
{
    if (status != SQLITE_OK)
        fail(sqlite3_db_handle(statement));
}

} // namespace

Rows::~Rows()
{
    if (m_statement) {
        sqlite3_reset(m_statement);
        sqlite3_clear_bindings(m_statement);
    }
}

bool Rows::next()
{
    const int status = sqlite3_step(m_statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        fail(sqlite3_db_handle(m_statement));
    return status == SQLITE_ROW;
}

bool Rows::isNull(int column) const
{
    return sqlite3_column_type(m_statement, column) == SQLITE_NULL;
}

qint64 Rows::integer(int column) const
{
    return sqlite3_column_int64(m_statement, column);
}

double Rows::real(int column) const
{
    return sqlite3_column_double(m_statement, column);
}

QString Rows::text(int column) const
{
    const auto *data = reinterpret_cast<const char *>(sqlite3_column_text(m_statement, column));
    return QString::fromUtf8(data, sqlite3_column_bytes(m_statement, column));
}

QByteArray Rows::bytes(int column) const
{
    const auto *data = static_cast<const char *>(sqlite3_column_blob(m_statement, column));
    return {data, sqlite3_column_bytes(m_statement, column)};
}

void Rows::bind(int index, qint64 value)
{
    check(m_statement, sqlite3_bind_int64(m_statement, index, value));
}

void Rows::bind(int index, double value)
{
    check(m_statement, sqlite3_bind_double(m_statement, index, value));
}

void Rows::bind(int index, std::string_view utf8)
{
    const char *data = utf8.empty() ? "" : utf8.data(); // a null pointer would bind NULL
    check(m_statement, sqlite3_bind_text64(m_statement, index, data, utf8.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Rows::bind(int index, const QString &text)
{
    const QByteArray utf8 = text.toUtf8();
    bind(index, std::string_view(utf8.constData(), static_cast<size_t>(utf8.size())));
}

void Rows::bind(int index, const QByteArray &blob)
{
    const auto size = static_cast<sqlite3_uint64>(blob.size());
    check(m_statement, sqlite3_bind_blob64(m_statement, index, blob.constData(), size, SQLITE_TRANSIENT));
}

Database::Database(const QString &path, Access access) : m_handle(nullptr, sqlite3_close_v2)
{
    // Counting allocations takes a global lock on each one.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    const int mode = access == Access::ReadOnly ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    sqlite3 *handle = nullptr;
    const int status = sqlite3_open_v2(QFile::encodeName(path).constData(), &handle,
                                       mode | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI, nullptr);
    m_handle.reset(handle);
    if (status != SQLITE_OK)
        throw SqlFailure(
            {ErrorCode::Storage, QObject::tr("Cannot open %1: %2.").arg(path, causeOf(status, path, handle))});
    sqlite3_busy_timeout(handle, busyTimeoutMs);
}

Database::~Database()
{
    for (const auto &[sql, statement] : m_statements)
        sqlite3_finalize(statement);
}

sqlite3_stmt *Database::prepare(const std::string &sql)
{
    sqlite3_stmt *&statement = m_statements[sql];
    if (!statement && sqlite3_prepare_v3(m_handle.get(), sql.c_str(), -1, SQLITE_PREPARE_PERSISTENT, &statement,
                                         nullptr) != SQLITE_OK)
        fail(m_handle.get());
    Q_ASSERT_X(!sqlite3_stmt_busy(statement), "Database::prepare", "a statement cannot be nested in itself");
    return statement;
}

bool Database::isDatabase()
{
    const int status = sqlite3_exec(m_handle.get(), "SELECT count(*) FROM sqlite_master", nullptr, nullptr, nullptr);
    if (status != SQLITE_OK && status != SQLITE_NOTADB)
        fail(m_handle.get());
    return status == SQLITE_OK && integer("PRAGMA page_count") != 0;
}

QString Database::findDamage(bool thoroughly)
{
    for (const QString &finding : texts(thoroughly ? "PRAGMA integrity_check(10)" : "PRAGMA quick_check(10)")) {
        if (finding != u"ok" && !finding.contains(u"fts5", Qt::CaseInsensitive))
            return finding.section('\n', finding.startsWith(u"***") ? 1 : 0).section('\n', 0, 0);
    }
    return {};
}

Result<> Database::copyTo(const QString &path, const std::function<bool()> &shouldStop)
{
    constexpr int pagesPerStep = 2000;
    Database copy(path, Access::ReadWrite);
    std::ignore = isDatabase(); // reading fixes the snapshot, so that writes meanwhile do not restart the copy
    sqlite3_backup *backup = sqlite3_backup_init(copy.m_handle.get(), "main", m_handle.get(), "main");
    if (!backup)
        fail(copy.m_handle.get());
    int status = SQLITE_OK;
    while (status == SQLITE_OK && !(shouldStop && shouldStop()))
        status = sqlite3_backup_step(backup, pagesPerStep);
    sqlite3_backup_finish(backup);
    if (status == SQLITE_OK)
        return interrupted();
    if (status != SQLITE_DONE)
        return Error{ErrorCode::Storage,
                     QObject::tr("Cannot write %1: %2.").arg(path, causeOf(status, path, copy.m_handle.get()))};
    copy.runScript("SELECT count(*) FROM sqlite_master; PRAGMA journal_mode = DELETE"); // so that it is one file
    return {};
}

void Database::keepLogOnClose(bool keep)
{
    sqlite3_db_config(m_handle.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, static_cast<int>(keep), nullptr);
}

void Database::runScript(const QByteArray &sql)
{
    if (sqlite3_exec(m_handle.get(), sql.constData(), nullptr, nullptr, nullptr) != SQLITE_OK)
        fail(m_handle.get());
}

void Database::rollBack() noexcept
{
    if (!sqlite3_get_autocommit(m_handle.get()))
        sqlite3_exec(m_handle.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

qint64 Database::changes() const
{
    return sqlite3_changes64(m_handle.get());
}

qint64 Database::totalChanges() const
{
    return sqlite3_total_changes64(m_handle.get());
}

qint64 Database::lastInsertId() const
{
    return sqlite3_last_insert_rowid(m_handle.get());
}

std::string idList(const std::vector<qint64> &ids)
{
    std::string list;
    for (const qint64 id : ids)
        list += (list.empty() ? "" : ",") + std::to_string(id);
    return '[' + list + ']';
}

std::vector<qint64> idsInList(const QByteArray &list)
{
    std::vector<qint64> ids;
    for (const auto &id : QJsonDocument::fromJson(list).array())
        ids.push_back(id.toInteger());
    return ids;
}

std::string jsonText(const QJsonValue &value)
{
    const QJsonDocument document = value.isArray() ? QJsonDocument(value.toArray()) : QJsonDocument(value.toObject());
    return document.toJson(QJsonDocument::Compact).toStdString();
}

} // namespace mos
