#include "text/subjects.h"

#include "base/files.h"

namespace mos {
namespace {

constexpr int maxPhraseWords = 3;

struct Listed
{
    std::string subject;
    std::string value;
};
using Phrases = std::unordered_map<std::string, std::vector<Listed>>;

// A value is a name, and "Rails" is not "rail".
void extend(std::string &phrase, const Token &token, bool isValue)
{
    phrase.append(isValue || token.term.empty() ? token.word : token.term).append(" ");
}

void add(Phrases &phrases, const QString &form, const Listed &listed)
{
    std::string phrase;
    for (const Token &token : analyze(form)) {
        if (token.isInSequence()) {
            extend(phrase, token, !listed.value.empty());
            phrases.try_emplace(phrase); // so that a reader knows whether to go on
        }
    }
    phrases[phrase].push_back(listed);
}

// The words that speak of subjects, then the values.
const std::array<Phrases, 2> &listedPhrases()
{
    static const auto all = [] {
        std::array<Phrases, 2> read;
        for (const QString &line : QString::fromUtf8(readResource("subjects.txt")).split('\n', Qt::SkipEmptyParts)) {
            if (line.startsWith('#'))
                continue;
            const QStringList words = line.section(':', 0, 0).split(' ', Qt::SkipEmptyParts);
            const std::string subject = words.front().toStdString();
            for (const QString &word : words)
                add(read[0], word, {subject, {}});
            for (const QString &forms : line.section(':', 1).split(' ', Qt::SkipEmptyParts)) {
                for (const QString &form : forms.split('/'))
                    add(read[1], form, {subject, forms.section('/', 0, 0).toStdString()});
            }
        }
        return read;
    }();
    return all;
}

} // namespace

std::vector<SubjectMention> subjectsIn(const TokenizedText &reading)
{
    std::vector<SubjectMention> mentions;
    for (const bool ofValues : {false, true}) {
        const Phrases &phrases = listedPhrases()[size_t(ofValues)];
        for (size_t first = 0; first < reading.tokens.size(); ++first) {
            std::string phrase;
            int words = 0;
            for (size_t at = first;
                 reading.tokens[first].isInSequence() && at < reading.tokens.size() && words < maxPhraseWords; ++at) {
                if (!reading.tokens[at].isInSequence())
                    continue;
                extend(phrase, reading.tokens[at], ofValues);
                const auto found = phrases.find(phrase);
                if (found == phrases.end())
                    break;
                // One language's noun may be another's grammar.
                const bool isGrammar = ++words == 1 && reading.isGrammar(at);
                for (size_t next = 0; !isGrammar && next < found->second.size(); ++next)
                    mentions.push_back({found->second[next].subject, found->second[next].value, first});
            }
        }
    }
    return mentions;
}

std::vector<std::string> valueTermsOf(const Token &token)
{
    static const auto bySubject = [] {
        std::unordered_map<std::string, std::vector<std::string>> all;
        for (const auto &[phrase, listings] : listedPhrases()[1]) {
            const std::vector<Token> words = analyze(QString::fromStdString(phrase));
            // "Render" and "Fly" are more often verbs.
            for (size_t next = 0; words.size() == 1 && !words.front().traits.isEnglishWord && next < listings.size();
                 ++next)
                all[listings[next].subject].push_back(words.front().term);
        }
        return all;
    }();
    std::vector<std::string> terms;
    const auto spokenOf = listedPhrases()[0].find(token.term + ' ');
    for (size_t next = 0; spokenOf != listedPhrases()[0].end() && next < spokenOf->second.size(); ++next) {
        if (const auto values = bySubject.find(spokenOf->second[next].subject); values != bySubject.end())
            terms.insert(terms.end(), values->second.begin(), values->second.end());
    }
    return terms;
}

} // namespace mos
