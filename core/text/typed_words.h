#pragma once

#include <QString>

#include <string>
#include <vector>

namespace mos {

// What someone has typed into a search box so far. The last word may be unfinished, unless a space follows it.
class TypedWords
{
public:
    struct Word
    {
        std::vector<std::string> terms; // any of these
        std::string prefix;             // or, if it is unfinished, any that starts so
    };

    struct Span
    {
        int begin;
        int end;
    };

    explicit TypedWords(const QString &text = {});

    [[nodiscard]] const std::vector<Word> &words() const { return m_words; }
    [[nodiscard]] bool isEmpty() const { return m_words.empty(); }

    // Where any of the words stands in a text, in order and without overlaps.
    [[nodiscard]] std::vector<Span> spansIn(QStringView text) const;
    [[nodiscard]] bool allStandIn(QStringView text) const;

private:
    std::vector<Word> m_words;
};

} // namespace mos
