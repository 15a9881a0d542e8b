#pragma once

#include "cli/host_link.h"
#include "cli/terminal.h"

#include <QCommandLineParser>

namespace mos::cli {

struct Invocation
{
    Home home;
    const QCommandLineParser &options;
    QStringList arguments; // after the command's name

    [[nodiscard]] bool wantsJson() const { return options.isSet("json"); }
    [[nodiscard]] QJsonObject scope() const; // from --profile, --user, --agent and --project

    // A yes from --yes or from the user; says why not otherwise.
    [[nodiscard]] bool confirm(const QString &question, bool byDefault) const;
};

struct Command
{
    QString name;
    QString usage; // what follows the name
    QString summary;
    qsizetype minArguments;
    qsizetype maxArguments;
    QStringList options; // by name, from the list in main.cpp
    ExitCode (*run)(const Invocation &);
};

ExitCode wrongUsage(const QString &message);
// Prints the failure, or else the sentence and, for --json, the reply.
ExitCode finish(const Invocation &invocation, const Result<QJsonObject> &reply, const QString &sentence);

ExitCode serve(const Invocation &invocation);
ExitCode socketPath(const Invocation &invocation);
ExitCode status(const Invocation &invocation);
ExitCode call(const Invocation &invocation);
ExitCode config(const Invocation &invocation);
ExitCode owner(const Invocation &invocation);
ExitCode recall(const Invocation &invocation);
ExitCode profile(const Invocation &invocation);
ExitCode project(const Invocation &invocation);
ExitCode search(const Invocation &invocation);
ExitCode forget(const Invocation &invocation);
ExitCode learn(const Invocation &invocation);
ExitCode mcp(const Invocation &invocation);
ExitCode importHistory(const Invocation &invocation);
ExitCode hook(const Invocation &invocation);
ExitCode connectAgent(const Invocation &invocation);
ExitCode disconnectAgent(const Invocation &invocation);
ExitCode connectHermes(const Invocation &invocation);
ExitCode disconnectHermes(const Invocation &invocation);
ExitCode check(const Invocation &invocation);
ExitCode upkeep(const Invocation &invocation);
ExitCode archive(const Invocation &invocation);
ExitCode pauseCapture(const Invocation &invocation);
ExitCode resumeCapture(const Invocation &invocation);
ExitCode doctor(const Invocation &invocation);
ExitCode backup(const Invocation &invocation);
ExitCode restore(const Invocation &invocation);
ExitCode exportMemory(const Invocation &invocation);

// `capture` is that of `status`.
QString describeCapture(const QJsonObject &capture);

// Runs an import to its end, showing progress. Ctrl+C cancels it.
Result<QJsonObject> runImport(HostLink &link, const QString &path, const QString &profile);

} // namespace mos::cli
