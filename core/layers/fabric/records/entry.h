#pragma once

#include "base/scope.h"
#include "search/source.h"

#include <QJsonObject>

#include <optional>

namespace mos {

inline const Source fabricSource = declareSource(1, "fabric", {.isFile = true});

namespace field {
inline const QString id = QStringLiteral("id");
inline const QString agent = QStringLiteral("agent");
inline const QString platform = QStringLiteral("platform");
inline const QString timestamp = QStringLiteral("timestamp");
inline const QString type = QStringLiteral("type");
inline const QString tier = QStringLiteral("tier");
inline const QString summary = QStringLiteral("summary");
inline const QString project = QStringLiteral("project_id");
inline const QString session = QStringLiteral("session_id");
inline const QString profile = QStringLiteral("profile");
inline const QString user = QStringLiteral("user");
inline const QString status = QStringLiteral("status");
inline const QString reviewOf = QStringLiteral("review_of");
inline const QString revises = QStringLiteral("revises");
inline const QString customer = QStringLiteral("customer_id");
inline const QString assignee = QStringLiteral("assigned_to");
inline const QString trainingValue = QStringLiteral("training_value");
inline const QString verified = QStringLiteral("verified");
inline const QString sourceTool = QStringLiteral("source_tool");
inline const QString tags = QStringLiteral("tags");
inline const QString outcome = QStringLiteral("outcome");
inline const QString evidence = QStringLiteral("evidence");
inline const QString artifacts = QStringLiteral("artifact_paths");
} // namespace field

inline const QStringList entryTypes = {"task",     "decision",     "review",  "resolution",
                                       "research", "code-session", "session", "note"};
inline const QStringList entryStatuses = {"open", "completed", "blocked", "superseded"};
inline const QStringList trainingValues = {"high", "normal", "low"};

inline const QString unknownProject = QStringLiteral("unknown");

// The source_tool of the notes that we take on sessions.
inline const QString quotedByRules = QStringLiteral("memory-os-quotes");
inline const QString writtenByModel = QStringLiteral("memory-os-model");

// The folders that hold entries. The numbers are stored.
enum class Place { Home, Chosen, Private };

struct EntryFile
{
    Place place = Place::Home;
    QString name{}; // with cold/ in front if it is there

    [[nodiscard]] QString stem() const { return name.section('/', -1).chopped(3); }
    bool operator==(const EntryFile &) const = default;
    bool operator<(const EntryFile &other) const { return std::tie(place, name) < std::tie(other.place, other.name); }
};

struct FabricEntry
{
    // Never fails: what is wrong with the text is the entry's problem. Secrets are masked.
    static FabricEntry parse(const EntryFile &file, const QString &text, double modified);

    [[nodiscard]] QString value(const QString &name) const { return fields[name].toString(); }
    [[nodiscard]] QString key() const { return value(field::id); }
    [[nodiscard]] QString agent() const { return value(field::agent); }
    [[nodiscard]] QString summary() const { return value(field::summary); }
    // How entries name each other.
    [[nodiscard]] QString ref() const { return agent() + ':' + key(); }
    [[nodiscard]] bool isCold() const { return file.name.contains('/') || value(field::tier) == u"cold"; }
    [[nodiscard]] bool isVerified() const;
    // The wall that its frontmatter puts it behind.
    [[nodiscard]] std::optional<Scope> wall() const;
    // The body without the lines that link it in Obsidian.
    [[nodiscard]] QString prose() const;
    // What is indexed and injected.
    [[nodiscard]] QString recallText() const;
    // Its fields, one a line, and its body.
    [[nodiscard]] QString wholeText() const;
    // What it says, without the fields that every entry has and the links to others. Forgetting looks here.
    [[nodiscard]] QString saidText() const;

    qint64 id = 0;
    qint64 scopeId = 0;
    EntryFile file{};
    double time = 0;
    QJsonObject fields{};
    QString body{};
    QString problem{};
};

// `agent:id` without spaces around its parts.
QString tidyRef(const QString &ref);
QString entryTimestamp(double time);
// As a file's name has it.
QString slugOf(const QString &text, qsizetype limit);
// The file of a new entry, and a name for it with four fresh hex digits.
QString composeEntry(const FabricEntry &entry);
QString fileNameFor(const FabricEntry &entry);
// Whether its file was named after a summary with a secret in it.
bool isNameTelling(const FabricEntry &entry);

} // namespace mos
