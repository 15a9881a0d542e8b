#include "agents/hermes/connect_wording.h"

#include <QObject>

namespace mos::connect_wording {

QString history(qint64 sessions, qint64 facts)
{
    const QString amount = QObject::tr("%Ln session(s)", nullptr, static_cast<int>(sessions));
    return facts == 0
               ? amount
               : QObject::tr("%1 and %2").arg(amount, QObject::tr("%Ln fact(s)", nullptr, static_cast<int>(facts)));
}

QString belongsToContainer(const QString &folder)
{
    return QObject::tr("You may not write to %1. If Hermes runs in Docker, start it with -e HERMES_UID=$(id -u) -e "
                       "HERMES_GID=$(id -g), and make that folder yours again.")
        .arg(folder);
}

QString pluginIsDisabled(const QString &hermesHome)
{
    return QObject::tr("The Hermes in %1 lists memoryos under plugins.disabled. Releases after 0.19 then neither "
                       "recall nor store anything.")
        .arg(hermesHome);
}

QString enablePlugin()
{
    return QObject::tr("Take it out of that list in config.yaml, or run `hermes plugins enable memoryos`.");
}

QString needsHost()
{
    return QObject::tr("That Hermes cannot start Memory OS, so keep the window or `memoryctl serve` running.");
}

QString restart()
{
    return QObject::tr("Start a new Hermes session. If the gateway is running, restart it: hermes gateway restart");
}

QString originalPluginIsOn(const QString &hermesHome)
{
    return QObject::tr("The original's plugin is still on in %1, so Hermes would be told things twice. To turn it off: "
                       "hermes plugins disable icarus")
        .arg(hermesHome);
}

QString usesOtherMemory(const QString &home)
{
    return QObject::tr("It now uses the memory in %1, and would stop.").arg(home);
}

QString hidesPages(qint64 pages)
{
    return QObject::tr("The %Ln page(s) of the present wiki would stay on disk, but no longer be shown or recalled.",
                       nullptr, static_cast<int>(pages));
}

} // namespace mos::connect_wording
