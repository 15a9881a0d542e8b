#include "memory/projects.h"

#include "base/files.h"
#include "base/text_file.h"
#include "store/scopes.h"
#include "text/patterns.h"
#include "text/secrets.h"
#include "text/unicode.h"

#include <QDir>

namespace mos {
namespace {

constexpr qsizetype maxNameLength = 60;

QString keyOf(const QString &name)
{
    QString key = fold(name);
    key.removeIf([](QChar c) { return c == ' ' || c == '-' || c == '_' || c == '.'; });
    return key;
}

QString nameOfFolder(const QString &path)
{
    static const QRegularExpression none = pattern("^{no project}$");
    static const QRegularExpression part = pattern("^{part of a project}$");
    const QString folder = QDir::cleanPath(path).section("/.worktrees/", 0, 0);
    const auto isNone = [&](const QString &each) { return each == QDir::homePath() || each.contains(none); };
    if (isNone(folder))
        return {};
    // Many repositories are called "api".
    const QString name = folder.section('/', -1);
    return name.contains(part) && !isNone(folder.section('/', 0, -2)) ? folder.section('/', -2) : name;
}

} // namespace

QString projectNameOf(const QString &nameOrPath)
{
    const QString name = maskSecrets(nameOrPath.startsWith('/') ? nameOfFolder(nameOrPath) : nameOrPath).simplified();
    return safeLeft(name, maxNameLength).toString();
}

QString projectFolderOf(const QString &folder)
{
    if (!folder.startsWith('/'))
        return {};
    const QString start = canonicalPath(folder);
    const QString home = canonicalPath(QDir::homePath()) + '/';
    // A home that is itself a repository, as for dotfiles, makes no project of all that lies in it.
    for (QString each = start; !each.isEmpty() && !home.startsWith(each + '/'); each = each.section('/', 0, -2)) {
        const QFileInfo git(each + "/.git");
        if (!git.exists())
            continue;
        const QString link = git.isFile() ? legibleTextIn(git.filePath()).section("gitdir:", 1).trimmed() : QString();
        const qsizetype end = link.indexOf(u"/.git/worktrees/");
        return end < 0 ? each : canonicalPath(QDir(each).filePath(link.left(end)));
    }
    return home.startsWith(start + '/') ? QString() : start;
}

bool isSameProject(const QString &first, const QString &second)
{
    return first == second || (!first.isEmpty() && !second.isEmpty() && keyOf(first) == keyOf(second));
}

qint64 ensureProject(Database &db, qint64 scopeId, const QString &name)
{
    if (name.isEmpty())
        return 0;
    if (const auto id = db.integer("SELECT id FROM projects WHERE scope_id = ? AND name = ?", scopeId, name))
        return *id;
    const QString label = Projects(db, visibleScopeIds(db, scopeWithId(db, scopeId))).labelOf(name);
    return db.insert("INSERT INTO projects (scope_id, name, label) VALUES (?, ?, ?)", scopeId, name, label);
}

QString labelOfProject(Database &db, qint64 id)
{
    return id == 0 ? QString() : db.texts("SELECT label FROM projects WHERE id = ?", id).value(0);
}

QString givenNameOfProject(Database &db, qint64 id)
{
    return db.texts("SELECT name FROM projects WHERE id = ?", id).value(0);
}

void setProjectFrom(Database &db, qint64 sessionId, qint64 messageId, qint64 projectId)
{
    db.run("INSERT OR REPLACE INTO session_projects VALUES (?, ?, ?)", sessionId, messageId, projectId);
}

qint64 projectIdAt(Database &db, qint64 sessionId, qint64 messageId)
{
    return db
        .integer(
            "SELECT project_id FROM session_projects WHERE session_id = ? AND message_id <= ? ORDER BY message_id DESC",
            sessionId, messageId)
        .value_or(0);
}

Projects::Projects(Database &db, const std::vector<qint64> &scopeIds)
    : m_names(readAll(
          db.query(
              "SELECT id, name, label FROM projects WHERE scope_id IN (SELECT value FROM json_each(?)) ORDER BY id",
              idList(scopeIds)),
          [](const Rows &row) { return Name{row.integer(0), row.text(1), row.text(2)}; }))
{}

QString Projects::labelOf(const QString &name) const
{
    for (const auto member : {&Name::given, &Name::label}) {
        for (const Name &known : m_names) {
            if (isSameProject(known.*member, name))
                return known.label;
        }
    }
    return name;
}

QString Projects::labelOf(qint64 id) const
{
    const auto found = std::ranges::find(m_names, id, &Name::id);
    return found == m_names.end() ? QString() : found->label;
}

std::vector<qint64> Projects::idsOf(const QString &name) const
{
    const QString label = labelOf(name);
    std::vector<qint64> ids;
    for (const Name &known : m_names) {
        if (isSameProject(known.label, label))
            ids.push_back(known.id);
    }
    return ids;
}

std::vector<qint64> sessionIdsOfProjects(Database &db, const std::vector<qint64> &projectIds, int limit)
{
    return db.integers(
        "SELECT id FROM sessions WHERE id IN (SELECT session_id FROM session_projects WHERE project_id IN "
        "(SELECT value FROM json_each(?))) ORDER BY last_at DESC, id DESC LIMIT ?",
        idList(projectIds), limit);
}

void setProjectLabel(Database &db, qint64 id, const QString &label)
{
    db.run("UPDATE projects SET label = ? WHERE id = ?", label, id);
}

void eraseProjects(Database &db, const std::vector<qint64> &scopeIds,
                   const std::function<bool(const QString &)> &matches)
{
    const Projects projects(db, scopeIds);
    for (const auto &[id, given, label] : projects.names()) {
        // Its records stay a project of their own, or another project's values would pass for the person's.
        if (matches && (matches(given) || matches(label))) {
            const QString blank = QString("project %1").arg(id);
            db.run("UPDATE projects SET name = ?, label = ? WHERE id = ?", matches(given) ? blank : given,
                   matches(label) ? blank : label, id);
        }
        db.run(
            "DELETE FROM projects WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM session_projects WHERE project_id = ?1) "
            "AND NOT EXISTS (SELECT 1 FROM facts WHERE project_id = ?1 AND project_id != 0)",
            id);
    }
}

std::vector<qint64> idsInProject(Database &db, const std::string &sql, const std::vector<qint64> &projectIds, int limit)
{
    std::vector<qint64> ids;
    for (const qint64 projectId : projectIds)
        std::ranges::copy(db.integers(sql, projectId, limit), std::back_inserter(ids));
    return ids;
}

} // namespace mos
