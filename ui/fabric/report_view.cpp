#include "ui/fabric/report_view.h"

#include "layers/fabric/fabric_service.h"
#include "layers/fabric/training_service.h"
#include "ui/common/controls.h"
#include "ui/common/meter.h"
#include "ui/fabric/entry_rows.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QGridLayout>
#include <QListWidget>
#include <QPushButton>

namespace mos {

namespace {

constexpr int maxProblemsListed = 200;
constexpr size_t maxBars = 10;

void showBars(QGridLayout *grid, const QMap<QString, int> &counts, int total)
{
    deleteWidgetsIn(grid);
    std::vector<std::pair<int, QString>> bars;
    for (auto each = counts.begin(); each != counts.end(); ++each)
        bars.emplace_back(-each.value(), each.key());
    std::ranges::sort(bars);
    for (int row = 0; row < std::ssize(bars) && std::cmp_less(row, maxBars); ++row) {
        const QString &name = bars[static_cast<size_t>(row)].second;
        auto *meter = new Meter;
        meter->setShare(static_cast<double>(counts[name]) / std::max(total, 1));
        grid->addWidget((new Label(Label::Style::Body, describeValue(name)))->elided(), row, 0);
        grid->addWidget(new Label(Label::Style::Muted, QLocale().toString(counts[name])), row, 1, Qt::AlignRight);
        grid->addWidget(meter, row, 2);
    }
    grid->setColumnStretch(0, 1);
}

Result<QString> exportPairs(Services &services, ExportMode mode)
{
    const auto exported = services.training().exportPairs({}, mode);
    if (!exported)
        return exported.error();
    return ReportView::tr("Wrote %Ln pair(s), in three formats, to %1.", nullptr, static_cast<int>(exported->pairs))
        .arg(exported->folder);
}

Result<QString> makeVault(Services &services)
{
    const auto changed = services.fabric().makeVault();
    const FabricFolders folders = services.fabric().folders();
    return changed
               ? Result(ReportView::tr("Obsidian can open %1 as a vault.").arg(folders.folder(folders.sharedPlace())))
               : changed.error();
}

Result<QString> noteHistory(Services &services)
{
    const auto count = services.fabric().noteHistory();
    return count ? Result(ReportView::tr("Looking through %Ln session(s). Those of substance get a note.", nullptr,
                                         static_cast<int>(*count)))
                 : count.error();
}

} // namespace

ReportView::ReportView(Backend &backend)
    : m_backend(backend), m_types(new QGridLayout), m_values(new QGridLayout),
      m_mode(makeFilterBox(tr("What to export"))), m_problemCard(new Card(tr("Files that need mending"))),
      m_problems(new QListWidget)
{
    auto *figures = new QHBoxLayout;
    const QStringList captions = {tr("Entries"), tr("Verified"), tr("Recalled"), tr("Then reviewed or revised")};
    for (size_t index = 0; index < m_figures.size(); ++index) {
        auto *card = new Card;
        m_figures[index] = new Label(Label::Style::Heading, "…");
        m_figures[index]->setFont(theme::scaled(font(), 1.25, QFont::DemiBold));
        card->column()->addWidget((new Label(Label::Style::Muted, captions[static_cast<qsizetype>(index)]))->elided());
        card->column()->addWidget(m_figures[index]->elided());
        figures->addWidget(card, 1);
    }
    auto *bars = new QHBoxLayout;
    for (const auto &[heading, grid] :
         {std::pair(tr("By type"), m_types), std::pair(tr("By training value"), m_values)}) {
        auto *card = new Card(heading);
        card->column()->addLayout(grid);
        card->column()->addStretch();
        bars->addWidget(card, 1);
    }
    m_problems->setAccessibleName(tr("Files that need mending"));
    m_problems->setWordWrap(true);
    m_problems->setFixedHeight(fontMetrics().height() * 6);
    m_problemCard->column()->addWidget(m_problems);
    m_problemCard->hide();

    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(theme::gap + 2);
    column->addLayout(figures);
    column->addLayout(bars);
    column->addWidget(m_problemCard);
    const auto addRow = [column](const QString &heading, const QString &explanation) {
        auto *card = new Card(heading);
        auto *row = new QHBoxLayout;
        row->addWidget((new Label(Label::Style::Muted, explanation))->wrapped(), 1);
        card->column()->addLayout(row);
        column->addWidget(card);
        return row;
    };
    QHBoxLayout *exporting =
        addRow(tr("Training data"),
               tr("Your own entries as pairs for OpenAI, Together and Hugging Face. The files stay on this machine."));
    m_mode->addItems({{}, {}, {}});
    m_mode->setCurrentIndex(static_cast<int>(ExportMode::Normal));
    m_mode->setMinimumContentsLength(26);
    exporting->addWidget(m_mode);
    addButton(exporting, tr("Export"), [this] {
        return [mode = static_cast<ExportMode>(m_mode->currentIndex())](Services &services) {
            return exportPairs(services, mode);
        };
    });
    QHBoxLayout *folder = addRow(tr("The folder"), tr("A vault gets daily notes, and links between entries."));
    addButton(folder, tr("Make an Obsidian Vault"), [] { return makeVault; });
    addButton(folder, tr("Take Notes on Earlier Sessions"), [] { return noteHistory; });
    column->addStretch();
}

// `work` is called on the GUI thread, and what it returns off it.
void ReportView::addButton(QBoxLayout *row, const QString &text,
                           const std::function<std::function<Result<QString>(Services &)>()> &work)
{
    auto *button = new QPushButton(text);
    row->addWidget(button);
    connect(button, &QPushButton::clicked, this, [this, button, work] {
        button->setEnabled(false);
        m_backend.run(this, work(), [this, button](const Result<QString> &said) {
            button->setEnabled(true);
            if (said)
                emit informed(*said);
            else
                emit failed(said.error().message);
        });
    });
}

void ReportView::refresh()
{
    m_stale = std::exchange(m_busy, true);
    if (m_stale)
        return;
    m_backend.run(
        this, [](Services &services) { return services.fabric().report({}); },
        [this](const Result<FabricReport> &report) {
            m_busy = false;
            if (report)
                showReport(*report);
            else
                emit failed(report.error().message);
            if (m_stale)
                refresh();
        });
}

void ReportView::showReport(const FabricReport &report)
{
    const auto withShare = [](int count, double share) { return tr("%L1 (%L2%)").arg(count).arg(qRound(share * 100)); };
    m_figures[0]->setText(report.cold == 0 ? QLocale().toString(report.entries)
                                           : tr("%L1 (%L2 cold)").arg(report.entries).arg(report.cold));
    m_figures[1]->setText(withShare(report.verified, report.verifiedShare()));
    m_figures[2]->setText(QLocale().toString(report.use.entriesRecalled));
    m_figures[3]->setText(withShare(report.use.entriesUsed, report.use.rate()));
    showBars(m_types, report.byType, report.entries);
    showBars(m_values, report.byTrainingValue, report.entries);
    const QStringList modes = {tr("High precision"), tr("Normal"), tr("High volume")};
    for (const auto &[mode, pairs] : report.pairs)
        m_mode->setItemText(static_cast<int>(mode),
                            tr("%1: %Ln pair(s)", nullptr, pairs).arg(modes[static_cast<int>(mode)]));
    m_problems->clear();
    for (const FileProblem &problem : report.problems) {
        if (m_problems->count() < maxProblemsListed)
            m_problems->addItem(problem.path + ": " + problem.what);
    }
    m_problemCard->setVisible(!report.problems.empty());
}

} // namespace mos
