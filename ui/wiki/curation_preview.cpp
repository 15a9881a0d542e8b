#include "ui/wiki/curation_preview.h"

#include "layers/wiki/curation_service.h"
#include "models/change_group.h"
#include "ui/common/diff_view.h"
#include "ui/common/label.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QListWidget>
#include <QPushButton>

#include <ranges>

namespace mos {
namespace {

constexpr size_t maxListed = 300;

struct PreviewRows
{
    QString summary;
    QStringList titles{};
    QStringList diffs{};
};

Result<PreviewRows> previewRows(Services &services)
{
    const auto preview = services.curation().preview();
    if (!preview)
        return preview.error();
    const std::vector<ChangeGroup> proposals = ChangeGroup::of(preview->proposals, true);
    PreviewRows rows{
        QObject::tr("It begins by writing %Ln page(s) of its own.", nullptr, static_cast<int>(preview->writes.size())) +
        ' ' +
        QObject::tr("For your pages it makes %Ln proposal(s), and changes nothing until you accept.", nullptr,
                    static_cast<int>(proposals.size()))};
    if (services.curation().state().valueOr({}).hasModel)
        rows.summary += ' ' + QObject::tr("The chat model then makes further pages from sessions and from raw/.");
    const auto add = [&](const std::vector<ChangeGroup> &groups, const QString &form) {
        for (const ChangeGroup &group : groups | std::views::take(maxListed)) {
            rows.titles << form.arg(group.title(), PageChange{group.first().reason}.description());
            rows.diffs << "@@ " + group.first().file + '\n' + services.curation().diffOf(group.first());
        }
    };
    add(proposals, QObject::tr("Proposes for %1: %2"));
    add(ChangeGroup::of(preview->writes, false), QObject::tr("Writes %1: %2"));
    return rows;
}

} // namespace

CurationPreviewDialog::CurationPreviewDialog(Backend &backend, QWidget *parent) : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Turn Curation On?"));
    auto *summary = new Label(Label::Style::Body, tr("Working out what it would do…"));
    auto *list = new QListWidget;
    list->setAccessibleName(tr("What curation would do"));
    list->setUniformItemSizes(true);
    auto *diff = new DiffView;
    diff->setTabChangesFocus(true);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    auto *row = new QHBoxLayout;
    row->addWidget(list, 1);
    row->addWidget(diff, 1);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(QMargins() + theme::pageMargin);
    column->addWidget(summary->wrapped());
    column->addLayout(row, 1);
    column->addWidget(buttons);
    QPushButton *turnOn = buttons->addButton(tr("Turn On"), QDialogButtonBox::AcceptRole);
    turnOn->setDefault(true);
    turnOn->setEnabled(false);
    resize(QSize(fontMetrics().averageCharWidth() * 140, fontMetrics().height() * 30).boundedTo(parent->size()));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    backend.run(this, previewRows, [=, this](const Result<PreviewRows> &rows) {
        summary->setText(rows ? rows->summary : rows.error().message);
        if (!rows)
            return;
        list->addItems(rows->titles);
        connect(list, &QListWidget::currentRowChanged, this,
                [diff, diffs = rows->diffs](int at) { diff->setDiff(diffs.value(at)); });
        list->setCurrentRow(0);
        turnOn->setEnabled(true);
    });
}

} // namespace mos
