#pragma once

#include "sessions/message.h"
#include "store/database.h"

#include <map>
#include <set>

namespace mos {

// The secrets that were masked in a session, known by a few bits of a hash. A reply may repeat one with nothing around
// it that marks it as a secret.
class SessionSecrets
{
public:
    SessionSecrets(Database &db, qint64 scopeId, QString session);

    // Needs a transaction that writes.
    void note(const QStringList &secrets);
    // Masks what only the session shows to be a secret: its own again, or an answer to `preceding`, the last reply.
    // The draft's secrets get those that are new.
    void maskAnswer(MessageDraft &draft, const QString &preceding) const;
    // The ones that the text has.
    [[nodiscard]] QStringList foundIn(const QString &text) const;
    [[nodiscard]] QString masked(const QString &text) const;

private:
    Database &m_db;
    qint64 m_scopeId;
    QString m_session;
    std::map<qsizetype, std::set<qint64>> m_digests; // by length
};

} // namespace mos
