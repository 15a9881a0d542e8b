#include "ui/common/forget_dialog.h"

#include "api/services/forget_service.h"
#include "ui/common/banner.h"
#include "ui/common/icons.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QListWidget>
#include <QPushButton>

namespace mos {
namespace {

QString questionOf(const ForgetRequest &request)
{
    if (!request.text.isEmpty())
        return ForgetDialog::tr("Forget all that has this text?");
    if (!request.person.isEmpty())
        return ForgetDialog::tr("Forget this person?");
    if (request.pageId != 0)
        return ForgetDialog::tr("Forget this page?");
    if (request.factId != 0)
        return ForgetDialog::tr("Forget this fact?");
    if (!request.entry.isEmpty())
        return ForgetDialog::tr("Forget this entry?");
    return request.session.isEmpty() ? ForgetDialog::tr("Forget this turn?") : ForgetDialog::tr("Forget this session?");
}

QString amountOf(const ForgetReport &report)
{
    QStringList parts;
    if (report.facts > 0)
        parts << ForgetDialog::tr("%Ln fact(s)", nullptr, static_cast<int>(report.facts));
    if (report.entries > 0)
        parts << ForgetDialog::tr("%Ln entry(s)", nullptr, static_cast<int>(report.entries));
    if (!report.pages.empty())
        parts << ForgetDialog::tr("what is recalled of %Ln page(s)", nullptr, static_cast<int>(report.pages.size()));
    if (!report.records.empty())
        parts << ForgetDialog::tr("%Ln other record(s)", nullptr, static_cast<int>(report.records.size()));
    if (report.messages > 0 || parts.isEmpty())
        parts << ForgetDialog::tr("%Ln message(s)", nullptr, static_cast<int>(report.messages));
    if (report.traces > 0)
        parts << ForgetDialog::tr("%Ln trace(s)", nullptr, static_cast<int>(report.traces));
    return QLocale().createSeparatedList(parts);
}

QString copiesOf(const ForgetReport &report)
{
    constexpr qsizetype maxNamed = 12;
    QStringList copies = report.uploads + report.remainingCopies;
    if (copies.isEmpty())
        return ForgetDialog::tr("Your agent keeps its own history, which is not ours to change.");
    std::ranges::stable_partition(copies, [](const QString &copy) { return !copy.startsWith('/'); }); // servers first
    const auto more = static_cast<int>(copies.size() - maxNamed);
    return ForgetDialog::tr("A copy may remain in: %1")
        .arg(copies.mid(0, maxNamed).join(", ") +
             (more > 0 ? ' ' + ForgetDialog::tr("… and %Ln more", nullptr, more) : QString()));
}

void listMessages(QListWidget *list, const ForgetReport &report)
{
    const QStringList roles = {ForgetDialog::tr("User"), ForgetDialog::tr("Agent"), ForgetDialog::tr("Tool call"),
                               ForgetDialog::tr("Tool output")};
    for (const Fact &fact : report.factSample)
        list->addItem(ForgetDialog::tr("Fact: %1").arg(fact.content.left(300).simplified()));
    for (const FabricEntry &entry : report.entrySample)
        list->addItem(ForgetDialog::tr("Entry: %1").arg(entry.summary().left(300).simplified()));
    for (const Message &message : report.sample)
        list->addItem(roles[static_cast<int>(message.role)] + ": " + message.text.left(300).simplified());
    if (const qint64 more = report.messages + report.facts + report.entries - list->count(); more > 0)
        list->addItem(ForgetDialog::tr("… and %Ln more", nullptr, static_cast<int>(more)));
    for (const PageHead &page : report.pages)
        list->addItem(ForgetDialog::tr("Page: %1").arg(page.file));
    for (const auto &[source, record] : report.records)
        list->addItem(sourceName(source) + ": " + record.text.left(300).simplified());
}

} // namespace

ForgetDialog::ForgetDialog(Backend &backend, const ForgetRequest &request, QWidget *parent) : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(questionOf(request));

    auto *summary = new Label(Label::Style::Heading, tr("Looking for all that would go…"));
    auto *list = new QListWidget;
    list->setAccessibleName(tr("Messages to forget"));
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setSpacing(2);
    auto *copies = new Label(Label::Style::Muted);
    auto *banner = new Banner;
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton *forget = buttons->addButton(tr("Forget for Good"), QDialogButtonBox::DestructiveRole);
    forget->setIcon(iconFor(Glyph::Forget));
    forget->setEnabled(false);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(QMargins() + theme::pageMargin);
    layout->setSpacing(theme::gap + 2);
    for (QWidget *widget :
         std::initializer_list<QWidget *>{summary->wrapped(), list, copies->wrapped(), banner, buttons})
        layout->addWidget(widget);
    buttons->button(QDialogButtonBox::Cancel)->setDefault(true);
    resize(fontMetrics().averageCharWidth() * 90, fontMetrics().height() * 22);
    connect(buttons, &QDialogButtonBox::rejected, this, &ForgetDialog::reject);

    const auto forgetting = [request](bool dryRun) {
        ForgetRequest asked = request;
        asked.dryRun = dryRun;
        return [asked](Services &services) { return services.forgetting().forget(asked); };
    };
    backend.run(this, forgetting(true), [=](const Result<ForgetReport> &preview) {
        if (!preview)
            return banner->showError(preview.error().message);
        summary->setText(tr("This destroys %1. It cannot be undone.").arg(amountOf(*preview)));
        copies->setText(copiesOf(*preview));
        listMessages(list, *preview);
        forget->setEnabled(true);
    });
    connect(forget, &QPushButton::clicked, this, [=, this, &backend] {
        m_working = true;
        buttons->setEnabled(false);
        summary->setText(tr("Forgetting…"));
        backend.run(this, forgetting(false), [=, this](const Result<ForgetReport> &report) {
            m_working = false;
            buttons->setEnabled(true);
            if (!report) {
                summary->setText(tr("Forgetting did not finish."));
                return banner->showError(report.error().message);
            }
            emit forgotten(tr("Forgot %1.").arg(amountOf(*report)) + ' ' + copiesOf(*report));
            accept();
        });
    });
}

void ForgetDialog::reject()
{
    if (!m_working) // there is no stopping half way, and its outcome must be seen
        QDialog::reject();
}

} // namespace mos
