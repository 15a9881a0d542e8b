#include "recall/lesson.h"

#include "base/clock.h"
#include "layers/sessions/records/session_tombstones.h"
#include "memory/export_format.h"
#include "store/scopes.h"
#include "text/secrets.h"

#include <QJsonArray>

namespace mos {
namespace {

const std::string selectLessons =
    "SELECT l.id, profile, user, kind, time, project, session, prompt, prompt_key, source, record_id, words, "
    "change_id, subject, terms, space_id, scale, code FROM trace_lessons l JOIN scopes s ON s.id = scope_id ";

Lesson readLesson(const Rows &row)
{
    return {row.integer(0),
            {row.text(1), row.text(2)},
            lessonKindNames.read(row.text(3)),
            row.real(4),
            row.text(5),
            row.text(6),
            row.text(7),
            row.integer(8),
            {static_cast<Source>(row.integer(9)), row.integer(10), row.text(11)},
            row.integer(12),
            {row.text(13),
             row.text(14).split(' ', Qt::SkipEmptyParts),
             row.integer(15),
             {static_cast<float>(row.real(16)), row.bytes(17)}}};
}

bool wasLessonForgotten(Database &db, const Lesson &lesson)
{
    Tombstones tombstones(db);
    const qint64 scopeId = reserveScopeId(db, lesson.scope);
    const SessionHeader header{lesson.scope, lesson.session, {}};
    const SessionTombstones ofSession(db, tombstones, scopeId, header);
    return tombstones.holdsPhrase(scopeId, lesson.prompt + '\n' + lesson.subject.text, lesson.time) ||
           ofSession.forgottenAt(SessionTombstones::Mark::Session) ||
           ofSession.forgottenOccurrence(lesson.promptKey, 1);
}

} // namespace

Trace Lesson::asTrace() const
{
    Trace trace;
    trace.scope = scope;
    trace.session = session;
    trace.project = project;
    trace.prompt = prompt + '\n' + subject.text;
    trace.promptKey = promptKey;
    trace.candidates = {
        {.source = item.source, .recordId = item.recordId, .label = {}, .text = item.text, .basis = {}}};
    return trace;
}

QString describe(Lesson::Kind kind)
{
    const Names<Lesson::Kind> names = {QObject::tr("Irrelevant here"), QObject::tr("Wrong"), QObject::tr("Outdated"),
                                       QObject::tr("Should go in"), QObject::tr("Always included")};
    return names[kind];
}

std::vector<Lesson> lessonsOf(Database &db, const std::vector<qint64> &scopeIds)
{
    static const std::string sql = selectLessons +
                                   "WHERE scope_id IN (SELECT value FROM json_each(?)) AND NOT undone AND NOT EXISTS "
                                   "(SELECT 1 FROM changes c WHERE c.id = change_id AND c.undone) ORDER BY l.id DESC";
    return readAll(db.query(sql, idList(scopeIds)), readLesson);
}

std::vector<Lesson> allLessons(Database &db)
{
    return readAll(db.query(selectLessons), readLesson);
}

std::optional<Lesson> findLesson(Database &db, qint64 id)
{
    return readFirst(db.query(selectLessons + "WHERE l.id = ?", id), readLesson);
}

qint64 insertLesson(Database &db, const Lesson &lesson)
{
    const qint64 id =
        db.insert("INSERT INTO trace_lessons VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, '', '', 0, 0, NULL)",
                  ensureScopeId(db, lesson.scope), lessonKindNames[lesson.kind], lesson.time, lesson.project,
                  lesson.session, lesson.prompt, lesson.promptKey, static_cast<int>(lesson.item.source),
                  lesson.item.recordId, lesson.item.text, lesson.changeId);
    setSubject(db, id, lesson.subject);
    return id;
}

void setSubject(Database &db, qint64 id, const Lesson::Subject &subject)
{
    db.run("UPDATE trace_lessons SET subject = ?, terms = ?, space_id = ?, scale = ?, code = ? WHERE id = ?",
           subject.text, subject.terms.join(' '), subject.spaceId, static_cast<double>(subject.vector.scale),
           subject.vector.code, id);
}

void setLessonUndone(Database &db, qint64 id, bool undone)
{
    db.run("UPDATE trace_lessons SET undone = ? WHERE id = ?", undone, id);
}

bool eraseLessons(Database &db, const std::function<bool(const Lesson &)> &matches)
{
    bool foundAny = false;
    for (const Lesson &lesson : allLessons(db))
        foundAny = (matches(lesson) && db.run("DELETE FROM trace_lessons WHERE id = ?", lesson.id) > 0) || foundAny;
    return foundAny;
}

QJsonArray lessonRecords(Database &db, const std::function<bool(const Lesson &)> &matches)
{
    QJsonArray records;
    for (const Lesson &lesson : lessonsOf(db, allScopeIds(db))) {
        const bool isFact = factIdOf(lesson.item.source, lesson.item.recordId) != 0;
        if ((isFact && lesson.deniesItem()) || (matches && !matches(lesson))) // a fact has its own trust and state
            continue;
        const QString now =
            db.texts("SELECT content FROM facts WHERE id = ?", isFact ? lesson.item.recordId : 0).value(0);
        records.prepend(exported::inScope({{"record", "lesson"},
                                           {"kind", lessonKindNames[lesson.kind]},
                                           {"timestamp", lesson.time},
                                           {"project", lesson.project},
                                           {"session_id", lesson.session},
                                           {"prompt", lesson.prompt},
                                           {"prompt_key", QString::number(lesson.promptKey)},
                                           {"subject", lesson.subject.text},
                                           {"terms", QJsonArray::fromStringList(lesson.subject.terms)},
                                           {"source", sourceName(lesson.item.source)},
                                           {"text", isFact ? now : lesson.item.text}},
                                          lesson.scope));
    }
    return records;
}

Result<> restoreLesson(Database &db, const QJsonObject &record)
{
    const auto kind = lessonKindNames.find(record["kind"].toString());
    const auto source = sourceNamed(record["source"].toString());
    const auto textOf = [&](const char *field) { return maskSecrets(record[field].toString()); };
    if (!kind || !source || textOf("text").isEmpty())
        return invalidInput(QObject::tr("its kind, source or text is missing"));
    Lesson lesson{.scope = exported::scopeOf(record),
                  .kind = *kind,
                  .time = timeOf(record["timestamp"]).value_or(0),
                  .project = textOf("project"),
                  .session = record["session_id"].toString(),
                  .prompt = textOf("prompt"),
                  .promptKey = record["prompt_key"].toString().toLongLong(),
                  .item = {*source, 0, textOf("text")},
                  .subject = {textOf("subject"), record["terms"].toVariant().toStringList()}};
    if (lesson.subject.text != record["subject"].toString())
        lesson.subject.terms.clear();
    const auto recordId =
        db.integer("SELECT record_id FROM passages WHERE source = ? AND shelf IN (SELECT value FROM json_each(?)) AND "
                   "instr(text, ?)",
                   static_cast<int>(*source),
                   idList(partitionsOf(visibleScopeIds(db, lesson.scope), Visibility::Recallable)), lesson.item.text);
    lesson.item.recordId = recordId.value_or(0);
    if (recordId && !wasLessonForgotten(db, lesson) &&
        !db.integer("SELECT 1 FROM trace_lessons WHERE time = ? AND prompt = ? AND words = ?", lesson.time,
                    lesson.prompt, lesson.item.text))
        insertLesson(db, lesson);
    return {};
}

} // namespace mos
