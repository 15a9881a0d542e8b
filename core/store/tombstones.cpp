#include "store/tombstones.h"

#include "text/comparable.h"

#include <QCryptographicHash>
#include <QStringList>

namespace mos {
namespace {

// Rabin-Karp over a window of fixed length. Only 16 bits are kept, too few to tell what the phrase was.
class RollingHash
{
public:
    explicit RollingHash(QStringView window)
    {
        for (const QChar c : window) {
            m_value = (m_value + c.unicode()) * base;
            m_oldestWeight *= base;
        }
    }

    void slide(QChar leaving, QChar entering)
    {
        m_value = (m_value - leaving.unicode() * m_oldestWeight + entering.unicode()) * base;
    }

    [[nodiscard]] qint64 filter() const { return static_cast<qint64>(m_value >> 48); }

private:
    static constexpr quint64 base = 0x9e3779b97f4a7c15;
    quint64 m_value = 0;
    quint64 m_oldestWeight = 1;
};

} // namespace

Tombstones::Tombstones(Database &db) : m_db(db), m_hasIdentities(db.integer("SELECT 1 FROM tombstones").has_value())
{
    if (Rows salt = db.query("SELECT value FROM meta WHERE name = 'tombstone_salt'"); salt.next())
        m_salt = salt.bytes(0);
    for (Rows rows =
             db.query("SELECT length, digest, scope_id, filter, forgotten_at, whole_words FROM phrase_tombstones");
         rows.next();)
        m_phrasesByLength[rows.integer(0)].push_back(
            {rows.bytes(1), rows.integer(2), rows.integer(3), rows.real(4), rows.integer(5) != 0});
}

void Tombstones::add(const QStringList &identity, double now)
{
    m_db.run("INSERT OR REPLACE INTO tombstones VALUES (?, ?)", digestOf(identity.join(QChar::Null)), now);
    m_hasIdentities = true;
}

std::optional<double> Tombstones::forgottenAt(const QStringList &identity)
{
    if (!m_hasIdentities)
        return std::nullopt;
    Rows rows =
        m_db.query("SELECT forgotten_at FROM tombstones WHERE digest = ?", digestOf(identity.join(QChar::Null)));
    return rows.next() ? std::optional(rows.real(0)) : std::nullopt;
}

void Tombstones::addPhrase(qint64 scopeId, const QString &phrase, double now, bool wholeWords)
{
    const QString text = comparableText(phrase);
    const Phrase &added = m_phrasesByLength[text.size()].emplace_back(
        Phrase{digestOf(text), scopeId, RollingHash(text).filter(), now, wholeWords});
    m_db.run("INSERT OR REPLACE INTO phrase_tombstones VALUES (?, ?, ?, ?, ?, ?)", added.digest, scopeId,
             static_cast<qint64>(text.size()), added.filter, now, wholeWords);
}

bool Tombstones::holdsPhrase(qint64 scopeId, const QString &text, double time) const
{
    QString comparable;
    for (const auto &[length, phrases] : m_phrasesByLength) {
        std::vector<const Phrase *> inForce;
        for (const Phrase &phrase : phrases) {
            if ((phrase.scopeId == scopeId || phrase.scopeId == everyScope) && time <= phrase.forgottenAt)
                inForce.push_back(&phrase);
        }
        if (inForce.empty())
            continue;
        if (comparable.isNull())
            comparable = comparableText(text);
        const QStringView view = comparable;
        RollingHash hash(view.left(length));
        for (qsizetype at = 0; at + length <= view.size(); ++at) {
            if (at > 0)
                hash.slide(view[at - 1], view[at + length - 1]);
            for (const Phrase *phrase : inForce) {
                if (phrase->filter == hash.filter() && phrase->digest == digestOf(view.sliced(at, length)) &&
                    (!phrase->wholeWords || standsAlone(view, at, length)))
                    return true;
            }
        }
    }
    return false;
}

QByteArray Tombstones::digestOf(QStringView text) const
{
    return QCryptographicHash::hash(m_salt + text.toUtf8(), QCryptographicHash::Sha256).left(16);
}

} // namespace mos
