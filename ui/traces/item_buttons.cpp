#include "ui/traces/item_buttons.h"

#include "ui/common/controls.h"
#include "ui/common/stored_change.h"

#include <QAction>
#include <QHBoxLayout>
#include <QToolButton>

namespace mos {

ItemButtons::ItemButtons(const Candidate &candidate)
{
    const RecordText item{candidate.source, candidate.recordId, candidate.text};
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 6, 0);
    row->setSpacing(0);
    row->addStretch();
    const auto addButton = [&](Glyph glyph, const QString &text, const std::function<void()> &run) {
        auto *action = new QAction(iconFor(glyph), text, this);
        connect(action, &QAction::triggered, this, run);
        row->addWidget(makeIconButton(action));
    };
    if (item.source == Source::Fabric || item.source == Source::Wiki) { // it has no trust, and is corrected in its file
        const bool isPage = item.source == Source::Wiki;
        addButton(isPage ? Glyph::Wiki : Glyph::Fabric, isPage ? tr("Open the Page") : tr("Open the Entry"),
                  [this, item] { emit editWanted(item); });
        return;
    }
    addButton(Glyph::Helpful, tr("Helpful"), [this, item] {
        emit change(
            storedChange(tr("Marked it helpful"), [item](FactCurator &curator) { return curator.rate(item, true); }));
    });
    addButton(Glyph::Wrong, tr("Wrong"), [this, item] {
        emit change(storedChange(tr("Marked it wrong; it is no longer injected"),
                                 [item](FactCurator &curator) { return curator.rate(item, false); }));
    });
    addButton(Glyph::Edit, tr("Edit"), [this, item] { emit editWanted(item); });
}

} // namespace mos
