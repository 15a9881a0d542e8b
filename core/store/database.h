#pragma once

#include "base/result.h"

#include <QByteArray>
#include <QJsonValue>
#include <QStringList>

#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

struct sqlite3;
class QSqlDatabase;

namespace mos {

struct PreparedSql;

// Thrown by a failing statement, so that a transaction's body need not check each one. It never leaves guardSql().
struct SqlFailure : std::exception
{
    explicit SqlFailure(Error cause) : error(std::move(cause)) {}
    Error error;
};

template <typename Work>
CallResult<Work> guardSql(Work &&work)
{
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const SqlFailure &failure) {
        return failure.error;
    }
}

inline Error damageIn(const QString &path, const QString &finding)
{
    return {ErrorCode::Damaged, QObject::tr("The database %1 is damaged: %2.").arg(path, finding)};
}

// A running statement and its current row.
class Rows
{
public:
    explicit Rows(PreparedSql *statement) : m_statement(statement) {}
    Rows(Rows &&other) noexcept : m_statement(std::exchange(other.m_statement, nullptr)) {}
    ~Rows();
    Q_DISABLE_COPY(Rows)
    Rows &operator=(Rows &&) = delete;

    bool next();
    [[nodiscard]] bool isNull(int column) const;
    [[nodiscard]] qint64 integer(int column) const;
    [[nodiscard]] double real(int column) const;
    [[nodiscard]] QString text(int column) const;
    [[nodiscard]] QByteArray bytes(int column) const;

private:
    friend class Database;
    void bind(int index, qint64 value);
    void bind(int index, int value) { bind(index, static_cast<qint64>(value)); }
    void bind(int index, double value);
    void bind(int index, std::string_view utf8);
    void bind(int index, const QString &text);
    void bind(int index, const QByteArray &blob);
    template <typename T>
    void bind(int index, const std::optional<T> &value)
    {
        if (value)
            bind(index, *value);
    }

    PreparedSql *m_statement;
};

// One Qt SQL connection to SQLite, for one thread at a time. Statements are cached by their text; values are always
// bound, to `?` or `?1`.
class Database
{
public:
    enum class Access { ReadOnly, ReadWrite };

    Database(const QString &path, Access access);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    template <typename... Values>
    [[nodiscard]] Rows query(const std::string &sql, const Values &...values)
    {
        Rows rows(prepare(sql));
        [[maybe_unused]] int index = 0;
        (rows.bind(++index, values), ...);
        return rows;
    }

    // Returns the number of rows changed.
    template <typename... Values>
    qint64 run(const std::string &sql, const Values &...values)
    {
        query(sql, values...).next();
        return changes();
    }

    template <typename... Values>
    qint64 insert(const std::string &sql, const Values &...values)
    {
        run(sql, values...);
        return lastInsertId();
    }

    // The first column of the first row, if there is one and it is not null.
    template <typename... Values>
    std::optional<qint64> integer(const std::string &sql, const Values &...values)
    {
        Rows rows = query(sql, values...);
        return rows.next() && !rows.isNull(0) ? std::optional(rows.integer(0)) : std::nullopt;
    }

    template <typename... Values>
    std::vector<qint64> integers(const std::string &sql, const Values &...values)
    {
        std::vector<qint64> column;
        for (Rows rows = query(sql, values...); rows.next();)
            column.push_back(rows.integer(0));
        return column;
    }

    template <typename... Values>
    QStringList texts(const std::string &sql, const Values &...values)
    {
        QStringList column;
        for (Rows rows = query(sql, values...); rows.next();)
            column << rows.text(0);
        return column;
    }

    // False for a file that is something else.
    bool isDatabase();

    // The first thing that SQLite finds wrong, other than in the term table, which mends itself. Empty if nothing is.
    [[nodiscard]] QString findDamage(bool thoroughly);
    // Into a new file, as the open transaction sees it.
    Result<> copyTo(const QString &path, const std::function<bool()> &shouldStop);
    // Closing otherwise moves the write-ahead log into the file.
    void keepLogOnClose(bool keep);
    void runScript(const QByteArray &sql);
    void rollBack() noexcept;
    [[nodiscard]] qint64 totalChanges() const;

private:
    PreparedSql *prepare(const std::string &sql);
    [[nodiscard]] qint64 changes() const;
    [[nodiscard]] qint64 lastInsertId() const;

    std::unique_ptr<QSqlDatabase, void (*)(QSqlDatabase *)> m_connection;
    sqlite3 *m_handle = nullptr; // for what Qt SQL has no call for: scripts, backups, and the causes of failures
    std::unordered_map<std::string, std::unique_ptr<PreparedSql>> m_statements;
};

template <typename Read>
auto readAll(Rows rows, const Read &read)
{
    std::vector<decltype(read(rows))> all;
    while (rows.next())
        all.push_back(read(rows));
    return all;
}

template <typename Read>
auto readFirst(Rows rows, const Read &read)
{
    return rows.next() ? std::optional(read(rows)) : std::nullopt;
}

// Of rows that hold an id and a text.
inline std::vector<qint64> idsWhere(Rows rows, const std::function<bool(const QString &)> &matches)
{
    std::vector<qint64> ids;
    while (rows.next()) {
        if (matches(rows.text(1)))
            ids.push_back(rows.integer(0));
    }
    return ids;
}

// A list to bind to `IN (SELECT value FROM json_each(?))`.
std::string idList(const std::vector<qint64> &ids);
std::vector<qint64> idsInList(const QByteArray &list);
// A JSON object or array to bind as text.
std::string jsonText(const QJsonValue &value);

// Binds as NULL when the text is empty.
inline std::optional<QString> nullIfEmpty(const QString &text)
{
    return text.isEmpty() ? std::nullopt : std::optional(text);
}

} // namespace mos
