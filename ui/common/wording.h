#pragma once

#include "base/scope.h"

#include <QDateTime>

// How the window writes times and people, the same on every page.
namespace mos::wording {

QDateTime localTime(double seconds);

// The time of day if it is today, else the date too.
QString moment(double seconds);
QString day(QDate date);

// Empty for the owner in the default profile, which needs no saying.
QString scope(const Scope &scope);

// The parts that are not empty, with dots between.
QString joined(QStringList parts);

} // namespace mos::wording
