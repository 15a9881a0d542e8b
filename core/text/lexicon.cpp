#include "text/lexicon.h"

#include "base/files.h"
#include "text/unicode.h"

#include <QHash>

#include <algorithm>

namespace mos {
namespace {

void addEntry(Lexicon &lexicon, const QString &section, const QString &entry, int ordinal)
{
    static const QHash<QString, WordRole> roleOfSection = {
        {"function", WordRole::Function},
        {"self", WordRole::Self},
        {"possessive", WordRole::Possessive},
        {"addressee", WordRole::Addressee},
        {"definite", WordRole::Definite},
        {"social", WordRole::Social},
        {"generic", WordRole::Generic},
        {"recollection", WordRole::Recollection},
        {"past", WordRole::Past},
        {"question", WordRole::Question},
        {"modal", WordRole::Modal},
        {"rule", WordRole::Rule},
        {"contrast", WordRole::Contrast},
        {"modifier", WordRole::Modifier},
        {"stative", WordRole::Stative},
        {"anaphor", WordRole::Anaphor},
    };
    if (section == "letters") {
        lexicon.letters += entry;
        return;
    }
    if (section == "endings") {
        lexicon.endings.emplace_back(fold(entry.section('=', 0, 0)).toStdString(), entry.section('=', 1));
        return;
    }
    const QStringList forms = fold(entry).split('/');
    for (const QString &form : forms) {
        if (section == "months")
            lexicon.months[form.toStdString()] = ordinal;
        else if (section == "time")
            lexicon.timeWords[form.section('=', 0, 0).toStdString()] = entry.section('=', 1).toStdString();
        else if (section == "forms")
            lexicon.baseForms[form.toStdString()] = forms.first().toStdString();
        else if (roleOfSection.contains(section))
            lexicon.roles[form.toStdString()] |= roleOfSection[section];
        else
            qFatal("Unknown section [%s] in the lexicon %s", qPrintable(section), qPrintable(lexicon.code));
    }
}

// Calls `add` with the section, each entry, and its place in the section, counted from 1.
void readSections(const QString &resource, const std::function<void(const QString &, const QString &, int)> &add)
{
    QString section;
    int ordinal = 0;
    for (const QString &line : QString::fromUtf8(readResource(resource)).split('\n')) {
        if (line.startsWith('[')) {
            section = line.trimmed().mid(1).chopped(1);
            ordinal = 0;
        } else if (!line.startsWith('#')) {
            for (const QString &entry : line.simplified().split(' ', Qt::SkipEmptyParts))
                add(section, entry, ++ordinal);
        }
    }
}

Lexicon load(const QString &fileName)
{
    Lexicon lexicon;
    lexicon.code = fileName.section('.', 0, 0);
    readSections("lexicon/" + fileName, [&](const QString &section, const QString &entry, int ordinal) {
        addEntry(lexicon, section, entry, ordinal);
    });
    return lexicon;
}

} // namespace

WordRoles Lexicon::rolesOf(const std::string &word) const
{
    const auto found = roles.find(word);
    return found == roles.end() ? WordRoles() : found->second;
}

const std::unordered_map<std::string, Commonness> &Lexicon::englishFrequencies()
{
    static const auto listed = [] {
        std::unordered_map<std::string, Commonness> words;
        readSections("word-frequency/en.txt", [&](const QString &section, const QString &entry, int) {
            words[entry.toStdString()] = section == u"common" ? Commonness::Common : Commonness::Familiar;
        });
        return words;
    }();
    return listed;
}

Commonness Lexicon::commonnessOf(const std::string &word) const
{
    const auto found = englishFrequencies().find(word);
    return found != englishFrequencies().end() ? found->second : commonnessOfUnlisted(word);
}

Commonness Lexicon::commonnessOfUnlisted(const std::string &word) const
{
    // With no list for the language, length stands in: common words are short.
    const auto length = std::ranges::count_if(word, [](char byte) { return (byte & 0xc0) != 0x80; });
    if (length < 3 || std::isdigit(static_cast<unsigned char>(word.front())))
        return Commonness::Common;
    if (this == &english() || length >= 8)
        return Commonness::Rare;
    return length >= 5 ? Commonness::Familiar : Commonness::Common;
}

const std::vector<Lexicon> &Lexicon::all()
{
    static const std::vector<Lexicon> lexicons = [] {
        std::vector<Lexicon> loaded{load("en.txt")};
        for (const QString &name : listResources("lexicon")) {
            if (name != "en.txt")
                loaded.push_back(load(name));
        }
        return loaded;
    }();
    return lexicons;
}

} // namespace mos
