#pragma once

#include "base/names.h"
#include "memory/trace.h"
#include "search/quantised.h"
#include "store/database.h"

namespace mos {

// What the owner has said about one item of a trace.
struct Lesson
{
    enum class Kind { Irrelevant, Wrong, Outdated, Wanted, Always };

    // The sentence that a later prompt must be like.
    struct Subject
    {
        QString text{};
        QStringList terms{};
        qint64 spaceId = 0;
        Quantised vector{};
    };

    [[nodiscard]] bool includes() const { return kind == Kind::Wanted || kind == Kind::Always; }
    [[nodiscard]] bool isForSimilarPrompts() const { return kind == Kind::Irrelevant || kind == Kind::Wanted; }
    [[nodiscard]] bool deniesItem() const { return kind == Kind::Wrong || kind == Kind::Outdated; }
    // With its one item, so that it is forgotten and masked by the rules for traces.
    [[nodiscard]] Trace asTrace() const;

    qint64 id = 0;
    Scope scope{};
    Kind kind = Kind::Irrelevant;
    double time = 0;
    QString project{};
    QString session{};
    QString prompt{};
    qint64 promptKey = 0;
    RecordText item{};
    qint64 changeId = 0;
    Subject subject{};
};

inline const Names<Lesson::Kind> lessonKindNames = {"irrelevant", "wrong", "outdated", "wanted", "always"};
QString describe(Lesson::Kind kind);

// Newest first, without those that were taken back.
std::vector<Lesson> lessonsOf(Database &db, const std::vector<qint64> &scopeIds);
// These two include them.
std::vector<Lesson> allLessons(Database &db);
std::optional<Lesson> findLesson(Database &db, qint64 id);

qint64 insertLesson(Database &db, const Lesson &lesson);
void setSubject(Database &db, qint64 id, const Lesson::Subject &subject);
void setLessonUndone(Database &db, qint64 id, bool undone);
// Returns whether there were any.
bool eraseLessons(Database &db, const std::function<bool(const Lesson &)> &matches);

// Those that recall acts on, as the records of an export. An item is named by its words, since ids do not last.
QJsonArray lessonRecords(Database &db, const std::function<bool(const Lesson &)> &matches = {});
// Unless it is here already, its item is not, or it holds something that was forgotten since.
Result<> restoreLesson(Database &db, const QJsonObject &record);

} // namespace mos
