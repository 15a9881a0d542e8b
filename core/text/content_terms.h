#pragma once

#include <QString>

#include <string>
#include <vector>

namespace mos {

// Whether the word only frames a statement, as "remember" and "actually" do.
bool isFraming(std::string_view word);

// What a statement says, whoever puts it: "I work at Altair" and "The user works at Altair" have the same terms.
struct ContentTerms
{
    explicit ContentTerms(QStringView text);

    [[nodiscard]] bool has(const std::string &term) const;
    [[nodiscard]] size_t countIn(const ContentTerms &other) const;
    // From 0 to 1; 0 if there are no terms.
    [[nodiscard]] double shareIn(const ContentTerms &other) const;
    [[nodiscard]] bool isWithin(const ContentTerms &other) const
    {
        return !terms.empty() && countIn(other) == terms.size();
    }

    std::vector<std::string> terms; // in order, each once
    bool negated = false;
};

} // namespace mos
