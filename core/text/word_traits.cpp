#include "text/word_traits.h"

#include "text/stemmer.h"

#include <bit>
#include <unordered_set>

namespace mos {
namespace {

bool isVagueEnglishTerm(const std::string &term)
{
    static const std::unordered_set<std::string> terms = [] {
        std::unordered_set<std::string> stems;
        for (const auto &[word, roles] : Lexicon::english().roles) {
            if (roles & (WordRole::Generic | WordRole::Recollection))
                stems.insert(termOf(word));
        }
        return stems;
    }();
    return terms.contains(term);
}

KnownWord workOut(const std::string &word, Commonness commonness)
{
    KnownWord known{termOf(word), {.englishRoles = {}, .isEnglishWord = commonness != Commonness::Rare}};
    known.traits.isVague = isVagueEnglishTerm(known.term);
    return known;
}

// The words of all the lists, which make up most of any text. Open addressing with a byte of each hash apart, since
// recall looks up thousands for one prompt, and each wait for memory costs as much as stemming.
class ListedWords
{
public:
    ListedWords()
    {
        if (Lexicon::all().size() > std::numeric_limits<quint32>::digits)
            qFatal("There are more lexicons than WordTraits has bits for");
        size_t count = Lexicon::englishFrequencies().size();
        for (const Lexicon &lexicon : Lexicon::all())
            count += lexicon.roles.size();
        m_tags.resize(std::bit_ceil(count + (count / 2)));
        m_words.resize(m_tags.size());
        for (const auto &entry : Lexicon::englishFrequencies())
            add(entry.first);
        for (size_t place = 0; place < Lexicon::all().size(); ++place) {
            for (const auto &[word, roles] : Lexicon::all()[place].roles) {
                WordTraits &traits = add(word).traits;
                traits.lexicons |= 1U << place;
                traits.englishRoles |= place == 0 ? roles : WordRoles();
            }
        }
    }

    [[nodiscard]] const KnownWord *find(const std::string &word) const
    {
        const size_t place = placeOf(word).first;
        return m_tags[place] == 0 ? nullptr : &m_words[place].second;
    }

private:
    // With its tag, which is never 0.
    [[nodiscard]] std::pair<size_t, quint8> placeOf(const std::string &word) const
    {
        const size_t hash = std::hash<std::string>()(word);
        const auto tag = static_cast<quint8>((hash >> 24U) | 1U);
        size_t place = hash & (m_tags.size() - 1);
        while (m_tags[place] != 0 && (m_tags[place] != tag || m_words[place].first != word))
            place = (place + 1) & (m_tags.size() - 1);
        return {place, tag};
    }

    KnownWord &add(const std::string &word)
    {
        const auto [place, tag] = placeOf(word);
        if (std::exchange(m_tags[place], tag) == 0)
            m_words[place] = {word, workOut(word, Lexicon::english().commonnessOf(word))};
        return m_words[place].second;
    }

    std::vector<quint8> m_tags;
    std::vector<std::pair<std::string, KnownWord>> m_words;
};

} // namespace

KnownWord lookUpWord(const std::string &word)
{
    static const ListedWords listed;
    const KnownWord *known = listed.find(word);
    return known ? *known : workOut(word, Lexicon::english().commonnessOfUnlisted(word));
}

} // namespace mos
