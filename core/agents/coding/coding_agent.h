#pragma once

#include <QStringList>

#include <vector>

namespace mos {

// Claude Code, Codex and Gemini CLI run a command at each event, and give it JSON. This is where they differ.
struct CodingAgent
{
    enum class Transcripts { None, ClaudeCode, Codex };

    struct Hook
    {
        QString event;
        int timeout = 0; // in the agent's own unit
        QString matcher{};
    };

    static const std::vector<CodingAgent> &all();
    // Null if there is none.
    static const CodingAgent *named(const QString &name);

    // Its settings' folder, by this process's environment.
    [[nodiscard]] QString defaultHome() const;
    [[nodiscard]] QString hooksFile(const QString &home) const { return home + '/' + hooksName; }
    [[nodiscard]] QString mcpFile(const QString &home) const;
    // It has been run, so that its default home is there.
    [[nodiscard]] bool isInstalled() const;
    // What the user must do once it is connected.
    [[nodiscard]] QString nextStep() const;

    QString name;
    QString title;
    QString program;
    const char *homeVariable;
    QString hooksName;
    std::vector<Hook> hooks;
    Transcripts transcripts = Transcripts::None;
    qsizetype maxContextBytes = 0; // past which it moves a hook's text to a file; 0 for no limit
    bool opensWithPrompt = false;  // it cannot be given text when a session starts
    bool takesComments = false;    // in its JSON files
};

// What a person typed of a prompt, without what these agents put around it or send in its place.
QString typedInPrompt(const QString &prompt);

} // namespace mos
