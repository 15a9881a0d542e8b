#pragma once

#include "automation/upkeep/forget_plan.h"

namespace mos {

// For a database from before some forgettings, of which it has now been given the tombstones: makes the plans that
// repeat them. Each is carried out before the next is made.
Result<> sweepPlans(Store &store, FabricForgetter &fabric, const std::function<Result<>(ForgetPlan &)> &carryOut);

} // namespace mos
