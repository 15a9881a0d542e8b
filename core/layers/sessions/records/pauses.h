#pragma once

#include "store/database.h"

namespace mos {

// The times in which nothing is captured. A session is given by its name, and an empty name stands for all of them.

// Ending the pause of all sessions leaves those of single ones.
void setPaused(Database &db, const QString &session, bool paused, double now);
// The two then share one pause, which is known by its start and ends for both.
void inheritPause(Database &db, const QString &session, const QString &parent);
// By itself or with all the others.
bool isPaused(Database &db, const QString &session);
bool wasPausedAt(Database &db, const QString &session, double time);
// The same for a turn that has just been said. It goes by whether the pause is over, also if the clock has been put
// back.
bool pausesLiveTurn(Database &db, const QString &session, double time, double now);
QStringList pausedSessions(Database &db);

} // namespace mos
