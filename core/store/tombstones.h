#pragma once

#include "store/database.h"

#include <map>

namespace mos {

// What was forgotten, kept only as salted hashes. Make one for each transaction.
class Tombstones
{
public:
    static constexpr qint64 everyScope = 0;

    // Unswept: those that have come from the ledger, and whose records may still be in this database.
    enum class View { All, Unswept };

    explicit Tombstones(Database &db, View view = View::All);

    // While any is unswept, only forgettings of the past are repeated, so none is added.
    static bool isSweepDue(Database &db);
    static void markSwept(Database &db);

    // `identity` is any list of strings that names the thing: its kind, and then its scope's mark if it has one.
    void add(const QStringList &identity, double now);
    void remove(const QStringList &identity);
    std::optional<double> forgottenAt(const QStringList &identity);

    // `asName`: it is an ordinary word too, and counts only where it is written as a name.
    void addPhrase(qint64 scopeId, const QString &phrase, double now, bool asName = false);

    // Whether text written at `time` holds, as whole words, a phrase that was forgotten later, though not after
    // `latest`. Saying it anew is remembered.
    [[nodiscard]] bool holdsPhrase(qint64 scopeId, const QString &text, double time,
                                   double latest = std::numeric_limits<double>::max()) const;
    [[nodiscard]] std::vector<qint64> scopesOfPhrases() const;

    [[nodiscard]] bool isEmpty() const { return !m_hasIdentities && m_phrases.empty(); }

private:
    struct Phrase
    {
        QByteArray digest;
        qint64 scopeId;
        qint64 filter;
        double forgottenAt;
    };

    [[nodiscard]] bool holdsAny(QStringView text, qsizetype length, const std::vector<const Phrase *> &phrases) const;

    Database &m_db;
    int m_minUnswept;
    bool m_isMuted;
    bool m_hasIdentities;
    std::vector<QByteArray> m_salts; // this memory's own comes first
    std::multimap<QString, QString> m_otherMarks;
    std::map<std::pair<bool, qsizetype>, std::vector<Phrase>> m_phrases; // by whether as a name, and length
};

} // namespace mos
