#pragma once

#include "automation/upkeep/forgetting.h"

#include <functional>

class QWidget;

namespace mos {

// Asks for a text or a person, to be forgotten in every profile.
void askWhatToForget(QWidget *parent, const std::function<void(const ForgetRequest &)> &chosen);

} // namespace mos
