#pragma once

#include <QString>

#include <optional>

namespace mos {

// What a sentence tells the agent to keep in mind: "the key is under the fern" of "Remember that the key is under the
// fern". Nothing for "Do you remember that…?".
std::optional<QString> thingToRemember(const QString &sentence);

// "Remind me to call", "remember to close it".
bool isErrand(const QString &sentence);

} // namespace mos
