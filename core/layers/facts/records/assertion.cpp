#include "layers/facts/records/assertion.h"

#include "base/hash.h"
#include "text/patterns.h"
#include "text/subjects.h"

#include <unordered_map>

namespace mos {
namespace {

constexpr qsizetype maxCharactersRead = 600;
constexpr size_t maxKeys = 16;
constexpr size_t maxWordsOfOneValue = 4;
constexpr float sureLogOdds = 3;
constexpr int wordsDropped = 2;      // after "instead of"
constexpr size_t minValueLength = 3; // "2" is in too many texts to say anything

// The sections of resources/patterns/ that have a word.
struct Listing
{
    bool isNumeral = false;
    bool isDay = false;
    bool dropsNext = false;
    bool negates = false;
    bool isSomebody = false;
};

Listing listingOf(const std::string &word)
{
    static const auto listed = [] {
        std::unordered_map<std::string, Listing> words;
        for (const auto &[section, flag] : {std::pair("numeral", &Listing::isNumeral),
                                            {"day name", &Listing::isDay},
                                            {"drops next", &Listing::dropsNext},
                                            {"negation", &Listing::negates},
                                            {"somebody", &Listing::isSomebody}}) {
            for (const Token &token : analyze(patternLines(section).join(' ')))
                words[token.word].*flag = true;
        }
        return words;
    }();
    const auto found = listed.find(word);
    return found == listed.end() ? Listing() : found->second;
}

bool hasDigit(const std::string &word)
{
    return word.find_first_of("0123456789") != std::string::npos;
}

// Figures that may take each other's place have one shape: "8410" and "8620", "Jan" and "Friday".
std::string shapeOf(const TokenizedText &reading, size_t at, Listing listing)
{
    const Token &token = reading.tokens[at];
    if (listing.isDay || (reading.language->months.contains(token.word) && !reading.isGrammar(at)))
        return "day";
    if (listing.isNumeral)
        return "small";
    if (!std::isdigit(static_cast<unsigned char>(token.word.front())))
        return {};
    if (token.kind == Token::Kind::Identifier)
        return std::ranges::count(token.word, '.') > 2 ? "address" : "decimal";
    return token.word.find_first_not_of("0123456789") > 2 && token.word.size() > 2 ? "large" : "small";
}

std::string bucketOf(double value, std::initializer_list<double> edges)
{
    return std::to_string(std::ranges::count_if(edges, [&](double edge) { return value >= edge; }));
}

} // namespace

Assertion::Assertion(std::shared_ptr<const TokenizedText> reading) : m_reading(std::move(reading))
{
    readWords();
}

Assertion::Assertion(const QString &text, bool marksChange)
    : m_reading(std::make_shared<const TokenizedText>(text.left(maxCharactersRead))), m_isMarked(marksChange)
{
    readWords();
}

void Assertion::readWords()
{
    static const QRegularExpression movesTo = pattern(R"(\b{moves to}\b)");
    const TokenizedText &reading = *m_reading;
    m_moves = reading.text.contains(movesTo);
    m_isMarked = m_isMarked || m_moves;
    std::vector<std::pair<int, bool>> places(reading.tokens.size()); // each token's clause, and whether it is dropped
    m_words.reserve(reading.tokens.size() * 2 / 3);
    int clause = 0;
    int toDrop = 0;
    bool isAsked = false;
    int end = 0;
    std::string qualifier;
    for (size_t at = 0; at < reading.tokens.size(); ++at) {
        const Token &token = reading.tokens[at];
        if (!token.isInSequence() && (token.kind != Token::Kind::Identifier || !hasDigit(token.word)))
            continue;
        const Listing listing = listingOf(token.word);
        const std::string shape = shapeOf(reading, at, listing);
        // "10.20.0.5" is one figure.
        if (token.kind == Token::Kind::Identifier && !shape.empty())
            std::erase_if(m_words, [&](const Word &word) { return word.isFigure && word.begin >= token.begin; });
        const QStringView gap = QStringView(reading.text).mid(end, std::max(token.begin - end, 0));
        end = token.end;
        if ((gap.contains(' ') && !gap.trimmed().isEmpty() && !gap.contains('`')) || token.word == "and") {
            ++clause;
            toDrop = 0;
            qualifier.clear();
        }
        // What a user asked about, before agreeing to something else, is not what they have.
        const bool opensAsked = token.word == "asked" && gap.endsWith('(');
        isAsked = isAsked || opensAsked;
        if (opensAsked || (at == 0 && reading.text.startsWith(u"Agreed:")))
            continue; // our own words, which all agreements share
        toDrop = token.word == "to" || token.word == "for" ? 0 : toDrop;
        places[at] = {clause, toDrop > 0 || isAsked};
        m_isNegated = m_isNegated || listing.negates;
        m_isAboutSpeaker = m_isAboutSpeaker || (reading.roles[at] & (WordRole::Self | WordRole::Possessive));
        if (listing.isSomebody)
            m_people.insert(token.term);
        if (listing.dropsNext) {
            toDrop = wordsDropped;
        } else if (!reading.isGrammar(at) || !shape.empty()) {
            const bool isName = hasDigit(token.word) || (reading.isCapitalised(at) && !reading.startsSentence(at) &&
                                                         reading.language->code != u"de");
            const bool isRare = !token.traits.isEnglishWord && reading.language == &Lexicon::english();
            std::string sort = reading.isTopical(at) ? "common" : "vague";
            if (!shape.empty() || isName || isRare)
                sort = !shape.empty() ? shape : std::string(isName ? "name" : "rare");
            const std::string &term = token.term.empty() ? token.word : token.term;
            if (!find(term))
                m_words.push_back({term, sort, qualifier, clause, !shape.empty(), toDrop > 0, token.begin});
            toDrop -= toDrop > 0 && sort != "vague" ? 1 : 0;
        }
        if (token.word != "s")
            qualifier = reading.isTopical(at) && shape.empty() && !reading.isPastForm(at) ? token.term : std::string();
    }
    if (std::ranges::any_of(m_words, &Word::isFigure))
        m_amounts = amountsIn(reading);
    for (const SubjectMention &mention : subjectsIn(reading)) {
        Subject &subject = m_subjects[mention.subject];
        subject.clause = places[mention.token].first;
        if (!mention.value.empty())
            (places[mention.token].second ? subject.dropped : subject.values).emplace(mention.value);
    }
    for (auto &entry : m_subjects)
        std::erase_if(entry.second.dropped,
                      [&](const std::string &value) { return entry.second.values.contains(value); });
}

const Assertion::Word *Assertion::find(const std::string &term) const
{
    // Most differ in their first letter, which spares a call.
    const auto found =
        std::ranges::find_if(m_words, [&](const Word &word) { return word.term[0] == term[0] && word.term == term; });
    return found == m_words.end() ? nullptr : &*found;
}

bool Assertion::hasFigureLike(const Word &figure) const
{
    return figure.isFigure && std::ranges::any_of(m_words, [&](const Word &word) {
               return word.sort == figure.sort && word.term != figure.term;
           });
}

// Not "moved the backups to 3 am", which leaves them where they are.
bool Assertion::namesNewPlace() const
{
    return m_moves && !m_words.empty() && (m_words.back().sort == "rare" || m_words.back().sort == "name");
}

const StatementKind &Assertion::kind() const
{
    if (!m_kind)
        m_kind = StatementKind::of(*m_reading);
    return *m_kind;
}

bool Assertion::marksChange() const
{
    if (!m_marksChange)
        m_marksChange = m_isMarked || (StatementKind::mayMarkChange(wordFeatures(*m_reading)) && kind().change > 0);
    return *m_marksChange;
}

const Claim &Assertion::claim() const
{
    if (!m_claim)
        m_claim.emplace(m_reading->text, m_isMarked);
    return *m_claim;
}

std::vector<qint64> Assertion::keys() const
{
    std::vector<qint64> keys;
    const auto add = [&](const std::string &name) {
        if (keys.size() < maxKeys)
            keys.push_back(static_cast<qint32>(stableHash(QByteArrayView(name))));
    };
    for (const auto &[name, subject] : m_subjects)
        add('#' + std::string(name));
    for (const auto &[unit, figures] : m_amounts) {
        if (unit.starts_with('$')) // any other is among the words
            add(unit);
    }
    for (const bool common : {false, true}) {
        for (const Word &word : m_words) {
            if (word.sort != "small" && common == (word.sort == "common" || word.sort == "vague"))
                add(word.term);
        }
    }
    return keys;
}

FeatureNames Assertion::sharedWords(const Assertion &older) const
{
    FeatureNames features;
    double shared = 0;
    for (const Word &word : m_words) {
        const Word *theirs = older.find(word.term);
        if (!theirs) {
            if (older.hasFigureLike(word))
                features.push_back("other_" + word.sort);
            continue;
        }
        shared += word.sort == "vague" ? 0.5 : 1;
        features.push_back((word.isDropped != theirs->isDropped ? "drops_" : "shares_") + word.sort);
        if (theirs == &older.m_words.back())
            features.emplace_back(word.isDropped != theirs->isDropped ? "drops_last" : "shares_last");
        if (theirs == &older.m_words.front())
            features.emplace_back(&word == &m_words.front() ? "starts_alike" : "shares_first");
        // "The building manager" is not "my manager".
        const bool isOwn = !word.qualifier.empty() && !older.find(word.qualifier);
        const bool isTheirs = !theirs->qualifier.empty() && !find(theirs->qualifier);
        if (isOwn || isTheirs)
            features.push_back(std::string("qualified_") + (isOwn ? "new" : "") + (isTheirs ? "old" : ""));
        else if (!word.qualifier.empty() && word.qualifier == theirs->qualifier)
            features.emplace_back("phrase");
    }
    const auto isUnshared = [](const Assertion &a, const Assertion &b, std::string_view sort) {
        return std::ranges::any_of(a.m_words,
                                   [&](const Word &word) { return word.sort == sort && !b.find(word.term); });
    };
    if (isUnshared(*this, older, "name") && isUnshared(older, *this, "name"))
        features.emplace_back("other_name");
    // What the older one is about, without its value.
    const auto missed = std::ranges::count_if(
        older.m_words, [&](const Word &word) { return word.sort == "common" && !find(word.term); });
    const auto added = std::ranges::count_if(
        m_words, [&](const Word &word) { return word.sort == "common" && !older.find(word.term); });
    features.push_back("missed" + bucketOf(double(missed), {1, 2, 3, 5}));
    features.push_back("added" + bucketOf(double(added), {1, 2, 3, 5}));
    features.push_back("shared" + bucketOf(shared, {0.5, 1, 2, 3}));
    features.push_back("of_old" + bucketOf(shared / double(older.m_words.size() + 1), {0.1, 0.22, 0.35, 0.55}));
    features.push_back("of_new" + bucketOf(shared / double(m_words.size() + 1), {0.1, 0.22, 0.35, 0.55}));
    return features;
}

FeatureNames Assertion::sharedSubjects(const Assertion &older) const
{
    FeatureNames features;
    for (const auto &[name, ours] : m_subjects) {
        const auto found = older.m_subjects.find(name);
        if (found == older.m_subjects.end())
            continue;
        const std::set<std::string> &theirs = found->second.values;
        const auto isTheirs = [&](const std::string &value) { return theirs.contains(value); };
        if (std::ranges::any_of(ours.dropped, isTheirs))
            features.emplace_back("drops_value");
        else if (!theirs.empty() && !ours.values.empty() && !std::ranges::all_of(ours.values, isTheirs))
            features.emplace_back(std::ranges::any_of(ours.values, isTheirs) ? "further_value" : "rival_value");
        else if (!theirs.empty() && !ours.values.empty())
            features.emplace_back("same_value");
        else
            features.emplace_back(theirs.empty() && ours.values.empty() ? "same_subject" : "one_value");
    }
    if (features.empty() && !m_subjects.empty() && !older.m_subjects.empty())
        features.emplace_back("other_subject");
    return features;
}

FeatureNames Assertion::signsOfValues(const Assertion &older) const
{
    FeatureNames signs = sharedWords(older);
    std::ranges::move(sharedSubjects(older), std::back_inserter(signs));
    if (givesOtherAmount(older))
        signs.emplace_back("other_amount");
    if (m_isNegated != older.m_isNegated)
        signs.emplace_back(m_isNegated ? "negates" : "affirms");
    return signs;
}

bool Assertion::opposes(const Assertion &older) const
{
    static const std::set<std::string> opposing = {"rival_value",   "drops_value",  "drops_name",  "drops_rare",
                                                   "drops_last",    "other_amount", "other_large", "other_decimal",
                                                   "other_address", "other_day",    "negates"};
    if (std::max(wordCount(), older.wordCount()) <= maxWordsOfOneValue)
        return true;
    const FeatureNames signs = signsOfValues(older);
    const auto has = [&](std::string_view sign) { return std::ranges::count(signs, sign) > 0; };
    return std::ranges::any_of(opposing, has) || (has("same_subject") && (has("other_name") || has("other_small")));
}

FeatureNames Assertion::featuresAgainst(const Assertion &older) const
{
    FeatureNames signs = signsOfValues(older);
    signs.push_back("claim" + std::to_string(static_cast<int>(claim().relationTo(older.claim()))));
    if (m_people != older.m_people)
        signs.emplace_back(m_people.empty() || older.m_people.empty() ? "one_person" : "other_person");
    signs.push_back("speaker" + std::to_string(int(m_isAboutSpeaker) + (2 * int(older.m_isAboutSpeaker))));
    signs.push_back("change" + bucketOf(m_isMarked ? sureLogOdds : kind().change, {-3, -1, 1, 3}));
    signs.emplace_back((kind().rule > 0) == (older.kind().rule > 0) ? "same_kind" : "other_kind");
    std::ranges::sort(signs);
    signs.erase(std::unique(signs.begin(), signs.end()), signs.end());

    // Another figure says little where the two have no subject in common.
    const bool isApart = std::ranges::none_of(signs, [](const std::string &sign) {
        return sign.ends_with("_value") || sign == "same_subject" ||
               ((sign.starts_with("shares_") || sign.starts_with("drops_")) && !sign.ends_with("vague") &&
                !sign.ends_with("first") && !sign.ends_with("last"));
    });
    // Two long statements have much in common by chance.
    const std::string length = " length" + bucketOf(double(std::min(m_words.size(), older.m_words.size())), {4, 7, 11});
    FeatureNames features = signs;
    for (const std::string &sign : signs) {
        features.push_back(sign + length);
        features.push_back(sign + (marksChange() ? " changed" : " stated"));
        features.push_back(sign + (isApart ? " apart" : " near"));
    }
    for (size_t at = 0; at < m_reading->tokens.size(); ++at) {
        if (!m_reading->isTopical(at))
            features.push_back("says " + m_reading->tokens[at].word);
    }
    return features;
}

Assertion::Bearing Assertion::bearingOn(const Assertion &older) const
{
    static const LinearModels<2> models("pairs.tsv");
    const FeatureNames features = featuresAgainst(older);
    const auto has = [&](const std::string &sign) { return std::ranges::count(features, sign) > 0; };
    const bool leavesValue = std::ranges::any_of(older.m_subjects, [&](const auto &theirs) {
        const auto ours = m_subjects.find(theirs.first);
        return ours != m_subjects.end() && ours->second.values.empty() && !theirs.second.values.empty();
    });
    const auto [replaces, clashes] = models.logOdds(features);
    return {probabilityOf(replaces), probabilityOf(clashes), opposes(older), has("rival_value") || has("drops_value"),
            namesNewPlace() && leavesValue};
}

std::set<std::string> Assertion::values() const
{
    std::set<std::string> all;
    for (const auto &[name, subject] : m_subjects)
        all.insert(subject.values.begin(), subject.values.end());
    for (const Word &word : m_words) {
        if (!word.isDropped && word.sort != "vague" && word.sort != "common" && word.term.size() >= minValueLength)
            all.insert(word.term);
    }
    return all;
}

std::set<std::string> Assertion::valuesGivenUp(const std::vector<const Assertion *> &replaced) const
{
    std::set<std::string> givenUp;
    for (const auto &[name, subject] : m_subjects)
        givenUp.insert(subject.dropped.begin(), subject.dropped.end());
    for (const Assertion *each : replaced) {
        const Assertion &older = *each;
        const size_t before = givenUp.size();
        for (const auto &[name, theirs] : older.m_subjects) {
            const auto ours = m_subjects.find(name);
            if (ours != m_subjects.end() && (!ours->second.values.empty() || namesNewPlace()))
                std::ranges::set_difference(theirs.values, ours->second.values, std::inserter(givenUp, givenUp.end()));
        }
        const bool byValue = givenUp.size() > before;
        for (const Word &word : older.m_words) {
            const Word *ours = find(word.term);
            const bool isLongFigure = hasFigureLike(word) && word.sort != "small" && word.sort != "day";
            const bool isOldName = !byValue && word.sort == "name" && !ours;
            if (!word.isDropped && (isLongFigure || isOldName ||
                                    (ours && ours->isDropped && word.sort != "common" && word.sort != "vague")))
                givenUp.insert(word.term);
        }
    }
    return givenUp;
}

bool Assertion::outdates(const Assertion &other, const std::set<std::string> &givenUp) const
{
    const std::set<std::string> theirs = other.values();
    const auto isTheirs = [&](const std::string &value) { return theirs.contains(value); };
    const auto givesOurs = [&](const auto &entry) {
        return std::ranges::any_of(
            entry.second.values, [&](const std::string &value) { return !givenUp.contains(value) && isTheirs(value); });
    };
    return std::ranges::any_of(givenUp, isTheirs) &&
           !(std::ranges::any_of(m_subjects, givesOurs) && other.marksChange());
}

bool Assertion::leavesPartOf(const Assertion &older) const
{
    std::set<int> touched;
    std::set<int> valued;
    for (const Word &word : older.m_words) {
        if (find(word.term) || hasFigureLike(word))
            touched.insert(word.clause);
        if (word.isFigure || word.sort == "name")
            valued.insert(word.clause);
    }
    for (const auto &[name, subject] : older.m_subjects)
        (m_subjects.contains(name) ? touched : valued).insert(subject.clause);
    return !touched.empty() && !std::ranges::includes(touched, valued);
}

bool Assertion::sharesUncommonWord(const Assertion &other) const
{
    return std::ranges::any_of(m_words, [&](const Word &word) {
        return word.sort != "vague" && !word.isFigure && !m_people.contains(word.term) && other.find(word.term) &&
               Lexicon::english().commonnessOf(word.term) != Commonness::Common;
    });
}

} // namespace mos
