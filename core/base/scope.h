#pragma once

#include <QString>

#include <optional>

namespace mos {

inline const QString defaultProfile = QStringLiteral("default");

// Whose memory is meant. What is learned under one pair is never served under another.
struct Scope
{
    QString profile = defaultProfile;
    QString user{}; // empty for the owner

    [[nodiscard]] bool isOwner() const { return user.isEmpty(); }
    [[nodiscard]] bool isGroup() const { return user.contains(u":chat:"); }
    bool operator==(const Scope &) const = default;
};

// Holds what all the owner's profiles share. No request can name it.
inline const Scope sharedScope{{}, {}};

// Sessions that a program drives, not a person.
bool isAutomatedPlatform(const QString &platform);

// These pass no sender's id, so all who use one are one sender.
bool isWebFrontEnd(const QString &platform);

// The scope's user for a chat. Empty only on the owner's own platforms: a stranger never defaults to the owner.
QString userOfChat(const QString &platform, const QString &senderId, const QString &chatType, const QString &chatId);

// Narrows sessions or traces to one agent's, or to those of the project with that label.
struct OriginChoice
{
    std::optional<QString> client{};
    std::optional<QString> project{};

    bool operator==(const OriginChoice &) const = default;
};

// A session as an agent or an import names it.
struct SessionHeader
{
    Scope scope;
    QString name;
    QString platform;
    QString title{};
    QString person{};
    QString agent{};   // the author of the notes on it
    QString project{}; // that the agent works in
    QString parent{};  // in an import, the session that it may go on from
    QString client{};  // the program that it is held in, such as hermes
};

} // namespace mos
