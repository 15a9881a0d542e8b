#include "text/stemmer.h"

#include "text/lexicon.h"

#include <libstemmer.h>

#include <array>
#include <map>
#include <memory>

namespace mos {
namespace {

const char *algorithmFor(const std::string &word)
{
    if (static_cast<unsigned char>(word.front()) < 0x80)
        return "english";
    switch (QString::fromStdString(word).front().script()) {
    case QChar::Script_Cyrillic:
        return "russian";
    case QChar::Script_Greek:
        return "greek";
    case QChar::Script_Arabic:
        return "arabic";
    case QChar::Script_Devanagari:
        return "hindi";
    default:
        return "english";
    }
}

std::string snowballStem(const std::string &word)
{
    thread_local std::map<std::string_view, std::shared_ptr<sb_stemmer>> stemmers;
    const char *algorithm = algorithmFor(word);
    auto &stemmer = stemmers[algorithm];
    if (!stemmer)
        stemmer.reset(sb_stemmer_new(algorithm, "UTF_8"), sb_stemmer_delete);
    if (!stemmer)
        return word;
    const sb_symbol *stem =
        sb_stemmer_stem(stemmer.get(), reinterpret_cast<const sb_symbol *>(word.data()), static_cast<int>(word.size()));
    const auto length = static_cast<size_t>(sb_stemmer_length(stemmer.get()));
    return stem && length > 0 ? std::string(reinterpret_cast<const char *>(stem), length) : word;
}

std::string computeTerm(const std::string &word)
{
    const Lexicon &english = Lexicon::english();
    if (english.rolesOf(word) & grammarRoles)
        return {};
    auto base = english.baseForms.find(word);
    if (base == english.baseForms.end() && word.ends_with('s'))
        base = english.baseForms.find(word.substr(0, word.size() - 1));
    return snowballStem(base == english.baseForms.end() ? word : base->second);
}

} // namespace

std::string termOf(const std::string &word)
{
    if (word.empty())
        return {};
    // A few thousand words make up most of any text, and a look-up costs a tenth of stemming.
    constexpr size_t cacheSize = 1 << 14;
    thread_local std::vector<std::pair<std::string, std::string>> cache(cacheSize);
    auto &[cachedWord, cachedTerm] = cache[std::hash<std::string>()(word) % cacheSize];
    if (cachedWord != word) {
        cachedWord = word;
        cachedTerm = computeTerm(word);
    }
    return cachedTerm;
}

} // namespace mos
