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

QByteArray digestOf(const QByteArray &salt, QStringView text)
{
    return QCryptographicHash::hash(salt + text.toUtf8(), QCryptographicHash::Sha256).left(16);
}

} // namespace

Tombstones::Tombstones(Database &db, View view)
    : m_db(db), m_minUnswept(view == View::Unswept ? 1 : 0), m_isMuted(isSweepDue(db)),
      m_hasIdentities(db.integer("SELECT 1 FROM tombstones WHERE unswept >= ?", m_minUnswept).has_value())
{
    for (Rows rows =
             db.query("SELECT value FROM meta WHERE name = 'tombstone_salt' UNION ALL SELECT salt FROM other_salts");
         rows.next();)
        m_salts.push_back(rows.bytes(0));
    for (Rows rows = db.query("SELECT mark, other FROM other_marks"); rows.next();)
        m_otherMarks.emplace(rows.text(0), rows.text(1));
    for (Rows rows = db.query(
             "SELECT as_name, length, digest, scope_id, filter, forgotten_at FROM phrase_tombstones WHERE unswept >= ?",
             m_minUnswept);
         rows.next();)
        m_phrases[{rows.integer(0) != 0, rows.integer(1)}].push_back(
            {rows.bytes(2), rows.integer(3), rows.integer(4), rows.real(5)});
}

bool Tombstones::isSweepDue(Database &db)
{
    return db.integer("SELECT 1 FROM tombstones WHERE unswept UNION ALL SELECT 1 FROM phrase_tombstones WHERE unswept")
        .has_value();
}

void Tombstones::markSwept(Database &db)
{
    db.run("UPDATE tombstones SET unswept = 0 WHERE unswept");
    db.run("UPDATE phrase_tombstones SET unswept = 0 WHERE unswept");
}

// A second forgetting is always later than the first, also after the clock has been put back.
void Tombstones::add(const QStringList &identity, double now)
{
    if (m_isMuted)
        return;
    m_db.run("INSERT OR REPLACE INTO tombstones SELECT ?1, max(?2, coalesce(max(forgotten_at) + 0.001, 0)), 0 FROM "
             "tombstones WHERE digest = ?1",
             digestOf(m_salts.front(), identity.join(QChar::Null)), now);
    m_hasIdentities = true;
}

void Tombstones::remove(const QStringList &identity)
{
    for (const QByteArray &salt : m_salts)
        m_db.run("DELETE FROM tombstones WHERE digest = ?", digestOf(salt, identity.join(QChar::Null)));
}

std::optional<double> Tombstones::forgottenAt(const QStringList &identity)
{
    if (!m_hasIdentities)
        return std::nullopt;
    QStringList spellings = {identity.join(QChar::Null)};
    for (auto [mark, end] = m_otherMarks.equal_range(identity.value(1)); mark != end; ++mark) {
        QStringList other = identity;
        other[1] = mark->second;
        spellings << other.join(QChar::Null);
    }
    std::optional<double> latest;
    for (const QByteArray &salt : m_salts) {
        for (const QString &spelling : std::as_const(spellings)) {
            if (Rows rows = m_db.query("SELECT forgotten_at FROM tombstones WHERE digest = ? AND unswept >= ?",
                                       digestOf(salt, spelling), m_minUnswept);
                rows.next())
                latest = std::max(latest.value_or(0), rows.real(0));
        }
    }
    return latest;
}

void Tombstones::addPhrase(qint64 scopeId, const QString &phrase, double now, bool asName)
{
    if (m_isMuted)
        return;
    const QString text = comparableText(phrase);
    const Phrase &added = m_phrases[{asName, text.size()}].emplace_back(
        Phrase{digestOf(m_salts.front(), text), scopeId, RollingHash(text).filter(), now});
    m_db.run(
        "INSERT OR REPLACE INTO phrase_tombstones SELECT ?1, ?2, ?3, ?4, max(?5, coalesce(max(forgotten_at) + "
        "0.001, 0)), min(?6, coalesce(min(as_name), 1)), 0 FROM phrase_tombstones WHERE digest = ?1 AND scope_id = ?2",
        added.digest, scopeId, static_cast<qint64>(text.size()), added.filter, now, asName);
}

bool Tombstones::holdsPhrase(qint64 scopeId, const QString &text, double time, double latest) const
{
    std::map<bool, QString> comparable;
    for (const auto &[kind, phrases] : m_phrases) {
        const auto [asName, length] = kind;
        std::vector<const Phrase *> inForce;
        for (const Phrase &phrase : phrases) {
            if ((phrase.scopeId == scopeId || phrase.scopeId == everyScope) && time <= phrase.forgottenAt &&
                phrase.forgottenAt <= latest)
                inForce.push_back(&phrase);
        }
        if (inForce.empty())
            continue;
        if (!comparable.contains(asName))
            comparable[asName] = asName ? comparableNames(text) : comparableText(text);
        if (holdsAny(comparable[asName], length, inForce))
            return true;
    }
    return false;
}

bool Tombstones::holdsAny(QStringView text, qsizetype length, const std::vector<const Phrase *> &phrases) const
{
    RollingHash hash(text.left(length));
    for (qsizetype at = 0; at + length <= text.size(); ++at) {
        if (at > 0)
            hash.slide(text[at - 1], text[at + length - 1]);
        for (const Phrase *phrase : phrases) {
            const auto isItsSalt = [&](const QByteArray &salt) {
                return phrase->digest == digestOf(salt, text.sliced(at, length));
            };
            if (phrase->filter == hash.filter() && standsAlone(text, at, length) &&
                std::ranges::any_of(m_salts, isItsSalt))
                return true;
        }
    }
    return false;
}

std::vector<qint64> Tombstones::scopesOfPhrases() const
{
    return m_db.integers("SELECT DISTINCT scope_id FROM phrase_tombstones WHERE unswept >= ?", m_minUnswept);
}

} // namespace mos
