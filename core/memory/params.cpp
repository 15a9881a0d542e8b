#include "memory/params.h"

#include "base/clock.h"
#include "text/content_parts.h"

#include <cmath>

#include <QDir>
#include <QJsonArray>

namespace mos {
namespace {

constexpr qsizetype maxIdentifierLength = 512;

} // namespace

bool Params::has(const char *name) const
{
    return !raw(name).isUndefined() && !raw(name).isNull();
}

Params &Params::require(const char *name)
{
    if (!has(name))
        fail(QObject::tr("%1 is missing.").arg(name));
    return *this;
}

QString Params::text(const char *name)
{
    if (has(name) && !raw(name).isString())
        expected(name, QObject::tr("a string"));
    return raw(name).toString();
}

QString Params::requiredText(const char *name)
{
    QString value = require(name).text(name);
    if (value.trimmed().isEmpty())
        fail(QObject::tr("%1 is empty.").arg(name));
    return value;
}

QString Params::identifier(const char *name)
{
    QString value = raw(name).isDouble() ? raw(name).toVariant().toString() : text(name);
    if (value.size() > maxIdentifierLength)
        expected(name, QObject::tr("at most %1 characters").arg(maxIdentifierLength));
    return value;
}

QString Params::content(const char *name)
{
    const auto value = textOfContent(require(name).raw(name));
    if (!value)
        expected(name, QObject::tr("a string or a list of content parts"));
    return value.value_or(QString());
}

// Models send a list as often as the comma-separated text that is asked for, and the other way round.
QStringList Params::list(const char *name)
{
    if (!raw(name).isArray())
        return text(name).split(',', Qt::SkipEmptyParts);
    const QJsonArray items = raw(name).toArray();
    if (!std::all_of(items.begin(), items.end(), [](const QJsonValue &item) { return item.isString(); }))
        expected(name, QObject::tr("a list of strings"));
    return raw(name).toVariant().toStringList();
}

int Params::count(const char *name, int fallback, int most)
{
    const qint64 asked = integer(name, 0).value_or(0);
    return asked == 0 ? fallback : static_cast<int>(std::min<qint64>(asked, most));
}

bool Params::flag(const char *name)
{
    if (has(name) && !raw(name).isBool())
        expected(name, QObject::tr("true or false"));
    return raw(name).toBool();
}

std::optional<double> Params::time(const char *name)
{
    if (!has(name))
        return std::nullopt;
    if (!raw(name).isDouble() || !isPlausibleTime(raw(name).toDouble()))
        expected(name, QObject::tr("a time in Unix seconds"));
    return raw(name).toDouble();
}

std::optional<qint64> Params::integer(const char *name, qint64 minimum, qint64 maximum)
{
    if (!has(name) || raw(name) == "")
        return std::nullopt;
    bool isNumber = raw(name).isDouble(); // models often quote numbers
    const double value = isNumber ? raw(name).toDouble() : raw(name).toString().toDouble(&isNumber);
    if (isNumber && value == std::floor(value) && value >= static_cast<double>(minimum) &&
        value <= static_cast<double>(maximum))
        return static_cast<qint64>(value);
    expected(name, maximum == maxInteger ? QObject::tr("a whole number, %1 or more").arg(minimum)
                                         : QObject::tr("a whole number from %1 to %2").arg(minimum).arg(maximum));
    return std::nullopt;
}

qint64 Params::requiredInteger(const char *name, qint64 minimum)
{
    if (raw(name) == "")
        fail(QObject::tr("%1 is empty.").arg(name));
    return require(name).integer(name, minimum).value_or(0);
}

std::optional<double> Params::number(const char *name, double minimum, double maximum)
{
    if (!has(name) || raw(name) == "")
        return std::nullopt;
    bool isNumber = raw(name).isDouble();
    const double value = isNumber ? raw(name).toDouble() : raw(name).toString().toDouble(&isNumber);
    if (isNumber && value >= minimum && value <= maximum)
        return value;
    expected(name,
             isNumber ? QObject::tr("a number from %1 to %2").arg(minimum).arg(maximum) : QObject::tr("a number"));
    return std::nullopt;
}

QString Params::choice(const char *name, const QStringList &allowed)
{
    QString value = text(name).trimmed().toLower();
    if (!value.isEmpty() && !allowed.contains(value))
        expected(name, QObject::tr("one of %1, not \"%2\"").arg(allowed.join(", "), value.left(40)));
    return value;
}

QJsonObject Params::object(const char *name)
{
    if (has(name) && !raw(name).isObject())
        expected(name, QObject::tr("an object"));
    return raw(name).toObject();
}

Scope Params::scope()
{
    Params inner(object("scope"));
    const Scope scope{inner.has("profile") ? inner.identifier("profile") : defaultProfile, inner.identifier("user")};
    // An empty user is a sender whose id got lost, and must not become the owner.
    for (const char *name : {"profile", "user"}) {
        if (inner.has(name))
            inner.requiredText(name);
    }
    if (!inner)
        fail("scope." + inner.m_fault);
    return scope;
}

void Params::fail(const QString &message)
{
    if (m_fault.isEmpty())
        m_fault = message;
}

void Params::expected(const char *name, const QString &what)
{
    fail(QObject::tr("%1 must be %2.").arg(name, what));
}

QString Params::absolutePath(const char *name)
{
    QString path = requiredText(name);
    if (!QDir::isAbsolutePath(path))
        fail(QObject::tr("%1 must be an absolute path.").arg(name));
    return path;
}

} // namespace mos
