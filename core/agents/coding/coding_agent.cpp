#include "agents/coding/coding_agent.h"

#include "base/files.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>

namespace mos {
namespace {

// Takes off the elements that open or close the text. Those in the middle are being talked about.
QStringView withoutOuterElements(QStringView text)
{
    static const QStringList tags = {
        "system-reminder",       "task-notification",    "hook_context",      "hook_prompt",
        "ide_opened_file",       "ide_selection",        "ide_diagnostics",   "local-command-stdout",
        "local-command-stderr",  "local-command-caveat", "bash-input",        "bash-stdout",
        "bash-stderr",           "environment_context",  "user_instructions", "turn_aborted",
        "subagent_notification", "user_shell_command",   "teammate-message"};
    constexpr int maxElements = 100;
    for (int round = 0; round < maxElements && (text.startsWith('<') || text.endsWith('>')); ++round) {
        const qsizetype before = text.size();
        for (const QString &tag : tags) {
            const QString closing = "</" + tag + '>';
            const bool opens = text.startsWith(QString('<' + tag + '>')) || text.startsWith(QString('<' + tag + ' '));
            if (const qsizetype end = opens ? text.indexOf(closing) : -1; end >= 0)
                text = text.sliced(end + closing.size()).trimmed();
            if (const qsizetype at = text.endsWith(closing) ? text.lastIndexOf(QString("\n<" + tag + '>')) : -1;
                at >= 0)
                text = text.first(at).trimmed();
        }
        if (text.size() == before)
            break;
    }
    return text;
}

QString elementText(QStringView text, const QString &tag)
{
    return text.toString().section('<' + tag + '>', 1).section("</" + tag + '>', 0, 0);
}

} // namespace

const std::vector<CodingAgent> &CodingAgent::all()
{
    // The first two tell of a compaction by starting the session again.
    static const std::vector<CodingAgent> agents = {
        {.name = "claude-code",
         .title = "Claude Code",
         .program = "claude",
         .homeVariable = "CLAUDE_CONFIG_DIR",
         .hooksName = "settings.json",
         .hooks = {{"SessionStart", 10}, {"UserPromptSubmit", 10}, {"Stop", 30}, {"SessionEnd", 3}},
         .transcripts = Transcripts::ClaudeCode,
         .maxContextBytes = 10'000},
        {.name = "codex",
         .title = "Codex",
         .program = "codex",
         .homeVariable = "CODEX_HOME",
         .hooksName = "hooks.json",
         .hooks = {{"SessionStart", 10}, {"UserPromptSubmit", 10}, {"Stop", 30}, {"SessionEnd", 3}},
         .transcripts = Transcripts::Codex,
         .maxContextBytes = 10'000},
        // Without a terminal it joins a start's text to the first prompt, and drops both when the session is resumed.
        // It sends PreCompress before every request, so only the user's own says that something is compressed.
        {.name = "gemini-cli",
         .title = "Gemini CLI",
         .program = "gemini",
         .homeVariable = "GEMINI_CLI_HOME",
         .hooksName = "settings.json",
         .hooks = {{"SessionStart", 10'000},
                   {"BeforeAgent", 10'000},
                   {"AfterAgent", 30'000},
                   {"PreCompress", 10'000, "manual"},
                   {"SessionEnd", 3000}},
         .opensWithPrompt = true,
         .takesComments = true}};
    return agents;
}

const CodingAgent *CodingAgent::named(const QString &name)
{
    const auto found = std::ranges::find(all(), name, &CodingAgent::name);
    return found == all().end() ? nullptr : &*found;
}

QString CodingAgent::defaultHome() const
{
    const QString moved = qEnvironmentVariable(homeVariable).trimmed();
    if (program == u"gemini") // its variable stands for the user's home
        return canonicalPath((moved.isEmpty() ? "~" : moved) + "/.gemini");
    return canonicalPath(moved.isEmpty() ? "~/." + program : moved);
}

QString CodingAgent::mcpFile(const QString &home) const
{
    if (program == u"claude") {
        const bool isMoved = !qEnvironmentVariableIsEmpty(homeVariable) || home != canonicalPath("~/.claude");
        return isMoved ? home + "/.claude.json" : canonicalPath("~/.claude.json");
    }
    return program == u"codex" ? home + "/config.toml" : hooksFile(home);
}

bool CodingAgent::isInstalled() const
{
    return QFileInfo(defaultHome()).isDir();
}

QString CodingAgent::nextStep() const
{
    if (program == u"codex")
        return QObject::tr("Codex runs no hook until you have trusted it: start Codex, and review them with /hooks.");
    if (program == u"gemini")
        return QObject::tr("Start a new session of Gemini CLI. It runs hooks only in folders that you trust.");
    return QObject::tr("Start a new session of %1.").arg(title);
}

QString typedInPrompt(const QString &prompt)
{
    static const QRegularExpression notTyped(
        R"(\A(?:\[Request interrupted by user|<command-name>|# AGENTS\.md instructions for /|System: Please continue\.\z))");
    static const QRegularExpression beforeRequest(
        R"((?s)\A# (?:Context from my IDE setup|Files mentioned by the user):.*?\n## My request for Codex:)");
    const QStringView text = withoutOuterElements(QStringView(prompt).trimmed());
    // A transcript's form of what the hook gets as "/name arguments".
    if (text.startsWith(u"<command-message>"))
        return (elementText(text, "command-name") + ' ' + elementText(text, "command-args")).trimmed();
    const QString typed = text.left(text.indexOf(u"\n--- Content from referenced files ---")).toString();
    return typed.contains(notTyped) ? QString() : QString(typed).remove(beforeRequest).trimmed();
}

} // namespace mos
