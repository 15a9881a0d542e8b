#include "sessions/session_secrets.h"

#include "base/hash.h"
#include "text/comparable.h"
#include "text/secrets.h"

namespace mos {
namespace {

constexpr qsizetype maxAnswerLength = 300;
constexpr qsizetype maxSecretLength = 256; // a longer one is a key, which is known by its look
constexpr size_t maxLengths = 64;          // each is a pass over every later message

qint64 digestOf(QStringView value)
{
    const QByteArrayView bytes(reinterpret_cast<const char *>(value.data()), value.size() * 2);
    return stableHash(bytes) & 0xffffff;
}

} // namespace

SessionSecrets::SessionSecrets(Database &db, qint64 scopeId, QString session)
    : m_db(db), m_scopeId(scopeId), m_session(std::move(session))
{
    for (Rows rows = db.query("SELECT length, digest FROM session_secrets WHERE scope_id = ? AND session = ?", scopeId,
                              m_session);
         rows.next();)
        m_digests[rows.integer(0)].insert(rows.integer(1));
}

void SessionSecrets::note(const QStringList &secrets)
{
    for (const QString &secret : secrets) {
        const bool hasRoom = m_digests.size() < maxLengths || m_digests.contains(secret.size());
        if (hasRoom && secret.size() <= maxSecretLength && isDistinctiveSecret(secret) &&
            m_digests[secret.size()].insert(digestOf(secret)).second)
            m_db.run("INSERT OR IGNORE INTO session_secrets VALUES (?, ?, ?, ?)", m_scopeId, m_session,
                     qint64(secret.size()), digestOf(secret));
    }
}

void SessionSecrets::maskAnswer(MessageDraft &draft, const QString &preceding) const
{
    Masked answer{draft.text, {}};
    if (draft.role == Role::User && !preceding.isEmpty() && draft.text.size() <= maxAnswerLength)
        answer = findAndMaskSecrets(draft.text, preceding);
    draft.secrets << answer.secrets;
    if (QString text = masked(draft.secrets.isEmpty() ? answer.text : maskRecurrences(answer.text, draft.secrets));
        text != draft.text)
        draft.setText(std::move(text));
}

QStringList SessionSecrets::foundIn(const QString &text) const
{
    QSet<QString> found;
    for (qsizetype at = 0; !m_digests.empty() && at < text.size(); ++at) {
        if (text[at].isSpace() || !standsAlone(text, at, text.size() - at))
            continue;
        for (const auto &[length, digests] : m_digests) {
            const QStringView value = QStringView(text).mid(at, length);
            if (value.size() == length && standsAlone(text, at, length) && digests.contains(digestOf(value)) &&
                isDistinctiveSecret(value))
                found << value.toString();
        }
    }
    return found.values();
}

QString SessionSecrets::masked(const QString &text) const
{
    const QStringList found = foundIn(text);
    return found.isEmpty() ? text : maskRecurrences(text, found);
}

} // namespace mos
