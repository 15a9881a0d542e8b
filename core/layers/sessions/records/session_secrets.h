#pragma once

#include "layers/sessions/records/message.h"
#include "store/database.h"
#include "text/secrets.h"

#include <map>
#include <set>

namespace mos {

// As findAndMaskSecrets. `preceding` is the other side's last message.
Masked maskAfter(const QString &preceding, Role role, const QString &text);
// Those of a prompt that only the next one, the remark, shows to be secrets.
QStringList secretsRemarkedOn(const QString &prompt, const QString &remark);

// Secrets, known by their length and a few bits of a hash.
struct SecretDigests
{
    // False for one that is known, or that could not be told from ordinary words.
    bool add(const QString &secret);
    // The ones that the text has.
    [[nodiscard]] QStringList foundIn(const QString &text) const;
    [[nodiscard]] QString masked(const QString &text) const;

    std::map<qsizetype, std::set<qint64>> byLength;
};

// The secrets that were masked in a session. A reply may repeat one with nothing around it that marks it as a secret.
class SessionSecrets
{
public:
    enum class Stored { Unknown, Yes, No };

    SessionSecrets(Database &db, qint64 scopeId, QString session);

    // Needs a transaction that writes. One that the session has stored in clear is marked for Remask.
    void note(const QStringList &secrets, Stored stored = Stored::Unknown);
    // Masks what only the session shows to be a secret: its own again, or one whose label is in `preceding`, the other
    // side's last message. The draft's secrets get those that are new.
    void maskInContext(MessageDraft &draft, const QString &preceding) const;
    [[nodiscard]] QStringList foundIn(const QString &text) const { return m_digests.foundIn(text); }
    [[nodiscard]] QString masked(const QString &text) const { return m_digests.masked(text); }

private:
    Database &m_db;
    qint64 m_scopeId;
    QString m_session;
    SecretDigests m_digests;
};

} // namespace mos
