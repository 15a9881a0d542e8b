#include "base/clock.h"
#include "base/files.h"
#include "cli/command.h"
#include "cli/host_link.h"

#include <QJsonArray>
#include <QLocale>

namespace mos::cli {

namespace {

// With no host, since the database may be what is damaged.
ExitCode showBackups(const Invocation &invocation)
{
    const std::vector<Backup> backups = listBackups(invocation.home);
    if (invocation.wantsJson())
        printJson({{"backups", toJsonArray(backups, std::mem_fn(&Backup::toJson))}});
    for (const Backup &backup : invocation.wantsJson() ? std::vector<Backup>() : backups)
        print(localMinute(backup.time) + QLocale().formattedDataSize(backup.bytes).rightJustified(12) + "  " +
              backup.name());
    if (backups.empty())
        say(QObject::tr("There is no backup in %1.").arg(invocation.home.backupsPath()));
    return Success;
}

} // namespace

ExitCode backup(const Invocation &invocation)
{
    const QStringList &words = invocation.arguments;
    if (words.contains(QString()) || (invocation.options.isSet("list") && !words.isEmpty()))
        return wrongUsage(QObject::tr("Give a folder, or --list, or neither."));
    if (invocation.options.isSet("list"))
        return showBackups(invocation);
    const auto made =
        HostLink(invocation.home)
            .call("backup.create", words.isEmpty() ? QJsonObject() : QJsonObject{{"folder", canonicalPath(words[0])}});
    if (!made)
        return fail(made.error());
    invocation.wantsJson() ? printJson(*made) : print(made->value(u"path").toString());
    say(QObject::tr("The backup is made and verified: %1.")
            .arg(QLocale().formattedDataSize(made->value(u"bytes").toInteger())));
    return Success;
}

ExitCode restore(const Invocation &invocation)
{
    const Home &home = invocation.home;
    const auto last = invocation.arguments.isEmpty() ? lastGoodBackup(home) : std::nullopt;
    if (invocation.arguments.isEmpty() && !last)
        return fail(notFound(
            QObject::tr("There is no good backup in %1. Name one that is elsewhere.").arg(home.backupsPath())));
    const auto chosen = last ? *last : findBackup(home, invocation.arguments[0]);
    if (!chosen)
        return fail(chosen.error());
    say(QObject::tr("This takes the memory back to %1 (%2). Its present state is set aside first. What has been "
                    "forgotten since then stays forgotten.")
            .arg(localMinute(chosen->time), chosen->name()));
    if (!invocation.confirm(QObject::tr("Restore?"), false))
        return Failure;

    FileLock windowLock(home.lockPath(lock::window)); // a `serve` stands by while it is held
    const auto made = home.create();
    const auto alone = made ? windowLock.tryLock(1000) : made.error();
    if (!alone.valueOr(false))
        return fail(
            alone ? invalidInput(QObject::tr("The window is open. Restore from its Activity page, or quit it first."))
                  : alone.error());
    const auto aside = restoreHome(home, *chosen);
    if (!aside)
        return fail(aside.error());
    if (invocation.wantsJson())
        printJson({{"restored", chosen->path}, {"set_aside", *aside}});
    say(QObject::tr("Restored. The state before is in %1, and can be restored in turn.").arg(*aside));
    return Success;
}

ExitCode exportMemory(const Invocation &invocation)
{
    if (invocation.arguments[0].isEmpty())
        return wrongUsage(QObject::tr("The path is empty."));
    const auto reply = HostLink(invocation.home).call("export", {{"path", canonicalPath(invocation.arguments[0])}});
    if (!reply)
        return fail(reply.error());
    const QJsonObject &report = *reply;
    invocation.wantsJson() ? printJson(report) : print(report["file"].toString());
    say(QObject::tr("Exported %1.")
            .arg(QLocale().createSeparatedList({QObject::tr("%Ln session(s)", nullptr, report["sessions"].toInt()),
                                                QObject::tr("%Ln fact(s)", nullptr, report["facts"].toInt()),
                                                QObject::tr("%Ln entry(s)", nullptr, report["entries"].toInt()),
                                                QObject::tr("%Ln page(s)", nullptr, report["pages"].toInt())})));
    return Success;
}

} // namespace mos::cli
