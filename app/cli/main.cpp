#include "agents/coding/coding_host.h"
#include "agents/exports/chat_export.h"
#include "agents/hermes/hermes_host.h"
#include "base/translations.h"
#include "base/version.h"
#include "cli/command.h"
#include "platform/process.h"

#include <QCoreApplication>

namespace mos::cli {
namespace {

constexpr qsizetype anyNumber = std::numeric_limits<qsizetype>::max();

const QList<QCommandLineOption> &optionTable()
{
    static const QList<QCommandLineOption> options = {
        {"home", QObject::tr("The memory's folder. Default: MEMORY_OS_HOME, else your data folder."), "DIR"},
        {{"h", "help"}, QObject::tr("Show this help.")},
        {"version", QObject::tr("Show the version.")},
        {"json", QObject::tr("Print the result as JSON.")},
        {{"y", "yes"}, QObject::tr("Go ahead without asking.")},
        {"profile", QObject::tr("The Memory OS profile."), "NAME"},
        {"user", QObject::tr("Act as this sender, such as telegram:1001, not as the owner."), "ID"},
        {"agent", QObject::tr("The author of fabric entries, whom work is assigned to. Default: the profile."), "NAME"},
        {"project", QObject::tr("The project that is worked on, or for search the one to search in."), "NAME"},
        {"budget", QObject::tr("The most characters to inject."), "N"},
        {"explain", QObject::tr("Also list the candidates, with the reason for each.")},
        {"limit", QObject::tr("The most results to list."), "N"},
        {"platform", QObject::tr("Only sessions from there, such as cron."), "NAME"},
        {"since", QObject::tr("Only from that day on, such as 2025-03-14."), "DATE"},
        {"until", QObject::tr("Only up to and including that day."), "DATE"},
        {"text", QObject::tr("Every sentence that has these words; the same as TEXT."), "TEXT"},
        {"turn", QObject::tr("The turn that holds this message, by the id that `search` shows."), "ID"},
        {"session", QObject::tr("This whole session."), "ID"},
        {"fact", QObject::tr("This fact, and the sentences that it was learned from."), "ID"},
        {"entry", QObject::tr("This fabric entry and its file, by its id or agent:id."), "ID"},
        {"page", QObject::tr("What we hold of this wiki page, by the id that `search` shows. Its file stays."), "ID"},
        {"person", QObject::tr("All from this sender, or from and about the person with this name, everywhere."),
         "ID|NAME"},
        {"list", QObject::tr("List the backups in the home.")},
        {"everywhere", QObject::tr("In every profile and for every sender.")},
        {"dry-run", QObject::tr("Only show what would happen.")},
        {"hermes-home", QObject::tr("Default: HERMES_HOME, else ~/.hermes."), "DIR"},
        {"ssh", QObject::tr("Hermes is on this server, such as me@example.org."), "SERVER"},
        {"docker", QObject::tr("Hermes is in a container, so leave a host running for it.")},
        {"hooked", QObject::tr("The client also calls `memoryctl hook`, and works in this folder.")},
        {"no-import", QObject::tr("Leave the agent's history where it is.")},
        {"all", QObject::tr("Also connect its other profiles, and use the original's fabric and wiki.")},
        {"wait", QObject::tr("If another serve runs, take over when it ends, instead of exiting.")},
        {"llm", QObject::tr("Learn with this chat model: hermes (the one that it uses) or ollama."), "WHICH"},
        {"history", QObject::tr("Give the chat model the imported and earlier sessions, after an estimate.")},
        {"notes", QObject::tr("Write a fabric note, with no model, on each imported or earlier session.")},
        {"cancel", QObject::tr("Stop giving it history.")},
        {"owner", QObject::tr("Mark this sender as you. May be repeated."), "ID"},
    };
    return options;
}

const std::vector<Command> &commandTable()
{
    static const std::vector<Command> commands = {
        {"connect",
         "[hermes|claude-code|codex|gemini-cli]",
         QObject::tr("Make an agent use this memory. With none named, offer all that are on this machine."),
         0,
         1,
         {"hermes-home", "ssh", "docker", "profile", "owner", "llm", "all", "no-import", "dry-run", "yes", "json"},
         connectAgent},
        {"disconnect",
         "AGENT",
         QObject::tr("Take back what connecting changed in that agent's settings."),
         1,
         1,
         {"hermes-home", "ssh", "dry-run", "yes", "json"},
         disconnectAgent},
        {"import",
         "PATH",
         QObject::tr(
             "Import an agent's history, ChatGPT's or Claude's export, a memory_store.db, a fabric folder or an "
             "export of ours. Safe to repeat."),
         1,
         1,
         {"profile", "yes", "json"},
         importHistory},
        {"recall",
         "TEXT",
         QObject::tr("Show the block that an agent would get, without counting as a use."),
         1,
         anyNumber,
         {"profile", "user", "project", "budget", "explain", "json"},
         recall},
        {"profile",
         "[pin|unpin|hide|show FACT]",
         QObject::tr("Show the rules and details that a session opens with, and change which."),
         0,
         2,
         {"profile", "user", "project", "json"},
         profile},
        {"project",
         "[rename|merge NAME NEW | split NAME | move FACT [NAME]]",
         QObject::tr("List the projects, rename or merge them, or move a fact to one."),
         0,
         3,
         {"profile", "user", "json"},
         project},
        {"search",
         "[TEXT]",
         QObject::tr("List the best matches, or with no text the latest sessions."),
         0,
         anyNumber,
         {"profile", "user", "limit", "platform", "since", "until", "project", "json"},
         search},
        {"check",
         "ACTION",
         QObject::tr("Show the recorded decisions and pitfalls that bear on a planned action."),
         1,
         anyNumber,
         {"profile", "user", "json"},
         check},
        {"forget",
         "[TEXT]",
         QObject::tr("Destroy an item, a session, or all of a person or with a text."),
         0,
         anyNumber,
         {"text", "turn", "session", "fact", "entry", "page", "person", "profile", "user", "everywhere", "dry-run",
          "yes", "json"},
         forget},
        {"pause",
         "",
         QObject::tr("Stop capturing, for everything or for one session."),
         0,
         0,
         {"session", "json"},
         pauseCapture},
        {"resume", "", QObject::tr("Capture again."), 0, 0, {"session", "json"}, resumeCapture},
        {"upkeep",
         "[decay|dedup|reflect] | undo ID",
         QObject::tr("Archive what has faded, merge duplicates and look for contradictions, now."),
         0,
         2,
         {"dry-run", "yes", "json"},
         upkeep},
        {"archive",
         "[list | add|restore SOURCE ID]",
         QObject::tr("List what is searched but no longer injected, and change that."),
         0,
         3,
         {"json"},
         archive},
        {"backup",
         "[FOLDER]",
         QObject::tr("Make and verify a backup, in the home or in a folder."),
         0,
         1,
         {"list", "yes", "json"},
         backup},
        {"restore",
         "[BACKUP]",
         QObject::tr("Set the memory aside and bring back a backup, by default the last good one."),
         0,
         1,
         {"yes", "json"},
         restore},
        {"export",
         "PATH",
         QObject::tr("Write the whole memory as JSONL and Markdown to a folder, or to one .jsonl file."),
         1,
         1,
         {"yes", "json"},
         exportMemory},
        {"doctor",
         "",
         QObject::tr("Test storing and recall, and check the database, disk, plugin and models."),
         0,
         0,
         {"json"},
         doctor},
        {"learn",
         "",
         QObject::tr("Learn from what is unread now, and retry what has failed."),
         0,
         0,
         {"history", "notes", "cancel", "dry-run", "yes", "json"},
         learn},
        {"owner",
         "add ID | remove ID | list",
         QObject::tr("Say which gateway senders are you."),
         1,
         2,
         {"json"},
         owner},
        {"config", "get KEY | set KEY VALUE | list", QObject::tr("Read and change settings."), 1, 3, {"json"}, config},
        {"status", "", QObject::tr("Show what is stored and who hosts it."), 0, 0, {"json"}, status},
        {"serve", "", QObject::tr("Host the memory without a window, until SIGTERM."), 0, 0, {"wait"}, serve},
        {"mcp",
         "",
         QObject::tr("Serve the tools to an MCP client on standard input and output."),
         0,
         0,
         {"profile", "user", "agent", "project", "hooked"},
         mcp},
        {"hook",
         "claude-code|codex|gemini-cli",
         QObject::tr("Serve that agent's event on standard input. It always exits 0."),
         1,
         1,
         {"profile"},
         hook},
        {"socket-path", "", QObject::tr("Print where the socket is or will be."), 0, 0, {"json"}, socketPath},
        {"call",
         "METHOD [JSON]",
         QObject::tr("Call a socket method and print its result. JSON may be - for standard input."),
         1,
         2,
         {"json"},
         call},
    };
    return commands;
}

QString helpRow(const QString &left, const QString &right)
{
    return "  " + left.leftJustified(38) + ' ' + right;
}

ExitCode showHelp(const Command *command)
{
    if (command) {
        print(QObject::tr("Usage: memoryctl %1 [OPTIONS]\n\n%2")
                  .arg((command->name + ' ' + command->usage).trimmed(), command->summary));
    } else {
        print(QObject::tr("Usage: memoryctl [--home DIR] COMMAND\n\nLong-term memory for Hermes and your other "
                          "agents.\n\nCommands:"));
        for (const Command &each : commandTable())
            print(helpRow(each.name + ' ' + each.usage, each.summary));
    }
    print(QObject::tr("\nOptions:"));
    const QStringList shown = (command ? command->options : QStringList{"version"}) + QStringList{"home", "help"};
    for (const QCommandLineOption &option : optionTable()) {
        if (shown.contains(option.names().constLast()))
            print(helpRow("--" + option.names().constLast() + ' ' + option.valueName(), option.description()));
    }
    return Success;
}

ExitCode run(QCommandLineParser &parser, const QStringList &words)
{
    parser.addOptions(optionTable());
    if (!parser.parse(words))
        return wrongUsage(parser.errorText());
    if (parser.isSet("version")) {
        print("memoryctl " + productVersion());
        return Success;
    }
    QStringList arguments = parser.positionalArguments();
    if (arguments.isEmpty())
        return parser.isSet("help") ? showHelp(nullptr) : wrongUsage(QObject::tr("Name a command."));

    const QString name = arguments.takeFirst();
    const auto command = std::ranges::find(commandTable(), name, &Command::name);
    if (command == commandTable().end())
        return wrongUsage(QObject::tr("There is no command \"%1\".").arg(name));
    if (parser.isSet("help"))
        return showHelp(&*command);
    for (const QCommandLineOption &option : optionTable()) {
        const QString optionName = option.names().constLast();
        if (parser.isSet(option) && optionName != u"home" && !command->options.contains(optionName))
            return wrongUsage(QObject::tr("%1 does not take --%2.").arg(name, optionName));
        if (parser.isSet(option) && !option.valueName().isEmpty() && parser.value(option).isEmpty())
            return wrongUsage(QObject::tr("--%1 is empty.").arg(optionName));
    }
    if (arguments.size() < command->minArguments || arguments.size() > command->maxArguments)
        return wrongUsage(QObject::tr("Usage: memoryctl %1 %2").arg(name, command->usage));
    return command->run({Home(parser.value("home")), parser, arguments});
}

} // namespace
} // namespace mos::cli

int main(int argc, char **argv)
{
    mos::platform::configureAllocator();
    mos::platform::ignoreWriteSignals();
    const QCoreApplication application(argc, argv);
    mos::installTranslations();
    mos::registerHermes();
    mos::registerCodingAgents();
    mos::registerChatExports();
    QCommandLineParser parser;
    const mos::cli::ExitCode code = mos::cli::run(parser, QCoreApplication::arguments());
    // An agent takes a hook's exit code 2 as an order to block the user's prompt.
    return parser.positionalArguments().value(0) == u"hook" ? mos::cli::Success : code;
}
