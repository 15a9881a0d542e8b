#include "ui/common/wording.h"

#include <QLocale>
#include <QObject>

namespace mos::wording {

QDateTime localTime(double seconds)
{
    return QDateTime::fromSecsSinceEpoch(static_cast<qint64>(seconds));
}

QString moment(double seconds)
{
    const QDateTime when = localTime(seconds);
    const QString time = when.toString("HH:mm");
    return when.date() == QDate::currentDate() ? time : day(when.date()) + ' ' + time;
}

QString day(QDate date)
{
    const QDate today = QDate::currentDate();
    if (date == today)
        return QObject::tr("Today");
    if (date == today.addDays(-1))
        return QObject::tr("Yesterday");
    return QLocale().toString(date, date.year() == today.year() ? "d MMM" : "d MMM yyyy");
}

QString scope(const Scope &scope)
{
    return joined(
        {scope.profile == defaultProfile ? QString() : QObject::tr("profile %1").arg(scope.profile), scope.user});
}

QString joined(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(" · ");
}

} // namespace mos::wording
