#include "layers/sessions/records/pauses.h"

namespace mos {

void setPaused(Database &db, const QString &session, bool paused, double now)
{
    if (!paused)
        db.run("UPDATE pauses SET until = ?1 WHERE until IS NULL AND (session = '') = (?2 = '') AND since IN "
               "(SELECT since FROM pauses WHERE session = ?2 AND until IS NULL)",
               now, session);
    else if (!pausedSessions(db).contains(session))
        db.run("INSERT INTO pauses VALUES (?, ?, NULL)", session, now);
}

void inheritPause(Database &db, const QString &session, const QString &parent)
{
    if (!pausedSessions(db).contains(session))
        db.run("INSERT INTO pauses SELECT ?, since, NULL FROM pauses WHERE session = ? AND until IS NULL", session,
               parent);
}

bool isPaused(Database &db, const QString &session)
{
    return db.integer("SELECT 1 FROM pauses WHERE session IN ('', ?) AND until IS NULL", session).has_value();
}

bool wasPausedAt(Database &db, const QString &session, double time)
{
    return db
        .integer("SELECT 1 FROM pauses WHERE session IN ('', ?1) AND since <= ?2 AND (until IS NULL OR until > ?2)",
                 session, time)
        .has_value();
}

bool pausesLiveTurn(Database &db, const QString &session, double time, double now)
{
    // The turn shows that such a pause is over, though the clock has not come to its end yet.
    db.run("UPDATE pauses SET until = ?2 WHERE session IN ('', ?1) AND since <= ?2 AND until > ?3", session,
           std::min(time, now), now);
    return db
        .integer(
            "SELECT 1 FROM pauses WHERE session IN ('', ?1) AND iif(until IS NULL, since <= ?2 OR since > ?3, since "
            "<= ?2 AND ?2 < until AND until <= ?3)",
            session, time, now)
        .has_value();
}

QStringList pausedSessions(Database &db)
{
    return db.texts("SELECT session FROM pauses WHERE until IS NULL ORDER BY session");
}

} // namespace mos
