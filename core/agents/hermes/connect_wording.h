#pragma once

#include <QString>

// What the window and the command line both say about connecting.
namespace mos::connect_wording {

QString history(qint64 sessions, qint64 facts);
QString restart();
QString needsHost();
QString belongsToContainer(const QString &folder);
QString pluginIsDisabled(const QString &hermesHome);
QString enablePlugin();
QString originalPluginIsOn(const QString &hermesHome);
QString usesOtherMemory(const QString &home);
QString hidesPages(qint64 pages);

} // namespace mos::connect_wording
