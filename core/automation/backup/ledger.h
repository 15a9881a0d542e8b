#pragma once

#include "base/home.h"
#include "store/store.h"

// The ledger is a file beside the database with what no restore may take back: the tombstones, who is the owner, and
// the pauses. Whatever database is found in the home gets them, also if the one before was lost.
namespace mos {

// Takes in the ledger, unless this database wrote it. The tombstones that are new to it are left unswept.
Result<> followLedger(Store &store, const Home &home);
// If the database has changed since.
Result<> saveLedger(Store &store, const Home &home);

} // namespace mos
