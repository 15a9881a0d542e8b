#pragma once

#include "memory/trace.h"
#include "ui/common/page.h"

namespace mos {

// Helpful, Wrong and Edit, at the right end of an injected item's row.
class ItemButtons : public QWidget
{
    Q_OBJECT

public:
    explicit ItemButtons(const Candidate &candidate);

    // How much of the row they cover.
    static int widthFor(const QFontMetrics &metrics) { return 3 * (metrics.height() + 16); }

signals:
    void change(const mos::Change &change);
    void editWanted(const mos::RecordText &item);
};

} // namespace mos
