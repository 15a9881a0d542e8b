#pragma once

#include "base/settings.h"

namespace mos {

// The chat model that the settings ask for.
struct ChatChoice
{
    QString provider;
    QString url; // the provider's own if none is set, without the path of any one request
    QString model;
    QString key{};

    static ChatChoice from(const Settings &settings);
    // No request goes anywhere while they are half written.
    [[nodiscard]] Result<> saveTo(Settings &settings) const;

    [[nodiscard]] bool isNone() const { return provider == u"none"; }
    [[nodiscard]] bool isSelfHosted() const { return provider == u"ollama" || provider == u"llamacpp"; }
    // As far as can be told: a proxy on this machine may still lead to a paid model.
    [[nodiscard]] bool mayCharge() const { return !isNone() && (!isSelfHosted() || model.endsWith(u"cloud")); }
    [[nodiscard]] QString name() const { return model.isEmpty() ? provider : model + " (" + provider + ')'; }
    // What is still to be set.
    [[nodiscard]] Result<> check() const;
    bool operator==(const ChatChoice &) const = default;
};

// A chat model of the Ollama on this machine, if one is running.
std::optional<ChatChoice> findLocalOllama();

} // namespace mos
