#include "recall/query.h"

#include "text/language.h"
#include "text/reminders.h"
#include "text/sentence_classifier.h"
#include "text/splitting.h"
#include "text/statement_classifier.h"
#include "text/synonyms.h"
#include "text/unicode.h"

#include <QSet>

#include <algorithm>
#include <ranges>

namespace mos {
namespace {

constexpr qsizetype maxSentenceLength = 300;
constexpr size_t sentencesAtEachEnd = 150; // of a longer prompt, only these are read, and as many questions between
constexpr qsizetype maxSearchLength = 2000;
constexpr float vagueWeight = 0.6F;
constexpr float minorWeight = 0.4F;
constexpr float speakerNameWeight = 0.1F;
constexpr qint64 minTurnsOfSpeaker = 3;
constexpr int maxVagueTopicalWords = 2;
constexpr double missedByGrammar = 0.4;

bool hasRole(const TokenizedText &reading, WordRoles wanted)
{
    return std::ranges::any_of(reading.roles, [wanted](WordRoles roles) { return bool(roles & wanted); });
}

bool isQuestion(const TokenizedText &reading)
{
    const bool opensAsOne = !reading.roles.empty() && (reading.roles.front() & (WordRole::Question | WordRole::Past));
    return opensAsOne || reading.text.contains('?') || reading.text.contains(u'？');
}

// "Can you", "what should I" and "how do I" ask for something new; "did I" and "have you" ask what happened.
bool isRequest(const TokenizedText &reading)
{
    for (size_t at = 0; at < reading.tokens.size(); ++at) {
        if (reading.roles[at] & WordRole::Past)
            return false;
        if ((reading.roles[at] & WordRole::Modal) ||
            (at > 0 && reading.tokens[at - 1].word == "how" && reading.tokens[at].word == "do"))
            return true;
    }
    return false;
}

bool asksAboutPast(const TokenizedText &reading)
{
    static const std::set<std::string_view> signs = {"before",   "previous", "previously", "earlier", "former",
                                                     "formerly", "used",     "originally", "old",     "history"};
    return std::ranges::any_of(reading.tokens, [](const Token &token) { return signs.contains(token.word); });
}

Query::Answer answerAskedFor(const TokenizedText &reading)
{
    for (size_t at = 0; at + 1 < reading.tokens.size(); ++at) {
        const std::string &word = reading.tokens[at].word;
        const std::string &next = reading.tokens[at + 1].word;
        if (word == "how" && (next == "many" || next == "much"))
            return Query::Answer::Amount;
        if (word == "when" || (word == "how" && next == "long") ||
            ((word == "what" || word == "which") &&
             (next == "date" || namesTime(reading.tokens[at + 1], *reading.language))))
            return Query::Answer::Time;
    }
    return Query::Answer::Any;
}

bool isPersonal(const TokenizedText &reading)
{
    if (!hasRole(reading, WordRole::Self | WordRole::Possessive | WordRole::Addressee))
        return false;
    if (hasRole(reading, WordRole::Recollection))
        return !thingToRemember(reading.text) && !isErrand(reading.text); // these tell, and ask nothing
    return isQuestion(reading) && !isRequest(reading);
}

// Whether "today" and "on Monday" are behind us.
bool looksBack(const TokenizedText &reading)
{
    const auto tellsOfPast = [&](size_t at) {
        return reading.isPastForm(at) || namesTalk(reading.tokens[at], *reading.language);
    };
    return hasRole(reading, WordRole::Past | WordRole::Recollection) ||
           (!isRequest(reading) &&
            std::ranges::any_of(std::views::iota(size_t(0), reading.tokens.size()), tellsOfPast));
}

// "What did we talk about yesterday?" names a time and no topic. Empty for any other sentence.
DateMention periodAskedFor(const TokenizedText &reading, double now)
{
    DateMention date = findDates(reading, now, looksBack(reading));
    bool asks = isQuestion(reading);
    bool saysMore = false;
    for (size_t at = 0; at < reading.tokens.size() && !date.isEmpty(); ++at) {
        const Token &token = reading.tokens[at];
        if (date.spells(token) || !token.isInSequence())
            continue;
        const bool isTalk = namesTalk(token, *reading.language) || (reading.roles[at] & WordRole::Recollection);
        if (reading.isTopical(at) && !isTalk)
            return {};
        asks = asks || (at == 0 && (isTalk || (reading.roles[at] & WordRole::Generic)));
        saysMore = saysMore || !reading.isGrammar(at) || (reading.roles[at] & WordRole::Self);
    }
    return asks || !saysMore ? date : DateMention();
}

// "Where do I work?" has no word that "that works" lacks.
bool asksAboutSelf(const TokenizedText &reading)
{
    return !reading.roles.empty() && (reading.roles.front() & WordRole::Question) && isPersonal(reading) &&
           !hasRole(reading, WordRole::Addressee);
}

Speaker speakerAskedAbout(const TokenizedText &reading)
{
    bool user = false;
    bool assistant = false;
    for (size_t at = 0; at < reading.tokens.size(); ++at) {
        const auto before = reading.before(at);
        const auto after = reading.after(at);
        // The "you" of "can you" and "do you remember" is only being asked.
        const bool courtesy = (before && (reading.roles[*before] & WordRole::Modal)) ||
                              (before && after && reading.tokens[*before].word == "do" && !reading.isTopical(*after));
        user = user || (reading.roles[at] & (WordRole::Self | WordRole::Possessive));
        assistant = assistant || ((reading.roles[at] & WordRole::Addressee) && !courtesy);
    }
    if (user == assistant)
        return Speaker::Nobody;
    return user ? Speaker::User : Speaker::Assistant;
}

bool looksLikeIdentifier(const Token &token)
{
    const auto has = [&](const char *characters) { return token.word.find_first_of(characters) != std::string::npos; };
    if (token.kind == Token::Kind::Identifier)
        return token.word.size() > 3 && has("0123456789_.");
    return token.kind == Token::Kind::Word && has("0123456789") &&
           std::isalpha(static_cast<unsigned char>(token.word[0]));
}

// A bare name or address asks nothing that everybody knows.
double generalityOf(const TokenizedText &reading, const SentenceKind &kind)
{
    return reading.text.contains(' ') || hasRole(reading, grammarRoles) ? probabilityOf(kind.general) : 0;
}

class QueryBuilder
{
public:
    QueryBuilder(const TokenizedText &reading, Searcher &searcher, const PromptOptions &options)
        : m_reading(reading), m_searcher(searcher), m_projects(options.projects), m_isInProject(options.isInProject),
          m_dates(findDates(reading, options.now, looksBack(reading))), m_wordOfToken(reading.tokens.size())
    {}

    Query build(bool keepGrammar)
    {
        const SentenceKind kind = SentenceKind::of(m_reading);
        m_query.recollection = probabilityOf(kind.recollection);
        m_query.general = generalityOf(m_reading, kind);
        m_query.english = m_reading.isEnglish();
        m_query.personal = isPersonal(m_reading);
        m_query.asksFor = answerAskedFor(m_reading);
        m_query.aboutPast = asksAboutPast(m_reading);
        m_query.lexical.favouredSpeaker = speakerAskedAbout(m_reading);
        // Main words first: when there are too many, the other readings are the ones to lose.
        for (const bool main : {true, false}) {
            for (size_t at = 0; at < m_reading.tokens.size(); ++at) {
                const bool wanted = keepGrammar ? !m_reading.tokens[at].term.empty() : !m_reading.isGrammar(at);
                if (wanted && isMain(at) == main)
                    addWord(at);
            }
        }
        findPhrases();
        m_query.subject = subject();
        if (m_speakersNamed.size() == 1)
            m_query.lexical.favouredAuthor = *m_speakersNamed.begin();
        m_query.personal = m_query.personal || (!m_speakersNamed.empty() && isQuestion(m_reading));
        if (m_query.personal) // grammar and the fitted model each miss some
            m_query.recollection = 1 - ((1 - m_query.recollection) * missedByGrammar);
        m_query.lexical.days = std::move(m_dates.days);
        return std::move(m_query);
    }

private:
    [[nodiscard]] bool isMain(size_t at) const
    {
        const Token &token = m_reading.tokens[at];
        if (token.kind != Token::Kind::Character)
            return token.isInSequence() || looksLikeIdentifier(token);
        // A character that grammar hems in on both sides is a word.
        for (size_t near = at > 0 ? at - 1 : 0; near < std::min(at + 2, m_reading.tokens.size()); ++near) {
            const Token &other = m_reading.tokens[near];
            if (other.kind == Token::Kind::Bigram && other.begin <= token.begin && token.end <= other.end &&
                !m_reading.isGrammar(near))
                return false;
        }
        return true;
    }

    [[nodiscard]] bool isDefinite(size_t at) const
    {
        const auto next = m_reading.after(at);
        const bool explained =
            next && m_reading.tokens[*next].word == "of"; // "the history of jazz" points at nothing said
        return m_reading.headsPhrase(at, WordRole::Definite) && !explained;
    }

    [[nodiscard]] bool namesProject(const Token &token) const
    {
        return std::ranges::any_of(m_projects, [&](const ProjectMention &each) {
            return each.isSure && std::ranges::count(each.terms, token.term) > 0;
        });
    }

    bool namesSpeaker(size_t at)
    {
        const std::string &word = m_reading.tokens[at].word;
        if (!m_reading.isCapitalised(at) || !m_reading.isTopical(at) ||
            m_searcher.frequency(authorTerm(word)) < minTurnsOfSpeaker)
            return false;
        m_speakersNamed.insert(authorKeyOf(word));
        return true;
    }

    std::vector<std::string> alternativesOf(size_t at)
    {
        const Token &token = m_reading.tokens[at];
        std::vector<std::string> terms = synonymsOf(token, m_isInProject);
        std::erase_if(terms, [&](const std::string &term) { return m_searcher.frequency(term) == 0; });
        if (std::string stem = nativeStem(m_reading.text, token, *m_reading.language); !stem.empty())
            terms.push_back(std::move(stem));
        return terms;
    }

    void addWord(size_t at)
    {
        const Token &token = m_reading.tokens[at];
        auto &words = m_query.words;
        const auto index =
            static_cast<size_t>(std::ranges::find(words, token.term, &Query::Word::term) - words.begin());
        if (index == maxQueryTerms)
            return;
        if (index == words.size()) {
            const bool speaker = namesSpeaker(at);
            // A project's sessions seldom say its name, any more than a day's say their date.
            const bool date = m_dates.spells(token) || namesProject(token);
            Query::Word &word = words.emplace_back();
            word.term = token.term;
            word.shown = m_reading.text.sliced(token.begin, token.end - token.begin);
            word.topical = m_reading.isTopical(at) && !speaker && !date;
            word.commonness = m_reading.language->commonnessOf(token.word);
            word.minor = !isMain(at) || speaker || date || (m_reading.roles[at] & WordRole::Recollection);
            word.bigram = token.kind == Token::Kind::Bigram;
            const float weight = (word.topical ? 1 : vagueWeight) * (isMain(at) ? 1 : minorWeight);
            m_query.lexical.terms.push_back({token.term, speaker ? speakerNameWeight : weight, alternativesOf(at)});
        }
        Query::Word &word = words[index];
        word.owned = word.owned || m_reading.headsPhrase(at, WordRole::Possessive);
        word.definite = word.definite || isDefinite(at);
        word.capitalised = word.capitalised || (m_reading.isCapitalised(at) && !m_reading.startsSentence(at));
        word.identifier = word.identifier || looksLikeIdentifier(token);
        m_wordOfToken[at] = index;
    }

    // Who and when are matched exactly. Left in, they would bring every greeting of that person near, as a question
    // mark brings other questions and not their answers.
    [[nodiscard]] QString subject() const
    {
        QString text = m_reading.text;
        for (size_t at = 0; at < m_reading.tokens.size(); ++at) {
            const Token &token = m_reading.tokens[at];
            const bool speaker = m_reading.isCapitalised(at) && m_speakersNamed.contains(authorKeyOf(token.word));
            const QStringView after = QStringView(m_reading.text).mid(token.end, 2);
            const int end = token.end + (speaker && (after == u"'s" || after == u"’s") ? 2 : 0);
            if (speaker || m_dates.spells(token))
                std::fill(text.begin() + token.begin, text.begin() + end, ' ');
        }
        text.replace('?', ' ');
        return text.trimmed().isEmpty() ? m_reading.text : text.simplified();
    }

    void findPhrases()
    {
        for (size_t at = 0; at < m_wordOfToken.size(); ++at) {
            const auto next = m_reading.tokens[at].isInSequence() ? m_reading.after(at) : std::nullopt;
            const auto first = m_wordOfToken[at];
            const auto second = next ? m_wordOfToken[*next] : std::nullopt;
            if (first && second && first != second && (m_query.words[*first].topical || m_query.words[*second].topical))
                m_query.phrases.emplace_back(*first, *second);
        }
    }

    const TokenizedText &m_reading;
    Searcher &m_searcher;
    const std::vector<ProjectMention> &m_projects;
    bool m_isInProject;
    DateMention m_dates;
    std::vector<std::optional<size_t>> m_wordOfToken;
    QSet<quint32> m_speakersNamed;
    Query m_query;
};

// People put what they want first or last, around what they paste.
int urgency(const TokenizedText &reading, size_t place, size_t count)
{
    const size_t fromEdge = std::min(place, count - 1 - place);
    return (isPersonal(reading) ? 4 : 0) + (fromEdge < 2 ? 4 : 0) + (isQuestion(reading) ? 2 : 0) +
           (hasRole(reading, WordRole::Possessive) ? 2 : 0) + (hasRole(reading, WordRole::Self) ? 1 : 0);
}

// A guess that costs no analysis.
bool looksAddressed(QStringView sentence)
{
    return endsInQuestion(sentence) || sentence.contains(u" my ") || sentence.contains(u" our ");
}

std::vector<TokenizedText> readSentences(const QString &text)
{
    std::vector<TokenizedText> readings;
    QSet<QStringView> seen;
    const std::vector<QStringView> sentences = splitSentences(text, maxSentenceLength);
    size_t fromMiddle = 0;
    for (size_t place = 0; place < sentences.size(); ++place) {
        const QStringView sentence = sentences[place];
        const bool inMiddle = std::min(place, sentences.size() - 1 - place) >= sentencesAtEachEnd;
        if (seen.contains(sentence) || (inMiddle && (!looksAddressed(sentence) || ++fromMiddle > sentencesAtEachEnd)))
            continue;
        seen.insert(sentence);
        TokenizedText reading(sentence);
        // Unspaced text has a term for each character, more than one query can hold.
        if (std::ranges::count(reading.tokens, Token::Kind::Bigram, &Token::kind) <= qsizetype(maxQueryTerms)) {
            readings.push_back(std::move(reading));
            continue;
        }
        for (const QStringView part : splitSentences(sentence, maxQueryTerms))
            readings.emplace_back(part);
    }
    return readings;
}

// "What is my name?" has no topical word either, but leans on nothing. The "that" of "that I…" points nowhere.
bool standsAlone(const TokenizedText &reading)
{
    constexpr WordRoles self = WordRole::Self | WordRole::Possessive;
    for (size_t at = 0; at < reading.tokens.size(); ++at) {
        const auto next = reading.after(at);
        if ((reading.roles[at] & WordRole::Anaphor) && !(next && (reading.roles[*next] & self)))
            return false;
    }
    return isPersonal(reading) && hasRole(reading, self);
}

bool hasSubject(const TokenizedText &reading)
{
    return std::ranges::any_of(std::views::iota(size_t(0), reading.tokens.size()),
                               [&](size_t at) { return reading.isTopical(at); });
}

// "Why did we pick that again?" has its subject in the turns before it.
bool isVague(const std::vector<TokenizedText> &sentences)
{
    int topical = 0;
    for (const TokenizedText &sentence : sentences)
        topical += sentence.topicalWordCount();
    return !sentences.empty() && topical <= maxVagueTopicalWords &&
           std::ranges::all_of(sentences,
                               [](const TokenizedText &sentence) { return SentenceKind::of(sentence).vague > 0; });
}

// It looks for the subject of the conversation, and wants of it what the prompt wants.
Query withConversation(const TokenizedText &prompt, const QString &conversation, Searcher &searcher,
                       const PromptOptions &options)
{
    const Query alone = QueryBuilder(prompt, searcher, options).build(false);
    const TokenizedText both(QString(prompt.text + '\n' + conversation));
    Query query = QueryBuilder(both, searcher, options).build(false);
    query.fromConversation = true;
    query.personal = alone.personal;
    query.asksFor = alone.asksFor;
    query.aboutPast = alone.aboutPast;
    query.recollection = alone.recollection;
    query.general = alone.general;
    query.lexical.favouredSpeaker = alone.lexical.favouredSpeaker;
    query.lexical.days = alone.lexical.days;
    return query;
}

// "Where did we leave off?" is answered by the last sessions, and not by its words. A subject that it names is still
// searched for.
bool takeResumption(std::vector<TokenizedText> &sentences, const PromptOptions &options)
{
    constexpr size_t maxSentences = 3;
    constexpr qsizetype maxLength = 100;
    constexpr float minLogOdds = 0.9F;
    constexpr float sureLogOdds = 2;
    const auto resumes = [&](const TokenizedText &sentence) {
        // In the middle of a conversation, "go on" means that conversation.
        return sentence.text.size() <= maxLength && CueKind::of(sentence).resume > minLogOdds &&
               (isQuestion(sentence) || !options.conversation || options.conversation().isEmpty());
    };
    const auto found = sentences.size() <= maxSentences ? std::ranges::find_if(sentences, resumes) : sentences.end();
    if (found == sentences.end())
        return false;
    if (found->topicalWordCount() <= 1 && CueKind::of(*found).resume > sureLogOdds)
        sentences.erase(found);
    return true;
}

} // namespace

Prompt parsePrompt(const QString &text, Searcher &searcher, const PromptOptions &options)
{
    std::vector<TokenizedText> readings = readSentences(text);
    Prompt prompt;
    const auto asksForPeriod = [&](const TokenizedText &reading) {
        DateMention period = periodAskedFor(reading, options.now);
        // A date alone on a line of a pasted text asks nothing.
        if (period.isEmpty() || !prompt.period.isEmpty() || (readings.size() > 2 && !isQuestion(reading)))
            return false;
        prompt.period = std::move(period);
        return true;
    };
    const bool saidSomething = !readings.empty();
    std::erase_if(readings, asksForPeriod);
    prompt.resumes = takeResumption(readings, options);
    std::erase_if(readings,
                  [](const TokenizedText &reading) { return reading.isSmallTalk() && !asksAboutSelf(reading); });
    prompt.smallTalk = saidSomething && readings.empty() && prompt.period.isEmpty() && !prompt.resumes;
    const TokenizedText opening(safeLeft(text, 2 * maxSentenceLength).trimmed());
    prompt.general = generalityOf(opening, SentenceKind::of(opening));

    if (isVague(readings)) {
        const QString conversation = options.conversation ? options.conversation() : QString();
        if (!conversation.isEmpty())
            prompt.queries.push_back(withConversation(readings.back(), conversation, searcher, options));
        std::erase_if(readings, [&](const TokenizedText &reading) {
            return !standsAlone(reading) && (!conversation.isEmpty() || !(hasSubject(reading) || options.isInProject));
        });
    }

    std::vector<std::pair<int, size_t>> order(readings.size());
    for (size_t place = 0; place < readings.size(); ++place)
        order[place] = {-urgency(readings[place], place, readings.size()), place};
    std::ranges::sort(order);

    for (size_t next = 0; next < order.size() && prompt.queries.size() < options.maxQueries; ++next) {
        Query query = QueryBuilder(readings[order[next].second], searcher, options).build(false);
        if (query.personal || std::ranges::any_of(query.words, [&](const Query::Word &word) {
                return word.topical || options.isInProject;
            }))
            prompt.queries.push_back(std::move(query));
    }
    return prompt;
}

Query parseSearch(const QString &text, Searcher &searcher, double now)
{
    const TokenizedText reading(safeLeft(text, maxSearchLength));
    const PromptOptions options{now};
    Query query = QueryBuilder(reading, searcher, options).build(false);
    if (query.words.empty())
        query = QueryBuilder(reading, searcher, options).build(true);
    query.recollection = 1; // whoever searches wants what was said
    query.general = 0;
    return query;
}

} // namespace mos
