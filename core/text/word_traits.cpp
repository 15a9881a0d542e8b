#include "text/word_traits.h"

#include "text/stemmer.h"

#include <unordered_set>

#include <QHash>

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

KnownWord workOut(const std::string &word)
{
    const Lexicon &english = Lexicon::english();
    KnownWord known{termOf(word), {.englishRoles = {}, .isEnglishWord = english.commonnessOf(word) != Commonness::Rare}};
    known.traits.isVague = isVagueEnglishTerm(known.term);
    return known;
}

// These make up most of any text, and a look-up costs a fraction of stemming.
QHash<QByteArrayView, KnownWord> listedWords()
{
    if (Lexicon::all().size() > std::numeric_limits<quint32>::digits)
        qFatal("There are more lexicons than WordTraits has bits for");
    QHash<QByteArrayView, KnownWord> words;
    for (const auto &[word, commonness] : Lexicon::englishFrequencies())
        words.insert(word, workOut(word));
    for (size_t place = 0; place < Lexicon::all().size(); ++place) {
        for (const auto &[word, roles] : Lexicon::all()[place].roles) {
            WordTraits &traits = (words.contains(word) ? words[word] : words[word] = workOut(word)).traits;
            traits.lexicons |= 1U << place;
            traits.englishRoles |= place == 0 ? roles : WordRoles();
        }
    }
    return words;
}

} // namespace

KnownWord lookUpWord(const std::string &word)
{
    static const QHash<QByteArrayView, KnownWord> listed = listedWords();
    const auto found = listed.constFind(word);
    return found != listed.constEnd() ? *found : workOut(word);
}

} // namespace mos
