#pragma once

#include "layers/fabric/records/entry.h"

#include <vector>

namespace mos {

// The lines by which entries and daily notes are joined in Obsidian.
struct VaultLink
{
    enum Kind { Listed, ReviewOf, Revises };

    Kind kind;
    QString stem;
};

// Within the entry's folder, by its day in UTC.
QString dailyNoteOf(const FabricEntry &entry);
// Adds at the end those that the text lacks.
QString withLinks(QString text, const std::vector<VaultLink> &links);
// Only lines that are ours go.
QString withoutLinksTo(QString text, const QString &stem);

// The names in a daily note's lines that have the form of ours.
QStringList listedStems(const QString &text);

} // namespace mos
