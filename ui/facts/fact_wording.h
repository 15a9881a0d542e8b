#pragma once

#include "layers/facts/fact_browser.h"
#include "ui/common/theme.h"

namespace mos {

// Who said it, how it was learned and when, in one line.
QString describeOrigin(const FactDetail &detail);
// Empty for a fact that is simply in use.
QString describeStanding(const Fact &fact);
theme::Tone toneOfTrust(double trust);

} // namespace mos
