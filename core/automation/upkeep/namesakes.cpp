#include "automation/upkeep/namesakes.h"

#include "layers/fabric/records/entry_queries.h"
#include "layers/fabric/records/entry_table.h"
#include "layers/facts/records/entity_names.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/sessions/records/session_reader.h"
#include "layers/wiki/records/page_table.h"
#include "store/scopes.h"
#include "text/comparable.h"
#include "text/patterns.h"
#include "text/tokenized_text.h"

#include <span>

namespace mos {
namespace {

// Whether a page, or a fact or an entry that came from no message, has it.
bool isWrittenDown(Database &db, const TextTest &holds)
{
    const std::vector<qint64> scopeIds = allScopeIds(db);
    bool found =
        !pageIdsWhere(db, holds).empty() || std::ranges::any_of(factIdsMentioning(db, scopeIds, holds), [&](qint64 id) {
            return std::ranges::none_of(sourcesOf(db, id), &FactSource::messageId);
        });
    forEachEntry(db, scopeIds, [&](const FabricEntry &entry) {
        found =
            found || (holds(entry.wholeText()) && ownershipOf(db, entry.ref()).value_or(Ownership()).sessionId == 0);
    });
    return found;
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
        const auto hasFullName = [&](const QString &text) { return holdsAsWords(comparableText(text), full); };
        std::map<qint64, std::vector<Message>> bySession;
        QString saidOfThem;
        for (const qint64 id : messageIdsWhere(db, allScopeIds(db), holds)) {
            const Message message = findMessage(db, id).value_or(Message());
            saidOfThem += hasFullName(message.text) ? comparableText(message.text) + ' ' : QString();
            bySession[message.sessionId].push_back(message);
        }
        const bool isASenders =
            std::ranges::any_of(others, [&](const QString &name) { return holdsAsWords(name, part); });
        const auto isAnothers = [&](const QString &text) { return namesAnother(text, part, ownWords, saidOfThem); };
        const auto holdsItAlone = [&](const QString &text) {
            return holds(without(text, sentencesWhere(text, hasFullName)));
        };
        bool stays = isWrittenDown(db, [&](const QString &text) { return holds(text) && holdsItAlone(text); });
        for (const auto &[sessionId, messages] : bySession) {
            const bool isTheirs = !isASenders && std::ranges::any_of(messages, hasFullName, &Message::text) &&
                                  std::ranges::none_of(messages, isAnothers, &Message::text);
            stays = stays || (!isTheirs && std::ranges::any_of(messages, holdsItAlone, &Message::text));
            for (const Message &message : isTheirs ? std::span(messages) : std::span<const Message>())
                theirs[message.id] << part;
        }
        if (stays)
            shared << word;
    }
}

} // namespace mos
