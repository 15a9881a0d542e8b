#include "layers/sessions/turn_privacy.h"

#include "layers/sessions/records/off_record_turns.h"
#include "layers/sessions/records/session_reader.h"
#include "store/scopes.h"

namespace mos {

bool TurnPrivacy::begin(Database &db, const Scope &scope, const QString &session, MessageDraft &prompt)
{
    const qint64 scopeId = findScopeId(db, scope).value_or(0);
    const std::vector<qint64> ids = sessionIdsNamed(db, {scopeId}, session);
    const qint64 id = ids.empty() ? 0 : ids.front();
    const SessionHeader header{scope, session, {}};
    bool isOff = prompt.offRecord == OffRecord::ThisTurn;
    if (const auto last = lastRequest(db, header, id)) {
        Tombstones tombstones(db);
        isOff = isOffRecord({db, tombstones, scopeId, header}, prompt, last);
    }
    if (id != 0)
        SessionSecrets(db, scopeId, session).maskInContext(prompt, lastReply(db, id));
    const std::scoped_lock lock(m_mutex);
    // What an agent has hidden stays withheld, since that turn may be reported only after the next prompt.
    const auto turn = m_turns.try_emplace(keyOf(scope, session)).first;
    turn->second.isAll = isOff;
    turn->second.privateWords = prompt.privateText.isEmpty() ? LostWords() : LostWords(prompt.privateText, prompt.text);
    if (!isOff && prompt.privateText.isEmpty() && turn->second.hidden.empty())
        m_turns.erase(turn);
    return isOff;
}

void TurnPrivacy::withhold(const SessionHeader &session, TextTest isIn)
{
    const std::scoped_lock lock(m_mutex);
    m_turns[keyOf(session.scope, session.name)].hidden.push_back(std::move(isIn));
}

TurnPrivacy::Withheld TurnPrivacy::withheldIn(const SessionHeader &session) const
{
    const std::scoped_lock lock(m_mutex);
    const auto found = m_turns.find(keyOf(session.scope, session.name));
    return found == m_turns.end() ? Withheld() : found->second;
}

bool TurnPrivacy::allows(const SessionHeader &session, const QString &text) const
{
    const Withheld withheld = withheldIn(session);
    return !withheld.isAll && !withheld.privateWords.areIn(text);
}

std::vector<TextTest> TurnPrivacy::hiddenIn(const SessionHeader &session) const
{
    return withheldIn(session).hidden;
}

void TurnPrivacy::expectMcpCalls(const Scope &scope, const QString &session)
{
    constexpr std::chrono::hours longestTurn(3);
    const std::scoped_lock lock(m_mutex);
    std::erase_if(m_expectingMcp, [](const auto &turn) { return turn.second.hasExpired(); });
    m_expectingMcp[keyOf(scope, session)] = QDeadlineTimer(longestTurn);
}

std::vector<SessionHeader> TurnPrivacy::sessionsOf(const SessionHeader &caller) const
{
    std::vector<SessionHeader> sessions = {caller};
    const std::scoped_lock lock(m_mutex);
    for (const auto &[key, deadline] : m_expectingMcp) {
        const QString &name = std::get<2>(key);
        if (caller.platform == u"mcp" && key == keyOf(caller.scope, name) && !deadline.hasExpired())
            sessions.push_back({caller.scope, name, {}});
    }
    return sessions;
}

void TurnPrivacy::end(const SessionHeader &session)
{
    const std::scoped_lock lock(m_mutex);
    m_expectingMcp.erase(keyOf(session.scope, session.name));
    m_turns.erase(keyOf(session.scope, session.name));
}

} // namespace mos
