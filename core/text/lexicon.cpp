#include "text/lexicon.h"

#include "base/files.h"
#include "text/unicode.h"

#include <QHash>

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
    };
    const QStringList forms = fold(entry).split('/');
    for (const QString &form : forms) {
        if (section == "months")
            lexicon.months[form.toStdString()] = ordinal;
        else if (section == "forms")
            lexicon.baseForms[form.toStdString()] = forms.first().toStdString();
        else if (roleOfSection.contains(section))
            lexicon.roles[form.toStdString()] |= roleOfSection[section];
        else
            qFatal("Unknown section [%s] in the lexicon %s", qPrintable(section), qPrintable(lexicon.code));
    }
}

Lexicon load(const QString &fileName)
{
    Lexicon lexicon;
    lexicon.code = fileName.section('.', 0, 0);
    QString section;
    int ordinal = 0;
    for (const QString &line : QString::fromUtf8(readResource("lexicon/" + fileName)).split('\n')) {
        if (line.startsWith('[')) {
            section = line.trimmed().mid(1).chopped(1);
            ordinal = 0;
        } else if (!line.startsWith('#')) {
            for (const QString &entry : line.simplified().split(' ', Qt::SkipEmptyParts))
                addEntry(lexicon, section, entry, ++ordinal);
        }
    }
    return lexicon;
}

} // namespace

WordRoles Lexicon::rolesOf(const std::string &word) const
{
    const auto found = roles.find(word);
    return found == roles.end() ? WordRoles() : found->second;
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
