#include "ui/common/wording.h"

#include "agents/agent_registry.h"
#include "base/setting_table.h"

#include <QLocale>
#include <QObject>
#include <QRegularExpression>

namespace mos::wording {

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

QString longDay(QDate date)
{
    return date.daysTo(QDate::currentDate()) / 2 == 0 && date <= QDate::currentDate()
               ? day(date)
               : QLocale().toString(date, "dddd, d MMMM yyyy");
}

QString ago(double seconds)
{
    const auto minutes = static_cast<int>(localTime(seconds).secsTo(QDateTime::currentDateTime()) / 60);
    if (seconds == 0)
        return QObject::tr("Never");
    if (minutes < 1)
        return QObject::tr("Just now");
    if (minutes < 60)
        return QObject::tr("%Ln minute(s) ago", nullptr, minutes);
    if (minutes < 48 * 60)
        return QObject::tr("%Ln hour(s) ago", nullptr, minutes / 60);
    return QObject::tr("%Ln day(s) ago", nullptr, minutes / (24 * 60));
}

QString agent(const QString &client, const QString &platform)
{
    return joined({titleOfClient(client), platform == client ? QString() : platform});
}

QString source(Source source)
{
    const QStringList names = {QObject::tr("Facts"), QObject::tr("Work notes"), QObject::tr("Wiki"),
                               QObject::tr("Sessions")};
    return names.value(static_cast<int>(source), sourceName(source));
}

QString scope(const Scope &scope)
{
    return joined(
        {scope.profile == defaultProfile ? QString() : QObject::tr("profile %1").arg(scope.profile), scope.user});
}

QStringList workspaceFiles()
{
    return {"MEMORY.md", "USER.md", "CREATIVE.md", QObject::tr("Ground truth")};
}

QString withLabels(QString message)
{
    for (const SettingSpec &spec : settingTable()) {
        if (message.contains(spec.key))
            message.replace(QRegularExpression(R"((?<![\w./-]|config set ))" + QRegularExpression::escape(spec.key) +
                                               R"((?![\w/]|\.\w))"),
                            u'“' + spec.label + u'”');
    }
    return message;
}

QString joined(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(" · ");
}

} // namespace mos::wording
