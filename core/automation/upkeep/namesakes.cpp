#include "automation/upkeep/namesakes.h"

#include "layers/fabric/records/entry_queries.h"
#include "layers/facts/records/entity_names.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/sessions/records/session_reader.h"
#include "layers/wiki/records/page_table.h"
#include "store/scopes.h"
#include "text/comparable.h"
#include "text/patterns.h"
#include "text/tokenized_text.h"

namespace mos {
namespace {

// A text that has a part of the name.
struct Mention
{
    QString user;
    qint64 sessionId; // 0 unless it is a message
    QString text;
};

std::vector<Mention> mentionsOf(Database &db, const TextTest &holds)
{
    std::vector<Mention> mentions;
    const auto collectFor = [&](const QString &user) {
        return [&, user](const QString &text) {
            if (holds(text))
                mentions.push_back({user, 0, text});
            return false;
        };
    };
    for (const qint64 scopeId : allScopeIds(db)) {
        const QString user = scopeWithId(db, scopeId).user;
        for (const qint64 id : messageIdsWhere(db, {scopeId}, holds)) {
            const Message message = findMessage(db, id).value_or(Message());
            mentions.push_back({user, message.sessionId, message.text});
        }
        factIdsMentioning(db, {scopeId}, collectFor(user));
        forEachEntry(db, {scopeId}, [&](const FabricEntry &entry) { collectFor(user)(entry.wholeText()); });
    }
    pageIdsWhere(db, collectFor({}));
    return mentions;
}

bool isTitle(const QString &word)
{
    static const QRegularExpression title = pattern(R"(^{form of address}\.?$)");
    return word.contains(title);
}

// "Maren Lee", "Anna Holt" and "Holt Street" are not Maren Holt. "Dr. Holt" and "Ask Maren" may be. So may
// "my daughter Maren", if `saidOfThem` speaks of a daughter.
bool namesAnother(const QString &text, const QString &part, const QStringList &ownWords, const QString &saidOfThem)
{
    const TokenizedText reading(text);
    const auto wordAt = [&](size_t at) { return comparableText(QString::fromStdString(reading.tokens[at].word)); };
    const auto isOtherName = [&](std::optional<size_t> at) {
        return at && reading.isCapitalised(*at) && !reading.isGrammar(*at) && !ownWords.contains(wordAt(*at)) &&
               !isTitle(wordAt(*at));
    };
    const auto isOtherRole = [&](std::optional<size_t> at) {
        const auto opener = at ? reading.before(*at) : std::nullopt;
        return opener && (reading.roles[*opener] & WordRole::Possessive) && !holdsAsWords(saidOfThem, wordAt(*at));
    };
    for (size_t at = 0; at < reading.tokens.size(); ++at) {
        if (wordAt(at) == part && (isOtherName(reading.after(at)) || isOtherRole(reading.before(at)) ||
                                   (part != ownWords.front() && isOtherName(reading.before(at)))))
            return true;
    }
    return false;
}

} // namespace

bool isOrdinaryWord(const QString &name)
{
    const std::vector<Token> tokens = analyze(name);
    return tokens.size() == 1 && (tokens.front().traits.isEnglishWord || tokens.front().traits.lexicons != 0);
}

TextTest testForPhrases(const QStringList &phrases, bool areNames)
{
    QStringList asNames;
    QStringList asWords;
    for (const QString &phrase : phrases)
        (areNames && isOrdinaryWord(phrase) ? asNames : asWords) << phrase;
    return [asNames, asWords](const QString &text) {
        const auto holdsAny = [](const QString &comparable, const QStringList &wanted) {
            return std::ranges::any_of(wanted, [&](const QString &each) { return holdsAsWords(comparable, each); });
        };
        const QString comparable = comparableText(text);
        return holdsAny(comparable, asWords) ||
               (holdsAny(comparable, asNames) && holdsAny(comparableNames(text), asNames));
    };
}

QStringList fullNamesOf(Database &db, const QString &name)
{
    const QRegularExpression full("\\b(?i:" + QRegularExpression::escape(name) + R"() \p{Lu}\p{Ll}+)",
                                  QRegularExpression::UseUnicodePropertiesOption);
    QStringList names =
        db.texts("SELECT min(name) FROM entity_names WHERE short_key = ? GROUP BY key", entityKey(name));
    for (Rows rows = db.query("SELECT text FROM messages WHERE role = 'user' AND instr(lower(text), lower(?))", name);
         rows.next();) {
        for (const QRegularExpressionMatch &match : full.globalMatch(rows.text(0))) {
            const auto isKnown = [&](const QString &known) { return known.startsWith(match.captured()); };
            if (match.captured().front().isUpper() && std::ranges::none_of(names, isKnown))
                names << match.captured();
        }
    }
    return names;
}

ShortNames::ShortNames(Database &db, const QString &fullName, const QStringList &others)
{
    QStringList words = fullName.split(' ');
    words.removeIf(isTitle);
    if (words.size() < 2)
        return;
    const QStringList ownWords = comparableText(words.join(' ')).split(' ');
    const QString full = ownWords.join(' ');
    for (const QString &word : {words.front(), words.back()}) {
        const QString part = comparableText(word);
        if (part.size() < 2 || part.endsWith('.'))
            continue;
        const TextTest holds = testForPhrases({part}, true);
        const std::vector<Mention> mentions = mentionsOf(db, holds);
        // A word such as Rose needs more than a user who knows her: the full name must be in the same session.
        const auto placeOf = [isOrdinary = isOrdinaryWord(part)](const Mention &mention) {
            return std::pair(mention.user, isOrdinary ? mention.sessionId : 0);
        };
        std::set<std::pair<QString, qint64>> knowing;
        QString saidOfThem;
        for (const Mention &mention : mentions) {
            if (const QString text = comparableText(mention.text); holdsAsWords(text, full)) {
                knowing.insert({placeOf(mention), {mention.user, 0}});
                saidOfThem += text + ' ';
            }
        }
        const auto mayBeAnothers = [&](const Mention &mention) {
            return !knowing.contains(placeOf(mention)) || namesAnother(mention.text, part, ownWords, saidOfThem);
        };
        if (knowing.empty() || std::ranges::any_of(mentions, mayBeAnothers) ||
            std::ranges::any_of(others, [&](const QString &name) { return holdsAsWords(name, part); })) {
            shared << (mentions.empty() ? QStringList() : QStringList{word});
            continue;
        }
        theirs << part;
        std::ranges::copy_if(allScopeIds(db), std::back_inserter(scopeIds),
                             [&](qint64 id) { return knowing.contains({scopeWithId(db, id).user, 0}); });
    }
}

} // namespace mos
