#include "cli/command.h"

#include <QFile>
#include <QJsonDocument>

namespace mos::cli {

ExitCode socketPath(const Invocation &invocation)
{
    if (invocation.wantsJson())
        printJson({{"socket", invocation.home.socketPath()}});
    else
        print(invocation.home.socketPath());
    return Success;
}

ExitCode status(const Invocation &invocation)
{
    const auto reply = HostLink(invocation.home, true).call("status");
    if (!reply)
        return fail(reply.error());
    const QJsonObject &now = *reply;
    if (invocation.wantsJson()) {
        printJson(now);
        return Success;
    }
    const auto row = [](const QString &label, const QString &value) { print((label + ':').leftJustified(14) + value); };
    const bool ownHost = now["pid"].toInteger() == QCoreApplication::applicationPid();
    row(QObject::tr("Version"), now["version"].toString());
    row(QObject::tr("Home"), now["home"].toString());
    row(QObject::tr("Host"),
        ownHost ? QObject::tr("command (nothing else is running)")
                : QObject::tr("%1 (process %2)").arg(now["host"].toString()).arg(now["pid"].toInteger()));
    row(QObject::tr("Sessions"), QLocale().toString(now["counts"]["sessions"].toInteger()));
    row(QObject::tr("Messages"), QLocale().toString(now["counts"]["messages"].toInteger()));
    row(QObject::tr("Search"),
        (now["search_level"].toString() + "  " + now["search_level_reason"].toString()).trimmed());
    if (const QJsonValue meaning = now["meaning"]; meaning["dimensions"].toInt() > 0) {
        row(QObject::tr("Vectors"),
            QObject::tr("%L1 from %2 (%3 dimensions), %4")
                .arg(meaning["embedded"].toInteger())
                .arg(meaning["model"].toString(), QString::number(meaning["dimensions"].toInt()),
                     meaning["backend"].toString()));
    }
    row(QObject::tr("Jobs"),
        QObject::tr("%1 pending, %2 failed").arg(now["jobs"]["pending"].toInt()).arg(now["jobs"]["failed"].toInt()));
    for (const auto &problem : now["problems"].toArray())
        row(QObject::tr("Problem"), problem.toString());
    return Success;
}

ExitCode call(const Invocation &invocation)
{
    QByteArray json = invocation.arguments.value(1, "{}").toUtf8();
    if (QFile input; json == "-" && input.open(stdin, QIODevice::ReadOnly))
        json = input.readAll();
    const QJsonDocument params = QJsonDocument::fromJson(json);
    if (!params.isObject())
        return wrongUsage(QObject::tr("The parameters must be a JSON object."));
    const auto reply = HostLink(invocation.home, true).call(invocation.arguments[0], params.object());
    if (!reply)
        return fail(reply.error());
    printJson(*reply);
    return Success;
}

} // namespace mos::cli
