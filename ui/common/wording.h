#pragma once

#include "base/scope.h"
#include "search/passage.h"

#include "base/clock.h"

#include <QDateTime>

// How the window writes times and people, the same on every page.
namespace mos::wording {

// The time of day if it is today, else the date too.
QString moment(double seconds);
QString day(QDate date);
QString longDay(QDate date); // with the weekday
QString ago(double seconds); // "5 minutes ago"; "Never" for 0

// Empty for the owner in the default profile, which needs no saying.
QString scope(const Scope &scope);

// The agent, and its platform if that says more.
QString agent(const QString &client, const QString &platform = {});

QString source(Source source);
QStringList workspaceFiles(); // in the order of WorkspaceFile

// A message of the core's, with each setting called by its label. A command to type stays as it is.
QString withLabels(QString message);

// The parts that are not empty, with dots between.
QString joined(QStringList parts);

} // namespace mos::wording
