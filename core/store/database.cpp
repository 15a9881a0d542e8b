#include "store/database.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <QFileInfo>
#include <QRegularExpression>
#include <QSqlDatabase>
#include <QSqlDriver>
#include <QSqlError>
#include <QSqlQuery>
#include <QTemporaryFile>
#include <atomic>
#include <sqlite3.h>

namespace mos {
namespace {

constexpr int busyTimeoutMs = 5000;
constexpr qsizetype largeValueSize = 4096;

// "disk I/O error" does not say which, and SQLite often keeps no errno, or that of its own second try. So the disk is
// asked first.
QString withDiskCause(const QString &cause, const QString &path, int systemError)
{
    if (QTemporaryFile probe(QFileInfo(path).path() + "/.probe"); !probe.open())
        return cause + " (" + probe.errorString() + ')';
    return systemError == 0 ? cause : cause + " (" + qt_error_string(systemError) + ')';
}

QString causeOf(int status, const QString &path, sqlite3 *handle)
{
    const bool isTheDisks = status == SQLITE_IOERR || status == SQLITE_CANTOPEN || status == SQLITE_READONLY;
    const QString cause =
        QString::fromUtf8(sqlite3_errcode(handle) == status ? sqlite3_errmsg(handle) : sqlite3_errstr(status));
    return isTheDisks ? withDiskCause(cause, path, sqlite3_system_errno(handle)) : cause;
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

void closeConnection(QSqlDatabase *connection)
{
    const QString name = connection->connectionName();
    delete connection;
    QSqlDatabase::removeDatabase(name);
}

QSqlDatabase *newConnection()
{
    static std::atomic<qint64> count = 0;
    // Counting allocations takes a global lock on each one.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    return new QSqlDatabase(QSqlDatabase::addDatabase("QSQLITE", "memory-os-" + QString::number(++count)));
}

// QVariant takes 1 for 1.0, and two close fractions for the same.
bool isSame(const QVariant &first, const QVariant &second)
{
    return first.typeId() == second.typeId() && first.typeId() != QMetaType::Double && first == second;
}

// Calls on the handle are safe only if the driver has no SQLite of its own built in.
bool driverSharesSqlite(const QSqlDatabase &connection)
{
    QSqlQuery query("SELECT sqlite_source_id()", connection);
    return !query.next() || query.value(0).toString() == sqlite3_sourceid();
}

} // namespace

struct PreparedSql
{
    // QSQLITE refuses a repeated `?1`, and binds `?2, ?1` in the order of appearance. So each becomes a plain `?`.
    PreparedSql(const QSqlDatabase &connection, sqlite3 *itsHandle, QString sql) : query(connection), handle(itsHandle)
    {
        static const QRegularExpression parameter(R"('[^']*'(*SKIP)(*F)|\?(\d*))");
        for (const QRegularExpressionMatch &match : parameter.globalMatch(sql)) {
            order.push_back(match.capturedLength(1) > 0 ? match.captured(1).toULong() - 1 : values.size());
            values.resize(std::max(values.size(), order.back() + 1));
        }
        query.setForwardOnly(true);
        if (!query.prepare(sql.replace(parameter, "?")))
            fail(handle);
    }

    void bind(int number, QVariant value)
    {
        if (std::cmp_greater(number, values.size()))
            throw SqlFailure({ErrorCode::Storage, QObject::tr("Too many values for %1.").arg(query.lastQuery())});
        values[static_cast<size_t>(number - 1)] = std::move(value);
    }

    // Only those that have changed, since Qt takes longer to bind a value than SQLite to find a row.
    void passValues()
    {
        const bool isFirst = passed.empty();
        passed.resize(order.size());
        for (size_t place = 0; place < order.size(); ++place) {
            const QVariant &value = values[order[place]];
            if (isFirst || !isSame(value, passed[place]))
                query.bindValue(static_cast<int>(place), passed[place] = value);
        }
    }

    QSqlQuery query;
    sqlite3 *handle;
    std::vector<size_t> order; // for each `?`, the place of its value
    std::vector<QVariant> values;
    std::vector<QVariant> passed; // by `?`
    bool isRunning = false;
    bool hasLargeValue = false;
};

Rows::~Rows()
{
    if (!m_statement)
        return;
    m_statement->query.finish();
    m_statement->isRunning = false;
    std::ranges::fill(m_statement->values, QVariant());
    if (std::exchange(m_statement->hasLargeValue, false)) // the query would hold on to it until its next run
        m_statement->passValues();
}

bool Rows::next()
{
    QSqlQuery &query = m_statement->query;
    if (!std::exchange(m_statement->isRunning, true)) {
        m_statement->passValues();
        if (!query.exec())
            fail(m_statement->handle);
    }
    if (query.next())
        return true;
    if (query.lastError().isValid())
        fail(m_statement->handle);
    return false;
}

bool Rows::isNull(int column) const
{
    return m_statement->query.isNull(column);
}

qint64 Rows::integer(int column) const
{
    const QVariant value = m_statement->query.value(column);
    // SQLite cuts off a fraction, where QVariant would round.
    return value.typeId() == QMetaType::Double ? static_cast<qint64>(std::clamp(value.toDouble(), -9e18, 9e18))
                                               : value.toLongLong();
}

double Rows::real(int column) const
{
    return m_statement->query.value(column).toDouble();
}

QString Rows::text(int column) const
{
    return m_statement->query.value(column).toString();
}

QByteArray Rows::bytes(int column) const
{
    return m_statement->query.value(column).toByteArray();
}

void Rows::bind(int index, qint64 value)
{
    m_statement->bind(index, value);
}

void Rows::bind(int index, double value)
{
    m_statement->bind(index, value);
}

void Rows::bind(int index, std::string_view utf8)
{
    bind(index, QString::fromUtf8(QByteArrayView(utf8)));
}

// A null string would bind NULL. And SQLite gets UTF-16 from Qt: it would take a first U+FFFE for the other byte order,
// and join half a surrogate pair with the next character.
void Rows::bind(int index, const QString &text)
{
    QString whole = text.isValidUtf16() ? text : QString::fromUtf8(text.toUtf8());
    if (whole.startsWith(QChar::ByteOrderSwapped))
        whole.prepend(QChar::ByteOrderMark);
    m_statement->hasLargeValue |= text.size() > largeValueSize;
    m_statement->bind(index, whole.isNull() ? QStringLiteral("") : whole);
}

void Rows::bind(int index, const QByteArray &blob)
{
    m_statement->hasLargeValue |= blob.size() > largeValueSize;
    m_statement->bind(index, QByteArray(blob.constData(), blob.size())); // never null, and not the caller's raw data
}

Database::Database(const QString &path, Access access) : m_connection(newConnection(), closeConnection)
{
    const auto cannotOpen = [&](const QString &cause) {
        return SqlFailure({ErrorCode::Storage, QObject::tr("Cannot open %1: %2.").arg(path, cause)});
    };
    m_connection->setDatabaseName(path);
    m_connection->setConnectOptions(QString("QSQLITE_OPEN_URI;QSQLITE_BUSY_TIMEOUT=%1;%2")
                                        .arg(busyTimeoutMs)
                                        .arg(access == Access::ReadOnly ? "QSQLITE_OPEN_READONLY" : ""));
    if (!m_connection->isValid())
        throw cannotOpen(QObject::tr("Qt's SQLite driver is not installed"));
    if (!m_connection->open()) {
        const int systemError = errno;
        throw cannotOpen(withDiskCause(m_connection->lastError().databaseText(), path, systemError));
    }
    if (static const bool isShared = driverSharesSqlite(*m_connection); !isShared)
        throw cannotOpen(QObject::tr("Qt's SQLite driver does not use the system's SQLite"));
    m_handle = *static_cast<sqlite3 *const *>(m_connection->driver()->handle().constData());
    sqlite3_extended_result_codes(m_handle, 0);
    // The driver handles no events, so it can belong to no thread, and the connection can pass from one to the next.
    m_connection->driver()->moveToThread(nullptr);
}

Database::~Database() = default;

PreparedSql *Database::prepare(const std::string &sql)
{
    std::unique_ptr<PreparedSql> &statement = m_statements[sql];
    if (!statement)
        statement = std::make_unique<PreparedSql>(*m_connection, m_handle, QString::fromStdString(sql));
    Q_ASSERT_X(!statement->isRunning, "Database::prepare", "a statement cannot be nested in itself");
    return statement.get();
}

bool Database::isDatabase()
{
    const int status = sqlite3_exec(m_handle, "SELECT count(*) FROM sqlite_master", nullptr, nullptr, nullptr);
    if (status != SQLITE_OK && status != SQLITE_NOTADB)
        fail(m_handle);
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
    sqlite3_backup *backup = sqlite3_backup_init(copy.m_handle, "main", m_handle, "main");
    if (!backup)
        fail(copy.m_handle);
    int status = SQLITE_OK;
    while (status == SQLITE_OK && !(shouldStop && shouldStop()))
        status = sqlite3_backup_step(backup, pagesPerStep);
    sqlite3_backup_finish(backup);
    if (status == SQLITE_OK)
        return interrupted();
    if (status != SQLITE_DONE)
        return Error{ErrorCode::Storage,
                     QObject::tr("Cannot write %1: %2.").arg(path, causeOf(status, path, copy.m_handle))};
    copy.runScript("SELECT count(*) FROM sqlite_master; PRAGMA journal_mode = DELETE"); // so that it is one file
    return {};
}

void Database::keepLogOnClose(bool keep)
{
    sqlite3_db_config(m_handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, static_cast<int>(keep), nullptr);
}

void Database::runScript(const QByteArray &sql)
{
    if (sqlite3_exec(m_handle, sql.constData(), nullptr, nullptr, nullptr) != SQLITE_OK)
        fail(m_handle);
}

void Database::rollBack() noexcept
{
    if (!sqlite3_get_autocommit(m_handle))
        sqlite3_exec(m_handle, "ROLLBACK", nullptr, nullptr, nullptr);
}

qint64 Database::changes() const
{
    return sqlite3_changes64(m_handle);
}

qint64 Database::totalChanges() const
{
    return sqlite3_total_changes64(m_handle);
}

qint64 Database::lastInsertId() const
{
    return sqlite3_last_insert_rowid(m_handle);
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
