#pragma once

#include "layers/workspace/records/workspace.h"
#include "providers/chat_choice.h"
#include "store/database.h"

namespace mos {

// What we read from a Hermes home's config.yaml and .env. A missing or broken file gives Hermes's defaults.

// Of the Hermes that is connected to the profile.
WorkspacePlace workspaceOfProfile(Database &db, const Home &ours, const QString &profile);
// Where the holographic provider keeps its facts, whether or not the file exists.
QString factStoreOf(const QString &hermesHome);

// The Hermes home that is connected to the profile; empty if none is.
// A copy of our home has the same records, but only the home that Hermes talks to may touch its files.
QString hermesHomeOf(Database &db, const Home &ours, const QString &profile);
QString variableOf(const QString &hermesHome, const QString &name);
QString modelNameOf(const QString &hermesHome);
bool isPluginEnabled(const QString &hermesHome, const QString &name);
bool isPluginDisabled(const QString &hermesHome, const QString &name);
// The chat model that Hermes uses, with its key; nothing if it is reached in a way that we cannot follow.
std::optional<ChatChoice> chatModelOf(const QString &hermesHome);

} // namespace mos
