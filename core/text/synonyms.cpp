#include "text/synonyms.h"

#include "base/files.h"
#include "text/subjects.h"

#include <span>
#include <unordered_map>

namespace mos {
namespace {

using Synonyms = std::unordered_map<std::string, std::vector<std::string>>;

// Those that hold anywhere, then those of a project.
const std::array<Synonyms, 2> &listedSynonyms()
{
    static const auto all = [] {
        std::array<Synonyms, 2> read;
        bool isInProject = false;
        for (const QString &line : QString::fromUtf8(readResource("synonyms.txt")).split('\n')) {
            isInProject = isInProject || line == u"[in a project]";
            if (line.startsWith('#') || line.startsWith('['))
                continue;
            std::vector<std::string> terms;
            for (const Token &token : analyze(line)) {
                if (!token.term.empty())
                    terms.push_back(token.term);
            }
            for (const std::string &term : terms)
                std::ranges::copy(terms, std::back_inserter(read[size_t(isInProject)][term]));
        }
        return read;
    }();
    return all;
}

} // namespace

std::vector<std::string> synonymsOf(const Token &token, bool isInProject)
{
    std::vector<std::string> terms = isInProject ? valueTermsOf(token) : std::vector<std::string>();
    for (const Synonyms &listed : std::span(listedSynonyms()).first(isInProject ? 2 : 1)) {
        if (const auto found = listed.find(token.term); found != listed.end())
            terms.insert(terms.end(), found->second.begin(), found->second.end());
    }
    std::ranges::sort(terms);
    terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
    std::erase(terms, token.term);
    return terms;
}

} // namespace mos
