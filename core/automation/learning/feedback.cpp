#include "automation/learning/feedback.h"

#include "automation/learning/statements.h"
#include "layers/facts/records/fact_reader.h"
#include "memory/projects.h"
#include "text/content_terms.h"
#include "text/patterns.h"
#include "text/splitting.h"
#include "text/unicode.h"

namespace mos {
namespace {

constexpr qsizetype maxReadLength = 6000;
constexpr qsizetype maxJudgedLength = 600;
constexpr double usedShare = 0.6;

// A reply, and what it could have had from its prompt alone.
class Reply
{
public:
    Reply(const QString &text, const QString &prompt)
        : m_text(abridged(text, maxReadLength)), m_said(m_text), m_asked(abridged(prompt, maxReadLength))
    {}

    // The sentence in which the reply draws on the fact, if it does.
    [[nodiscard]] std::optional<QString> useOf(const ContentTerms &fact, const QStringList &entities) const
    {
        // The same port of another server is another fact.
        const auto missing = std::ranges::count_if(entities, [&](const QString &name) {
            const ContentTerms named(name);
            return !named.terms.empty() && named.countIn(m_said) + named.countIn(m_asked) == 0;
        });
        if (missing * 3 > entities.size())
            return std::nullopt;
        ContentTerms news = fact;
        std::erase_if(news.terms, [&](const std::string &term) { return m_asked.has(term); });
        const double share = news.shareIn(m_said);
        // A statement tends to end in its point.
        if (share < usedShare && (share < usedShare / 2 || !m_said.has(news.terms.back())))
            return std::nullopt;
        const auto point = std::find_if(news.terms.rbegin(), news.terms.rend(),
                                        [&](const std::string &term) { return m_said.has(term); });
        for (const QStringView sentence : splitSentences(m_text, maxJudgedLength)) {
            if (ContentTerms(sentence).has(*point))
                return sentence.toString();
        }
        return std::nullopt;
    }

private:
    QString m_text;
    ContentTerms m_said;
    ContentTerms m_asked;
};

// What the user's message says of the reply before it.
class Reaction
{
public:
    explicit Reaction(const QString &prompt) : m_text(plainLine(prompt.left(maxJudgedLength))), m_said(m_text)
    {
        for (const Statement &statement : findStatements(WhoseWords::in(prompt))) {
            if (!statement.mayBePasted)
                m_claims.emplace_back(statement.content, statement.marksChange);
        }
    }

    [[nodiscard]] bool contradicts(const Fact &fact, const QString &author) const
    {
        return !m_claims.empty() && std::ranges::any_of(m_claims, [&, said = Claim(fact.content)](const Claim &claim) {
            return (!said.isAboutSpeaker() || fact.mayBeBy(author)) &&
                   claim.relationTo(said) == Claim::Relation::Replaces;
        });
    }
    [[nodiscard]] bool mentions(const ContentTerms &fact) const { return fact.countIn(m_said) > 0; }

    // `use` is the sentence in which the reply drew on the fact. `isMeant`: a verdict that names nothing is about it.
    [[nodiscard]] std::optional<TrustCause> verdictOn(const ContentTerms &fact, const QString &use, bool isMeant) const
    {
        static const QRegularExpression confirms = pattern(R"(^{confirms}|^(?=.{0,120}$)[^?]*\b{praise}\b)");
        static const QRegularExpression agrees = pattern("^{agrees}");
        static const QRegularExpression objects =
            pattern(R"(^(?:{objects}|{counters})|^(?=.{0,160}$)[^?]*\b{blame}\b)");
        static const QRegularExpression disagrees = pattern("^{disagrees}");
        static const QRegularExpression checksFact =
            pattern(R"(^(?!.*\b(?:shall|should|want|would you like|can I|may I)\b).*\?$)");

        if (deniesPointOf(fact))
            return TrustCause::Corrected;
        const bool repeatsPoint = m_said.has(fact.terms.back());
        const bool wasAsked = use.contains(checksFact);
        if (m_text.contains(objects))
            return isMeant && !(repeatsPoint && fact.isWithin(m_said) && !m_said.negated)
                       ? std::optional(TrustCause::Corrected)
                       : std::nullopt;
        if (m_text.contains(disagrees))
            return !repeatsPoint && (wasAsked || fact.shareIn(m_said) >= usedShare / 2)
                       ? std::optional(TrustCause::Corrected)
                       : std::nullopt;
        if ((m_text.contains(confirms) && !m_said.negated) || (m_text.contains(agrees) && (wasAsked || repeatsPoint)))
            return TrustCause::Confirmed;
        return std::nullopt;
    }

private:
    // "It isn't Redis", "NATS, not Redis", "we dropped Redis".
    [[nodiscard]] bool deniesPointOf(const ContentTerms &fact) const
    {
        static const QRegularExpression denial = pattern(R"({denies} ([^\s,;]+(?: [^\s,;]+){0,2}))");
        if (fact.negated || m_text.endsWith('?'))
            return false;
        for (const QRegularExpressionMatch &match : denial.globalMatch(m_text)) {
            if (const ContentTerms denied(match.captured(1));
                denied.has(fact.terms.back()) && fact.has(denied.terms.front()))
                return true;
        }
        return false;
    }

    QString m_text;
    ContentTerms m_said;
    std::vector<Claim> m_claims;
};

bool hasMovedIn(Database &db, qint64 sessionId, qint64 factId, TrustCause cause)
{
    return db
        .integer("SELECT 1 FROM trust_moves CROSS JOIN messages m ON m.id = message_id WHERE fact_id = ? AND cause = ? "
                 "AND session_id = ?",
                 factId, trustCauseNames[cause], sessionId)
        .has_value();
}

} // namespace

bool judgeTurn(FactEditor &editor, const Exchange &exchange, const std::vector<qint64> &givenFactIds)
{
    struct Judged
    {
        Fact fact;
        ContentTerms contentTerms;
        std::optional<QString> earlierUse;
    };
    const Reply earlier(exchange.earlierReply, exchange.earlierPrompt);
    const Reply reply(exchange.reply, exchange.prompt);
    const Reaction reaction(exchange.prompt);
    std::vector<Judged> facts;
    for (const Fact &fact : findFacts(editor.db(), givenFactIds)) {
        if (const ContentTerms contentTerms(fact.content); fact.state == FactState::Current)
            facts.push_back({fact, contentTerms, earlier.useOf(contentTerms, fact.entities)});
    }
    const bool namesOne = std::ranges::any_of(
        facts, [&](const Judged &each) { return each.earlierUse && reaction.mentions(each.contentTerms); });

    bool corrected = false;
    for (const auto &[fact, contentTerms, earlierUse] : facts) {
        std::optional<TrustCause> cause;
        if (reaction.contradicts(fact, exchange.author) &&
            (fact.project.isEmpty() || isSameProject(fact.project, exchange.project)))
            cause = TrustCause::Corrected;
        else if (earlierUse)
            cause = reaction.verdictOn(contentTerms, *earlierUse, !namesOne || reaction.mentions(contentTerms));
        if (const auto use = cause ? std::nullopt : reply.useOf(contentTerms, fact.entities);
            use && (contentTerms.negated || !ContentTerms(*use).negated))
            cause = TrustCause::Used;
        // Praise counts once in a session, since one conversation is one piece of evidence.
        if (cause && (cause == TrustCause::Corrected || !hasMovedIn(editor.db(), exchange.sessionId, fact.id, *cause)))
            editor.moveTrust(fact, {*cause, exchange.messageId});
        corrected = corrected || cause == TrustCause::Corrected;
    }
    return corrected;
}

} // namespace mos
