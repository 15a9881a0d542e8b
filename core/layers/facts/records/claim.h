#pragma once

#include <QStringList>

namespace mos {

// A statement read as subject, relation and value, to tell whether two can both be true. It knows English; of any
// other sentence it can tell only the same words from other words.
class Claim
{
public:
    enum class Relation {
        Unrelated, // both can be true, as far as can be told
        Same,
        Clashes,  // they seem to disagree
        Replaces, // and this one says that things have changed
    };

    // `marksChange`: the words around it, such as "No, that's wrong", say so.
    explicit Claim(const QString &statement, bool marksChange = false);

    [[nodiscard]] Relation relationTo(const Claim &older) const;
    [[nodiscard]] bool marksChange() const { return m_marksChange; }
    [[nodiscard]] bool isDenial() const { return m_negated || !m_ended.isEmpty(); }
    // "I" and "my" mean someone else in another speaker's mouth.
    [[nodiscard]] bool isAboutSpeaker() const { return m_aboutSpeaker; }

    // Claims that may bear on each other share the first key, or, if this one ends something, the second. Both are
    // stored.
    [[nodiscard]] qint64 topicKey() const;
    [[nodiscard]] qint64 valueKey() const;
    // The value key of what it says is over: Altair in "I left Altair", Redis in "we use NATS instead of Redis".
    [[nodiscard]] std::optional<qint64> endedKey() const;
    // False if only a claim with the same value can bear on it.
    [[nodiscard]] bool mayExclude() const;

private:
    enum class Kind { Words, Name, Number, Day, Hour };

    QString takeEnded(QString text);
    QString takeNegation(QString text);
    void readParts(const QString &text);
    void readBecoming(const QString &subject, const QString &verb, const QString &value);
    void readWithoutRelation(const QString &text);
    void setValue(const QString &value);
    [[nodiscard]] bool ends(const Claim &older) const;
    [[nodiscard]] Relation rivalryWith(const Claim &older) const;

    QStringList m_subject;
    QString m_relation;
    QStringList m_purpose;
    QStringList m_value;
    QStringList m_ended;
    Kind m_kind = Kind::Words;
    qsizetype m_rivalGroup = -1;
    bool m_single = false;
    bool m_definite = false; // its subject is one particular thing
    bool m_negated = false;
    bool m_marksChange;
    bool m_adds = false;
    bool m_vague = false;   // it may not mean its relation at all, and so replaces nothing
    bool m_passing = false; // its value is a condition, such as "overheating"
    bool m_aboutSpeaker = false;
};

// Whether the words say that something is no longer as it was.
bool speaksOfChange(const QString &text);

} // namespace mos
