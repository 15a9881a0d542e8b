#include "layers/sessions/records/session_secrets.h"

#include "base/hash.h"
#include "text/comparable.h"

namespace mos {
namespace {

constexpr qsizetype maxAnswerLength = 300;
constexpr qsizetype maxOfferLength = 8000;
constexpr qsizetype maxSecretLength = 256;           // a longer one is a key, which is known by its look
constexpr qsizetype maxCharactersSearched = 1 << 20; // the rest of a longer session is left to Remask
constexpr size_t maxLengths = 64;                    // each is a pass over every later message

qint64 digestOf(QStringView value)
{
    const QByteArrayView bytes(reinterpret_cast<const char *>(value.data()), value.size() * 2);
    return stableHash(bytes) & 0xffffff;
}

bool mayRespond(Role role, const QString &text)
{
    return role == Role::User ? text.size() <= maxAnswerLength
                              : role == Role::Assistant && text.size() <= maxOfferLength;
}

} // namespace

Masked maskAfter(const QString &preceding, Role role, const QString &text)
{
    return findAndMaskSecrets(text, mayRespond(role, text) ? preceding : QString(),
                              role == Role::User ? Adjacent::Question : Adjacent::Request);
}

QStringList secretsRemarkedOn(const QString &prompt, const QString &remark)
{
    const bool mayRemark = std::max(prompt.size(), remark.size()) <= maxQuestionLength;
    return mayRemark ? findAndMaskSecrets(prompt, remark, Adjacent::Remark).secrets : QStringList();
}

SessionSecrets::SessionSecrets(Database &db, qint64 scopeId, QString session)
    : m_db(db), m_scopeId(scopeId), m_session(std::move(session))
{
    for (Rows rows = db.query("SELECT length, digest FROM session_secrets WHERE scope_id = ? AND session = ?", scopeId,
                              m_session);
         rows.next();)
        m_digests.byLength[rows.integer(0)].insert(rows.integer(1));
}

void SessionSecrets::note(const QStringList &secrets, Stored stored)
{
    QStringList fresh;
    for (const QString &secret : secrets) {
        if (m_digests.add(secret))
            fresh << secret;
    }
    if (fresh.isEmpty())
        return;
    QString earlier;
    for (Rows rows = m_db.query("SELECT coalesce(m.text, l.text) FROM sessions s CROSS JOIN messages m ON session_id = "
                                "s.id LEFT JOIN long_texts l ON l.id = long_text_id WHERE scope_id = ? AND name = "
                                "? ORDER BY position DESC",
                                m_scopeId, m_session);
         stored == Stored::Unknown && earlier.size() < maxCharactersSearched && rows.next();)
        earlier += rows.text(0).left(maxCharactersSearched) + '\n';
    for (const QString &secret : std::as_const(fresh)) {
        m_db.run("INSERT OR IGNORE INTO session_secrets VALUES (?, ?, ?, ?, ?)", m_scopeId, m_session,
                 qint64(secret.size()), digestOf(secret),
                 stored == Stored::Yes || earlier.size() >= maxCharactersSearched || earlier.contains(secret));
    }
}

void SessionSecrets::maskInContext(MessageDraft &draft, const QString &preceding) const
{
    Masked answer{draft.text, {}};
    if (mayRespond(draft.role, draft.text) && !preceding.isEmpty())
        answer = maskAfter(preceding, draft.role, draft.text);
    draft.secrets << answer.secrets;
    if (QString text = masked(draft.secrets.isEmpty() ? answer.text : maskRecurrences(answer.text, draft.secrets));
        text != draft.text) {
        draft.ownKey = draft.ownKey != 0 ? draft.ownKey : draft.matchKey;
        draft.setText(std::move(text));
    }
}

bool SecretDigests::add(const QString &secret)
{
    const bool hasRoom = byLength.size() < maxLengths || byLength.contains(secret.size());
    return hasRoom && secret.size() <= maxSecretLength && isDistinctiveSecret(secret) &&
           byLength[secret.size()].insert(digestOf(secret)).second;
}

QStringList SecretDigests::foundIn(const QString &text) const
{
    QSet<QString> found;
    for (qsizetype at = 0; !byLength.empty() && at < text.size(); ++at) {
        if (text[at].isSpace() || !standsAlone(text, at, text.size() - at))
            continue;
        for (const auto &[length, digests] : byLength) {
            const QStringView value = QStringView(text).mid(at, length);
            if (value.size() == length && standsAlone(text, at, length) && digests.contains(digestOf(value)) &&
                isDistinctiveSecret(value))
                found << value.toString();
        }
    }
    return found.values();
}

QString SecretDigests::masked(const QString &text) const
{
    const QStringList found = foundIn(text);
    return found.isEmpty() ? text : maskRecurrences(text, found);
}

} // namespace mos
