#include "text/word_traits.h"

#include "text/stemmer.h"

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

quint32 lexiconsListing(const std::string &word)
{
    static const auto listed = [] {
        if (Lexicon::all().size() > std::numeric_limits<quint32>::digits)
            qFatal("There are more lexicons than WordTraits has bits for");
        std::unordered_map<std::string, quint32> words;
        for (size_t place = 0; place < Lexicon::all().size(); ++place) {
            for (const auto &entry : Lexicon::all()[place].roles)
                words[entry.first] |= 1U << place;
        }
        return words;
    }();
    const auto found = listed.find(word);
    return found == listed.end() ? 0 : found->second;
}

} // namespace

const KnownWord &lookUpWord(const std::string &word)
{
    // A few thousand words make up most of any text, and a look-up costs a tenth of stemming.
    constexpr size_t cacheSize = 1 << 14;
    thread_local std::vector<KnownWord> cache(cacheSize);
    KnownWord &known = cache[std::hash<std::string>()(word) % cacheSize];
    if (known.word != word) {
        const Lexicon &english = Lexicon::english();
        known.word = word;
        known.term = termOf(word);
        known.traits = {english.rolesOf(word), lexiconsListing(word), english.commonnessOf(word) != Commonness::Rare,
                        isVagueEnglishTerm(known.term)};
    }
    return known;
}

} // namespace mos
