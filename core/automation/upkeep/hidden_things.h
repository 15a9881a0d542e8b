#pragma once

#include "base/clock.h"
#include "base/home.h"
#include "base/scope.h"

#include <QJsonObject>

namespace mos {

// What an agent was asked to forget. It is out of the memory already, and waits in a file of its own, outside every
// backup, until the owner takes it back or its week is over.
struct HiddenThing
{
    static constexpr double keptSeconds = 7 * secondsPerDay;

    static std::vector<HiddenThing> allIn(const Home &home); // newest first
    static Result<HiddenThing> read(const Home &home, qint64 id);
    [[nodiscard]] Result<> save(const Home &home) const;
    [[nodiscard]] Result<> remove(const Home &home) const;

    [[nodiscard]] double destroyedAt() const { return time + keptSeconds; }
    // Every text that it holds.
    [[nodiscard]] QString wholeText() const;

    qint64 id = 0;
    double time = 0;
    Scope scope{};
    QString session{};
    QStringList texts{}; // what went, for the owner to read
    QJsonObject records{};
};

} // namespace mos
