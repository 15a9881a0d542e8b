#pragma once

#include "base/result.h"
#include "base/scope.h"

#include <QJsonArray>
#include <QJsonObject>

namespace mos {

// Reads a request's parameters or a tool's arguments, keeping the first fault so that a method checks only once.
// Null counts as absent, and so does "" for a number: models fill in every argument.
class Params
{
public:
    explicit Params(QJsonObject object) : m_object(std::move(object)) {}

    [[nodiscard]] bool has(const char *name) const;
    [[nodiscard]] QJsonValue raw(const char *name) const { return m_object.value(QLatin1StringView(name)); }

    Params &require(const char *name);
    QString text(const char *name);
    QString requiredText(const char *name);                       // and not blank
    QString identifier(const char *name);                         // short text, or a number as text
    QString content(const char *name);                            // required: text or OpenAI content parts
    QString choice(const char *name, const QStringList &allowed); // empty if it is absent or empty
    QStringList list(const char *name);                           // or comma-separated text
    QString absolutePath(const char *name); // required; the host's working folder is not the caller's
    qint64 requiredInteger(const char *name, qint64 minimum);
    int count(const char *name, int fallback, int most); // 0 is as good as absent, and more is cut to `most`
    bool flag(const char *name);
    std::optional<double> time(const char *name);
    std::optional<qint64> integer(const char *name, qint64 minimum, qint64 maximum = maxInteger);
    std::optional<double> number(const char *name, double minimum = -1e9, double maximum = 1e9);
    QJsonObject object(const char *name);
    Scope scope();

    void fail(const QString &message);
    explicit operator bool() const { return m_fault.isEmpty(); }
    [[nodiscard]] Error error() const { return invalidInput(m_fault); }

private:
    static constexpr qint64 maxInteger = 1LL << 53;

    void expected(const char *name, const QString &what);

    QJsonObject m_object;
    QString m_fault;
};

using Reply = Result<QJsonObject>;

template <typename Range, typename Convert>
QJsonArray toJsonArray(const Range &range, const Convert &convert)
{
    QJsonArray array;
    for (const auto &element : range)
        array.append(convert(element));
    return array;
}

} // namespace mos
