#include "text/stemmer.h"

#include "text/unicode.h"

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

// The word as it is if the library has no such algorithm.
std::string snowballStem(const std::string &word, std::string_view algorithm)
{
    thread_local std::map<std::string, std::shared_ptr<sb_stemmer>, std::less<>> stemmers;
    auto known = stemmers.find(algorithm);
    if (known == stemmers.end()) {
        known = stemmers.emplace(algorithm, nullptr).first;
        known->second.reset(sb_stemmer_new(known->first.c_str(), "UTF_8"), sb_stemmer_delete);
    }
    const auto &stemmer = known->second;
    if (!stemmer)
        return word;
    const sb_symbol *stem =
        sb_stemmer_stem(stemmer.get(), reinterpret_cast<const sb_symbol *>(word.data()), static_cast<int>(word.size()));
    const auto length = static_cast<size_t>(sb_stemmer_length(stemmer.get()));
    return stem && length > 0 ? std::string(reinterpret_cast<const char *>(stem), length) : word;
}

} // namespace

std::string termOf(const std::string &word)
{
    const Lexicon &english = Lexicon::english();
    if (word.empty() || (english.rolesOf(word) & grammarRoles))
        return {};
    auto base = english.baseForms.find(word);
    if (base == english.baseForms.end() && word.ends_with('s'))
        base = english.baseForms.find(word.substr(0, word.size() - 1));
    const std::string &form = base == english.baseForms.end() ? word : base->second;
    return snowballStem(form, algorithmFor(form));
}

std::string stemIn(const Lexicon &language, QStringView word)
{
    constexpr size_t minStemLength = 3;
    QString form = word.toString().toLower().normalized(QString::NormalizationForm_C);
    const std::string folded = fold(form).toStdString();
    for (const auto &[ending, replacement] : language.endings) {
        if (folded.ends_with(ending) && folded.size() >= ending.size() + (replacement.isEmpty() ? minStemLength : 1)) {
            form = form.left(form.size() - std::ssize(ending)) + replacement;
            break;
        }
    }
    // Snowball's rules need the accents, which many people leave out when they search.
    return fold(QString::fromStdString(snowballStem(form.toStdString(), language.code.toStdString()))).toStdString();
}

} // namespace mos
