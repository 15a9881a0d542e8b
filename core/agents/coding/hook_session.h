#pragma once

#include "base/home.h"
#include "layers/sessions/records/session_secrets.h"

#include <QJsonObject>

namespace mos {

// What one hook must leave for the next of its session, since each is a process of its own. Above all that is the
// prompt, which the event that ends a turn does not repeat. It is kept in a file, with its secrets masked.
struct HookSession
{
    static QString folderIn(const Home &home) { return home.hooksPath() + "/sessions"; }
    static QString pathOf(const Home &home, const QString &agent, const QString &sessionId);
    // A fresh one if there is no such file, or it is damaged.
    static HookSession read(const QString &path);
    Result<> write(const QString &path) const;

    // Also by what the session has shown to be secret, which it adds to.
    QString masked(Role role, const QString &text, const QString &preceding);

    QJsonObject waiting; // the post_llm_call for a prompt that has no reply yet
    QString turn;        // the agent's id for the latest
    QString forkedFile;  // the transcript of a fork whose parent is not known yet
    QString question;    // the end of the last reply, if it may have asked for a secret
    SecretDigests secrets;
    bool isAnswered = false; // the latest turn has been sent
    bool isUnkept = false;   // it is off the record or was paused, and so are further replies to it
    QString lastReply;       // a hash
    bool needsOpening = false;
    bool wasWarned = false;
};

} // namespace mos
