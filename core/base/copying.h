#pragma once

#include "base/result.h"

namespace mos {

// The path, with a number if it is taken.
QString freePath(const QString &path);
// A file, or a folder with all in it, with their times. Links, and what is missing or goes meanwhile, are left out.
Result<> copyTree(const QString &from, const QString &to);
// Within one file system, and so all at once.
Result<> moveTree(const QString &from, const QString &to);
// All that has been written to the folder's file system.
Result<> flushToDisk(const QString &folder);

// Gives each folder the other's name, in one step where the file system can.
Result<> exchangeTrees(const QString &first, const QString &second);

} // namespace mos
