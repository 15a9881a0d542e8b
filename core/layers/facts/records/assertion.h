#pragma once

#include "layers/facts/records/claim.h"
#include "text/amounts.h"
#include "text/statement_classifier.h"

#include <map>
#include <set>

namespace mos {

// What a text is about and which values it gives, however it is put. A fitted model tells from two of them whether
// the later takes the place of the earlier.
class Assertion
{
public:
    struct Bearing
    {
        // Probabilities.
        double replaces = 0; // and it says so
        double clashes = 0;  // the two cannot both hold
        // It gives another value, or drops or denies theirs. Two pieces of news on one subject do neither.
        bool opposes = false;
        bool isKnownRival = false; // the two values are listed under one subject
        bool movesAway = false;    // it moves the subject of their value to something that is not listed
    };

    explicit Assertion(std::shared_ptr<const TokenizedText> reading);
    // `marksChange`: the words around it, such as "No, that's wrong", say so.
    explicit Assertion(const QString &text, bool marksChange = false);

    // Two that bear on each other have one in common. They are stored.
    [[nodiscard]] std::vector<qint64> keys() const;

    // As in the bearing, and much quicker.
    [[nodiscard]] bool opposes(const Assertion &older) const;
    [[nodiscard]] Bearing bearingOn(const Assertion &older) const;
    [[nodiscard]] FeatureNames featuresAgainst(const Assertion &older) const;

    // The values that this one gives up, by its own words or by taking the place of those others.
    [[nodiscard]] std::set<std::string> valuesGivenUp(const std::vector<const Assertion *> &replaced) const;
    // Whether the other text has one of them, and none of this one's own.
    [[nodiscard]] bool outdates(const Assertion &other, const std::set<std::string> &givenUp) const;
    // Whether the older one gives further values, which this one does not touch.
    [[nodiscard]] bool leavesPartOf(const Assertion &older) const;
    [[nodiscard]] bool sharesUncommonWord(const Assertion &other) const;
    [[nodiscard]] bool givesOtherAmount(const Assertion &other) const { return differ(m_amounts, other.m_amounts); }

    [[nodiscard]] size_t wordCount() const { return m_words.size(); } // but for grammar
    [[nodiscard]] const StatementKind &kind() const;
    [[nodiscard]] bool marksChange() const;

private:
    struct Word
    {
        std::string term;
        std::string sort;      // common, rare or name; or for a figure its shape
        std::string qualifier; // the topical word just before it
        int clause = 0;
        bool isFigure = false;
        bool isDropped = false; // "instead of Redis"
        int begin = 0;
    };
    struct Subject
    {
        std::set<std::string> values;
        std::set<std::string> dropped;
        int clause = 0;
    };

    void readWords();
    [[nodiscard]] const Word *find(const std::string &term) const;
    [[nodiscard]] bool hasFigureLike(const Word &figure) const;
    [[nodiscard]] bool namesNewPlace() const;
    [[nodiscard]] std::set<std::string> values() const;
    [[nodiscard]] const Claim &claim() const;
    [[nodiscard]] FeatureNames signsOfValues(const Assertion &older) const;
    [[nodiscard]] FeatureNames sharedWords(const Assertion &older) const;
    [[nodiscard]] FeatureNames sharedSubjects(const Assertion &older) const;

    std::shared_ptr<const TokenizedText> m_reading;
    std::vector<Word> m_words;
    std::map<std::string_view, Subject> m_subjects;
    Amounts m_amounts;
    std::set<std::string> m_people; // "sister", "dog"
    bool m_isMarked = false;
    bool m_moves = false;
    bool m_isNegated = false;
    bool m_isAboutSpeaker = false;
    mutable std::optional<StatementKind> m_kind;
    mutable std::optional<bool> m_marksChange;
    mutable std::optional<Claim> m_claim;
};

} // namespace mos
