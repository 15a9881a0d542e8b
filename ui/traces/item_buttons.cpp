#include "ui/traces/item_buttons.h"

#include "layers/facts/fact_curator.h"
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
    if (policyOf(item.source).ids == RecallPolicy::Ids::Own) { // it has no trust, and is corrected where it is kept
        const PageId page = Location::ofRecord(item.source, item.recordId).page;
        if (page != PageId::Traces)
            addButton(page == PageId::Wiki ? Glyph::Wiki : Glyph::Fabric,
                      page == PageId::Wiki ? tr("Open the Page") : tr("Open the Entry"),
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
