#include "automation/learning/creative_keeper.h"

#include "automation/learning/extraction_queue.h"
#include "automation/learning/notes.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/sessions/records/session_reader.h"
#include "store/scopes.h"

namespace mos {
namespace {

struct Update
{
    std::vector<Note> added;
    std::vector<Note> stale;
    std::vector<Note> shown;
    std::vector<qint64> sessionIds;
    qint64 cycles = 0;
};

bool stillHolds(Database &db, const Note &note)
{
    const auto fact = findFact(db, note.factId);
    const bool isUsers = findMessage(db, note.messageId).value_or(Message()).role == Role::User;
    return isUsers && !isRetracted(db, note.messageId) && !isReplaced(db, note) &&
           (note.factId == 0 || (fact && fact->state == FactState::Current && fact->isTrusted() &&
                                 fact->rewordedAt == 0 && laterRivalId(db, *fact) == 0));
}

std::map<QString, Update> updatesByProfile(Database &db)
{
    std::map<QString, Update> updates;
    for (const Note &note : bulletedNotes(db)) {
        const Scope scope = scopeWithId(db, note.scopeId);
        Update &update = updates[scope.profile];
        if (!isOwnerOrAlias(db, scope) || !stillHolds(db, note))
            update.stale.push_back(note);
        else
            (note.bullet == Note::Bullet::Due ? update.added : update.shown).push_back(note);
    }
    for (const qint64 id : uncountedSessionIds(db)) {
        const Scope scope = findSession(db, id).value_or(Session()).header.scope;
        updates[scope.profile].sessionIds.push_back(id);
        updates[scope.profile].cycles += isOwnerOrAlias(db, scope) ? 1 : 0;
    }
    std::erase_if(updates, [](const auto &entry) {
        return entry.second.added.empty() && entry.second.stale.empty() && entry.second.sessionIds.empty();
    });
    return updates;
}

void apply(const Update &update, CreativeText &creative)
{
    for (const Note &note : update.stale) {
        if (note.bullet == Note::Bullet::Shown)
            creative.removeIf(
                [stale = CreativeText::bulletFor(note.summary)](const QString &bullet) { return bullet == stale; });
    }
    QStringList ours;
    for (const Note &note : update.shown)
        ours << CreativeText::bulletFor(note.summary);
    for (const Note &note : update.added) {
        creative.add(note.kind == NoteKind::Question ? CreativeText::Section::Questions
                                                     : CreativeText::Section::Learnings,
                     note.summary, ours);
        ours << CreativeText::bulletFor(note.summary);
    }
    creative.addCycles(update.cycles);
}

void record(Database &db, const Update &update, const QStringList &bullets)
{
    for (const Note &note : update.stale)
        setBullet(db, note.id, Note::Bullet::None);
    for (const auto *notes : {&update.added, &update.shown}) {
        for (const Note &note : *notes)
            setBullet(db, note.id,
                      bullets.contains(CreativeText::bulletFor(note.summary)) ? Note::Bullet::Shown
                                                                              : Note::Bullet::None);
    }
    for (const qint64 id : update.sessionIds)
        markCounted(db, id);
}

} // namespace

Result<> CreativeKeeper::catchUp()
{
    // A session's start comes through here, and must not wait behind a forgetting for nothing.
    if (const auto due = m_store.read(updatesByProfile); due && due->empty())
        return {};
    const std::scoped_lock lock(m_mutex);
    const auto updates = m_store.read(updatesByProfile);
    if (!updates)
        return updates.error();
    Result<> outcome;
    for (const auto &entry : *updates) {
        const Update &update = entry.second;
        QStringList bullets;
        auto done = m_workspace.changeCreative(entry.first, [&](CreativeText &creative) {
            apply(update, creative);
            bullets = creative.bullets();
        });
        if (done)
            done = m_store.write(Priority::Hook, [&](Database &db) { record(db, update, bullets); });
        if (!done)
            outcome = done;
    }
    return outcome;
}

Result<> CreativeKeeper::remove(const QStringList &profiles, const std::function<bool(const QString &)> &matches) const
{
    for (const QString &profile : profiles) {
        const auto stored = m_workspace.read(profile, WorkspaceFile::Creative);
        if (!stored || std::ranges::none_of(CreativeText(stored->text).bullets(), matches))
            continue;
        if (auto done =
                m_workspace.changeCreative(profile, [&](CreativeText &creative) { creative.removeIf(matches); });
            !done)
            return done;
    }
    return {};
}

} // namespace mos
