#pragma once

#include "store/database.h"

#include <map>

namespace mos {

// What was forgotten, kept only as salted hashes. Make one for each transaction.
class Tombstones
{
public:
    static constexpr qint64 everyScope = 0;

    explicit Tombstones(Database &db);

    // `identity` is any list of strings that names the thing, its kind first.
    void add(const QStringList &identity, double now);
    std::optional<double> forgottenAt(const QStringList &identity);

    void addPhrase(qint64 scopeId, const QString &phrase, double now, bool wholeWords = false);

    // Whether text written at `time` holds a phrase that was forgotten later. Saying it anew is remembered.
    [[nodiscard]] bool holdsPhrase(qint64 scopeId, const QString &text, double time) const;

    [[nodiscard]] bool isEmpty() const { return !m_hasIdentities && m_phrasesByLength.empty(); }

private:
    struct Phrase
    {
        QByteArray digest;
        qint64 scopeId;
        qint64 filter;
        double forgottenAt;
        bool wholeWords;
    };

    [[nodiscard]] QByteArray digestOf(QStringView text) const;

    Database &m_db;
    QByteArray m_salt;
    bool m_hasIdentities;
    std::map<qsizetype, std::vector<Phrase>> m_phrasesByLength;
};

} // namespace mos
