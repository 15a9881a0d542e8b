#pragma once

#include <QString>

#include <string>
#include <vector>

namespace mos {

// A statement as it is compared with its possible duplicates. Vectors hardly see a number, a name or a "not", so the
// words decide.
class DuplicateSignature
{
public:
    explicit DuplicateSignature(const QString &statement);

    // Whether nothing is lost if this is kept in the other's place: it has the other's numbers, dates, names, denials
    // and words, and adds at most a little.
    [[nodiscard]] bool covers(const DuplicateSignature &other) const;
    // Of their sets of terms.
    [[nodiscard]] double cosine(const DuplicateSignature &other) const;
    // Each once, in order, with one word for those of the same meaning.
    [[nodiscard]] const std::vector<std::string> &terms() const { return m_terms; }

private:
    std::vector<std::string> m_terms;
    std::vector<std::string> m_details;    // as they are written
    std::vector<std::string> m_plainTerms; // of everyday words
    std::vector<std::string> m_words;
    std::vector<std::string> m_names; // the capitalised ones
    std::vector<std::string> m_prepositions;
    bool m_opensWithPreposition = false;
};

} // namespace mos
