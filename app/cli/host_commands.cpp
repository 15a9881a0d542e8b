#include "cli/command.h"

#include "base/clock.h"

#include <QFile>
#include <QJsonDocument>

namespace mos::cli {

namespace {

QString momentOf(const QJsonValue &time)
{
    return time.toDouble() == 0 ? QObject::tr("never") : localMinute(time.toDouble());
}

QString learningOf(const QJsonObject &learning)
{
    if (learning["mode"] == "off")
        return QObject::tr("off");
    QStringList parts = {learning["mode"] == "rules" ? QObject::tr("by rules only")
                                                     : QObject::tr("%1, %L2 of %L3 tokens today")
                                                           .arg(learning["model"].toString())
                                                           .arg(learning["tokens_today"].toInteger())
                                                           .arg(learning["daily_tokens"].toInteger()),
                         QObject::tr("last: %1").arg(momentOf(learning["last_success"]))};
    if (const int waiting = learning["waiting_messages"].toInt(); waiting > 0)
        parts << QObject::tr("%Ln message(s) waiting", nullptr, waiting);
    if (const int review = learning["review"].toInt(); review > 0)
        parts << QObject::tr("%Ln to review", nullptr, review);
    return parts.join("; ");
}

} // namespace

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
    const auto row = [](const QString &label, const QString &value) {
        print((label + ": ").leftJustified(14) + oneLine(value));
    };
    const bool ownHost = now["pid"].toInteger() == QCoreApplication::applicationPid();
    row(QObject::tr("Version"), now["version"].toString());
    row(QObject::tr("Home"), now["home"].toString());
    row(QObject::tr("Host"),
        ownHost ? QObject::tr("command (nothing else is running)")
                : QObject::tr("%1 (process %2)").arg(now["host"].toString()).arg(now["pid"].toInteger()));
    row(QObject::tr("Sessions"), QLocale().toString(now["counts"]["sessions"].toInteger()));
    row(QObject::tr("Messages"), QLocale().toString(now["counts"]["messages"].toInteger()));
    row(QObject::tr("Facts"), QLocale().toString(now["counts"]["facts"].toInteger()));
    row(QObject::tr("Entries"), QLocale().toString(now["counts"]["fabric_entries"].toInteger()));
    row(QObject::tr("Wiki pages"), QLocale().toString(now["counts"]["wiki_pages"].toInteger()));
    row(QObject::tr("Last capture"), momentOf(now["last_capture"]));
    if (const QJsonObject capture = now["capture"].toObject();
        capture["paused"].toBool() || !capture["paused_sessions"].toArray().isEmpty())
        row(QObject::tr("Paused"), describeCapture(capture));
    row(QObject::tr("Learning"), learningOf(now["learning"].toObject()));
    row(QObject::tr("Search"),
        (now["search_level"].toString() + "  " + now["search_level_reason"].toString()).trimmed());
    if (const QJsonValue embedding = now["meaning"]; embedding["dimensions"].toInt() > 0) {
        row(QObject::tr("Vectors"),
            QObject::tr("%L1 from %2 (%3 dimensions), %4")
                .arg(embedding["embedded"].toInteger())
                .arg(embedding["model"].toString(), QString::number(embedding["dimensions"].toInt()),
                     embedding["backend"].toString()));
    }
    if (const QJsonValue model = now["suggested_model"]; model.isObject()) {
        row(QObject::tr("Suggestion"),
            QObject::tr("Much of what you write is not English, which is all that this model knows. For one that knows "
                        "about 50 languages (%L1 MB), run: memoryctl config set embedding.model %2")
                .arg(model["bytes"].toInteger() / 1'000'000)
                .arg(model["name"].toString()));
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
