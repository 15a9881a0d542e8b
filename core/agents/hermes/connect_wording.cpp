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
