#pragma once

#include "base/result.h"

#include <QStringList>

#include <optional>
#include <vector>

namespace mos {

// A file's text with LF, or nothing if there is no such file.
using FileText = std::optional<QString>;

// Of the line without the space at its ends.
qint64 lineHash(const QString &line);

// The lines that differ between two texts. Those around them are kept only as hashes, since they may hold secrets.
struct Patch
{
    struct Hunk
    {
        qsizetype line = 0; // in the old text, from 0
        QStringList removed{};
        QStringList added{};
        qint64 above = 0;
        qint64 below = 0;
    };

    static Patch between(const FileText &before, const FileText &after);
    static Patch fromJson(const QString &json);
    [[nodiscard]] QString toJson() const;

    // Also to a text that has changed elsewhere. Fails if the lines themselves have.
    [[nodiscard]] Result<FileText> appliedTo(const FileText &text) const;
    [[nodiscard]] Patch reversed() const;
    [[nodiscard]] bool isEmpty() const { return hunks.empty(); }
    [[nodiscard]] QString addedText() const;
    [[nodiscard]] QString wholeText() const { return addedText() + '\n' + reversed().addedText(); }
    // Lines that start with "+", "-", "@" or, for those around a change that `context` still has, a space.
    [[nodiscard]] QString asDiff(const QString &context) const;

    std::vector<Hunk> hunks{};
    bool creates = false;
    bool deletes = false;
};

// Both edits of `base`, unless they differ on the same lines.
std::optional<QString> mergedEdits(const QString &base, const QString &mine, const QString &theirs);

} // namespace mos
