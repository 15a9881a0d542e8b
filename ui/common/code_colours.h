#pragma once

#include <QColor>
#include <QObject>

#include <functional>
#include <vector>

namespace mos {

struct CodeBlock
{
    QString language; // as a code fence names it
    QStringList lines;
};

struct ColouredRun
{
    int start;
    int length;
    QColor light;
    QColor dark;
};

// For each line of each block, in one list.
using CodeColours = std::vector<std::vector<ColouredRun>>;

// Runs KSyntaxHighlighting on a thread of its own, since loading a language's rules can take a tenth of a second.
void colourCode(const std::vector<CodeBlock> &blocks, QObject *receiver,
                const std::function<void(const CodeColours &)> &done);

} // namespace mos
