#include "memory/mentions.h"

#include "text/patterns.h"
#include "text/unicode.h"

namespace mos {
namespace {

constexpr qsizetype maxCharactersRead = 400;
constexpr int maxNameWords = 4;
constexpr size_t wordsBeforeSubject = 2; // "in the"

std::string lettersOf(const QString &name)
{
    QString letters = fold(name);
    letters.removeIf([](QChar c) { return !c.isLetterOrNumber(); });
    return letters.toStdString();
}

bool isSurelyName(const TokenizedText &reading, size_t first, size_t last)
{
    static const QRegularExpression before = pattern(R"(\b(?:{work}|in|on|for|to|about) $)");
    static const QRegularExpression after = pattern(R"(^(?: {work}\b|:))");
    const Token &token = reading.tokens[first];
    return !token.traits.isEnglishWord || reading.text.first(token.begin).right(20).contains(before) ||
           reading.text.mid(reading.tokens[last].end, 20).contains(after);
}

} // namespace

std::vector<ProjectMention> projectsMentioned(const TokenizedText &reading, const Projects &projects)
{
    std::unordered_map<std::string, const QString *> labels;
    for (const Projects::Name &name : projects.names()) {
        for (const QString *form : {&name.given, &name.label})
            labels.emplace(lettersOf(*form), &name.label);
    }
    std::vector<ProjectMention> mentions;
    for (size_t first = 0; !labels.empty() && first < reading.tokens.size(); ++first) {
        std::string letters;
        std::vector<std::string> terms;
        for (size_t at = first;
             reading.tokens[first].isInSequence() && at < reading.tokens.size() && std::ssize(terms) < maxNameWords;
             ++at) {
            if (!reading.tokens[at].isInSequence())
                continue;
            letters += reading.tokens[at].word;
            terms.push_back(reading.tokens[at].term);
            if (const auto found = labels.find(letters); found != labels.end() && (at > first || reading.isTopical(at)))
                mentions.push_back(
                    {*found->second, terms, isSurelyName(reading, first, at), first <= wordsBeforeSubject});
        }
    }
    return mentions;
}

QString projectTurnedTo(const QString &message, const Projects &projects, bool isInFolder)
{
    static const QRegularExpression turning = pattern(R"(\b(?|{turns to project}))");
    static const QRegularExpression naming = pattern(R"(\b(?|{names project}))");
    const QString text = plainLine(safeLeft(message, maxCharactersRead).toString());
    for (const QRegularExpression *expression : {&turning, &naming}) {
        const QStringList captured =
            isInFolder && expression == &naming ? QStringList() : expression->match(text).capturedTexts();
        if (const QString name = captured.mid(1).join(QString()); TokenizedText(name).topicalWordCount() > 0)
            return projects.labelOf(name);
    }
    if (isInFolder || projects.names().empty())
        return {};
    QString only;
    for (const ProjectMention &mention : projectsMentioned(TokenizedText(text), projects)) {
        if (mention.isSure && !only.isEmpty() && !isSameProject(only, mention.label))
            return {};
        only = mention.isSure ? mention.label : only;
    }
    return only;
}

} // namespace mos
