#pragma once

#include "base/home.h"
#include "store/store.h"

namespace mos {

// The home's database, with all that has to come first: a restore is finished, a backup is made before a migration,
// and the records follow a home that has moved. The caller holds the host's lock.
Result<std::unique_ptr<Store>> openHomeStore(const Home &home, int backupsKept, double now);

// What to do about a damaged database.
QString remedyForDamage(const Home &home);

// What we wrote in the home's own folders is known as ours by their paths, which change when the home is moved.
void followHome(Database &db, const Home &home);

} // namespace mos
