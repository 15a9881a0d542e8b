#include "automation/upkeep/remask.h"

#include "automation/curation/extraction_cache.h"
#include "automation/learning/notes.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/text_file.h"
#include "layers/fabric/records/entry_queries.h"
#include "layers/facts/records/entities.h"
#include "layers/facts/records/fact_editor.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/sessions/records/borrowed_words.h"
#include "layers/sessions/records/session_editor.h"
#include "layers/sessions/records/session_reader.h"
#include "layers/wiki/records/page_table.h"
#include "recall/lesson.h"
#include "store/scopes.h"
#include "text/secrets.h"

#include <span>

namespace mos {
namespace {

constexpr const char *versionKey = "masking_version";
constexpr const char *maskedThroughKey = "masking_through"; // a session's id
constexpr const char *foundKey = "masking_found";
constexpr size_t revisionsPerTransaction = 200;

using Mask = std::function<QString(const QString &)>;

bool holdsSecret(const QString &text)
{
    return maskSecrets(text) != text;
}

struct Revision
{
    Message message;
    QString text;
    qint64 looseKey;
};

// Those messages that change, or lack their loose key. `secrets` gets all that is found.
std::vector<Revision> revisionsOf(Database &db, const Session &session, QStringList &secrets)
{
    const SessionSecrets known(db, session.scopeId, session.header.name);
    std::vector<Message> messages;
    QStringList texts;
    QString lastPrompt;
    QString lastReply;
    for (const qint64 id : allMessageIds(db, session.id)) {
        const Message &message = messages.emplace_back(findMessage(db, id).value_or(Message()));
        const Masked masked =
            maskAfter(message.role == Role::User ? lastReply : lastPrompt, message.role, message.text);
        texts << masked.text;
        secrets << masked.secrets << known.foundIn(masked.text);
        if (message.role == Role::User && masked.hasLabel)
            secrets << secretsRemarkedOn(lastPrompt, masked.text);
        lastPrompt = message.role == Role::User ? masked.text : lastPrompt;
        lastReply = message.role == Role::Assistant ? masked.text : QString();
    }
    secrets.removeDuplicates();
    std::vector<Revision> revisions;
    for (Message &message : messages) {
        const QString text = maskRecurrences(texts.takeFirst(), secrets);
        const qint64 looseKey = message.looseKey != 0 ? message.looseKey : looseKeyOf(message.role, text);
        if (text != message.text || looseKey != message.looseKey)
            revisions.push_back({std::move(message), text, looseKey});
    }
    return revisions;
}

void revise(Database &db, SessionEditor &editor, const Revision &revision)
{
    const auto &[message, text, looseKey] = revision;
    if (findMessage(db, message.id).value_or(Message()).text != message.text) // it was forgotten meanwhile
        return;
    db.run("UPDATE messages SET loose_key = nullif(?, 0) WHERE id = ?", looseKey, message.id);
    if (text == message.text)
        return;
    const qsizetype firstChange = std::ranges::mismatch(text, message.text).in1 - text.begin();
    std::vector<Borrowed> parts = borrowedIn(db, message.id);
    for (Borrowed &part : parts) {
        for (qsizetype *offset : {&part.range.begin, &part.range.end})
            *offset =
                *offset <= firstChange ? *offset : std::max(*offset + text.size() - message.text.size(), firstChange);
    }
    setBorrowed(db, message.id, parts);
    editor.revise(message, text);
}

// Returns whether it had a secret.
bool maskFact(FactEditor &editor, Fact fact, const Mask &mask)
{
    Database &db = editor.db();
    const auto changes = [&](const QString &text) { return mask(text) != text; };
    bool found = false;
    for (const FactSource &source : sourcesOf(db, fact.id)) {
        if (changes(source.quote))
            found = db.run("UPDATE fact_sources SET quote = ? WHERE fact_id = ? AND quote = ?", mask(source.quote),
                           fact.id, source.quote) > 0;
    }
    const QStringList wordings = earlierContents(db, fact.id) + QStringList{fact.content, fact.tags};
    if (std::ranges::none_of(wordings, changes))
        return found;
    const QString before = wordings.join('\n');
    const QString after = mask(before);
    const auto isOfSecret = [&](const QString &name) { return before.contains(name) && !after.contains(name); };
    for (const qint64 id : nameIdsWhere(db, {fact.scopeId}, isOfSecret))
        eraseName(db, id);
    fact.entities.removeIf(isOfSecret);
    fact.content = mask(fact.content);
    fact.tags = mask(fact.tags);
    editor.reindex(fact);
    eraseHistoryOf(db, RecordKind::Fact, fact.id);
    return true;
}

// `bullets` gets those that CREATIVE.md has of them as they were.
void maskNotes(Database &db, qint64 sessionId, const Mask &mask, QStringList &bullets)
{
    for (const Note &note : notesOfSession(db, sessionId)) {
        const QStringList was = {note.summary, note.body, note.quote};
        const QStringList now = {mask(note.summary), mask(note.body), mask(note.quote)};
        if (now == was)
            continue;
        db.run("UPDATE notes SET summary = ?, body = ?, quote = ? WHERE id = ?", now[0], now[1], now[2], note.id);
        setMetaValue(db, foundKey, 1);
        if (now[0] != was[0] && note.bullet == Note::Bullet::Shown) {
            bullets << CreativeText::bulletFor(note.summary);
            setBullet(db, note.id, Note::Bullet::Due);
        }
    }
}

} // namespace

qint64 Remask::version()
{
    static const qint64 hash = stableHash(readResource("secret-rules.json"));
    return hash;
}

Result<bool> Remask::isDue()
{
    bool isEmpty = false;
    auto isDue = m_parts.store.read([&](Database &db) {
        isEmpty = !db.integer("SELECT 1 FROM scopes");
        return metaValue(db, versionKey) != version() ||
               db.integer("SELECT 1 FROM session_secrets WHERE late > 0 AND late < 3");
    });
    if (!isDue || !*isDue || !isEmpty)
        return isDue;
    const auto marked =
        m_parts.store.write(Priority::Bulk, [](Database &db) { setMetaValue(db, versionKey, version()); });
    return marked ? Result(false) : marked.error();
}

Result<> Remask::queueIfDue()
{
    const auto due = isDue();
    const auto queued = due && *due ? m_parts.jobs.enqueue(job) : Result<qint64>(0);
    return !due ? due.error() : queued ? Result<>() : queued.error();
}

Result<bool> Remask::run(const CancellationToken &cancellation)
{
    const std::scoped_lock lock(m_running);
    std::set<qint64> lateIds;
    const auto ids = m_parts.store.write(Priority::Bulk, [&](Database &db) {
        db.run("UPDATE session_secrets SET late = 2 WHERE late > 0 AND late = 1");
        std::vector<qint64> due =
            db.integers("SELECT DISTINCT s.id FROM session_secrets k JOIN sessions s ON s.scope_id "
                        "= k.scope_id AND name = session WHERE late > 0 AND late = 2");
        lateIds = {due.begin(), due.end()};
        if (metaValue(db, versionKey) != version())
            std::ranges::copy(db.integers("SELECT id FROM sessions WHERE id > ? ORDER BY id",
                                          metaValue(db, maskedThroughKey).value_or(0)),
                              std::back_inserter(due));
        return due;
    });
    Result<> done = ids ? Result<>() : ids.error();
    for (const qint64 id : ids.valueOr({})) {
        const auto session = m_parts.store.read([&](Database &db) { return findSession(db, id).value_or(Session()); });
        done = cancellation.isCancelled() ? interrupted()
               : session                  ? maskSession(*session, lateIds.erase(id) > 0)
                                          : session.error();
        if (!done)
            break;
    }
    for (const auto step : {&Remask::maskFacts, &Remask::maskEntries, &Remask::maskWiki})
        done = done ? (this->*step)() : done;
    if (done) {
        done = dropTraces([](const Trace &trace) {
            return holdsSecret(trace.prompt) || std::ranges::any_of(trace.candidates, holdsSecret, &Candidate::text);
        });
    }
    if (!done)
        return done.error();
    return m_parts.store.write(Priority::Bulk, [](Database &db) {
        const bool found = metaValue(db, foundKey) == 1;
        db.run("UPDATE session_secrets SET late = 3 WHERE late > 0 AND late = 2");
        setMetaValue(db, foundKey, 0);
        setMetaValue(db, maskedThroughKey, 0);
        setMetaValue(db, versionKey, version());
        return found;
    });
}

Result<> Remask::maskSession(const Session &session, bool hasLateSecret)
{
    QStringList secrets;
    std::optional<SessionSecrets> known;
    const auto revisions = m_parts.store.read([&](Database &db) {
        known.emplace(db, session.scopeId, session.header.name);
        return revisionsOf(db, session, secrets);
    });
    if (!revisions || (revisions->empty() && !hasLateSecret && !holdsSecret(session.header.title)))
        return revisions ? Result<>() : revisions.error();
    const Mask mask = [&](const QString &text) { return known->masked(maskRecurrences(maskSecrets(text), secrets)); };
    const auto changes = [&](const QString &text) { return mask(text) != text; };

    // What came from the messages goes first, since only they show what the secrets are.
    QStringList bullets;
    Result<> done;
    if (hasLateSecret || !secrets.isEmpty()) {
        done = m_parts.index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
            SessionSecrets(db, session.scopeId, session.header.name).note(secrets, SessionSecrets::Stored::No);
            FactEditor editor(db, passages, m_clock());
            for (const Fact &fact : findFacts(db, factIdsFromSession(db, {session.scopeId}, session.header.name)))
                maskFact(editor, fact, mask);
            maskNotes(db, session.id, mask, bullets);
            setMetaValue(db, foundKey, 1);
        });
        if (done)
            done = m_parts.creative.remove({session.header.scope.profile},
                                           [&](const QString &bullet) { return bullets.contains(bullet); });
        if (done)
            done = dropTraces([&](const Trace &trace) {
                return changes(trace.prompt) || std::ranges::any_of(trace.candidates, changes, &Candidate::text);
            });
    }
    std::span rest(*revisions);
    while (done) {
        const auto part = rest.first(std::min(rest.size(), revisionsPerTransaction));
        rest = rest.subspan(part.size());
        done = m_parts.index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
            SessionTransaction transaction(db, passages, m_clock());
            SessionEditor editor(transaction, session.header);
            for (const Revision &revision : part)
                revise(db, editor, revision);
            if (changes(session.header.title)) {
                db.run("UPDATE sessions SET title = ? WHERE id = ? AND title = ?", mask(session.header.title),
                       session.id, session.header.title);
                setMetaValue(db, foundKey, 1);
            }
            if (!hasLateSecret)
                setMetaValue(db, maskedThroughKey, rest.empty() ? session.id : session.id - 1);
        });
        if (rest.empty())
            break;
    }
    return done;
}

Result<> Remask::maskFacts()
{
    const auto ids =
        m_parts.store.read([](Database &db) { return factIdsMentioning(db, allScopeIds(db), holdsSecret); });
    if (!ids || ids->empty())
        return ids ? Result<>() : ids.error();
    return m_parts.index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
        FactEditor editor(db, passages, m_clock());
        for (const Fact &fact : findFacts(db, *ids)) {
            if (maskFact(editor, fact, maskSecrets))
                setMetaValue(db, foundKey, 1);
        }
    });
}

// Our own files are masked too. Anybody else's stay as they are, and are read again.
Result<> Remask::maskEntries()
{
    struct Found
    {
        EntryFile file;
        QStringList secrets;
        bool isOurs;
    };
    const FabricFolders folders = m_parts.fabric.folders();
    std::vector<Found> found;
    Result<> done = m_parts.store.read([&](Database &db) {
        forEachEntry(db, allScopeIds(db), [&](const FabricEntry &entry) {
            const auto own = ownershipOf(db, entry.ref());
            const bool isOurs = own && own->covers(folders.folder(entry.file.place));
            // A scan may have masked the database's copy already.
            const QString text =
                isOurs ? entry.wholeText() + '\n' + legibleTextIn(folders.path(entry.file)) : entry.wholeText();
            QStringList secrets = findAndMaskSecrets(text).secrets;
            if (own)
                secrets << SessionSecrets(db,
                                          findSession(db, own->sessionId)
                                              .value_or(Session{.scopeId = own->scopeId, .header = {}})
                                              .scopeId,
                                          entry.value(field::session))
                               .foundIn(text);
            if (!secrets.isEmpty())
                found.push_back({entry.file, secrets, isOurs});
        });
    });
    for (auto each = found.begin(); done && each != found.end(); ++each) {
        if (each->isOurs && m_parts.fabric.checkPresent(each->file.place)) {
            done = m_parts.entries.rewrite(
                each->file, [&](const QString &text) { return maskRecurrences(maskSecrets(text), each->secrets); });
            const auto entry =
                m_parts.store.read([&](Database &db) { return findEntry(db, each->file).value_or(FabricEntry()); });
            if (done && entry && entry->id != 0 && isNameTelling(*entry))
                done = m_parts.entries.rename(*entry);
        }
        const auto lock = m_parts.fabric.lockFiles();
        if (done || !done.error().isTransient())
            done = m_parts.fabric.read(folders, {each->file});
    }
    return !done || found.empty()
               ? done
               : m_parts.store.write(Priority::Bulk, [](Database &db) { setMetaValue(db, foundKey, 1); });
}

Result<> Remask::maskWiki()
{
    const auto pause = m_parts.curator.pause();
    const auto ids = m_parts.store.read([](Database &db) { return pageIdsWhere(db, holdsSecret); });
    if (!ids)
        return ids.error();
    for (const qint64 id : *ids) {
        const auto lock = m_parts.wiki.lockFiles();
        auto done = m_parts.index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
            if (const auto head = findPage(db, id); head && holdsSecret(pageText(db, id))) {
                const ParsedPage page(*head, maskSecrets(pageText(db, id)));
                storePage(db, passages, page, page.passages());
                setMetaValue(db, foundKey, 1);
            }
        });
        if (!done)
            return done;
    }
    // The history may have what no page has any more.
    const auto foundAny = m_parts.store.write(Priority::Bulk, [](Database &db) {
        if (erasePageChanges(db, [](const PageChange &change) { return holdsSecret(change.patch.wholeText()); }))
            setMetaValue(db, foundKey, 1);
        ExtractionCache::eraseText(db, {}, holdsSecret);
        return metaValue(db, foundKey) == 1;
    });
    if (!foundAny || !*foundAny)
        return foundAny ? Result<>() : foundAny.error();
    // That writes curation's own lines anew, from sources that are masked by now.
    const auto unwritten =
        m_parts.curator.forget({{}, {}, {}, {}, 0, {}, [](const QString &, double) { return false; }});
    return unwritten ? Result<>() : unwritten.error();
}

Result<> Remask::dropTraces(const std::function<bool(const Trace &)> &matches)
{
    const auto ids = m_parts.traces.idsWhere(matches);
    if (!ids)
        return ids.error();
    const auto marked = m_parts.store.write(Priority::Bulk, [&](Database &db) {
        if (eraseLessons(db, [&](const Lesson &lesson) { return matches(lesson.asTrace()); }) || !ids->empty())
            setMetaValue(db, foundKey, 1);
    });
    return marked && !ids->empty() ? m_parts.traces.remove(*ids) : marked;
}

} // namespace mos
