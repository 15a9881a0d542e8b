#include "ui/fabric/entry_pane.h"

#include "layers/sessions/records/message.h"
#include "text/markdown_fences.h"
#include "text/unicode.h"
#include "ui/common/controls.h"
#include "ui/common/link_line.h"
#include "ui/common/markdown_block.h"
#include "ui/common/wording.h"
#include "ui/fabric/entry_rows.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QToolButton>

namespace mos {

namespace {

constexpr qsizetype maxShownLength = 12'000;

void choose(QComboBox *box, const QString &value)
{
    box->setPlaceholderText(value);
    box->setCurrentIndex(box->findData(value));
}

QString detailsOf(const FabricEntry &entry)
{
    QStringList lines;
    for (const auto &[name, line] :
         {std::pair(field::outcome, EntryPane::tr("Outcome: %1")),
          std::pair(field::evidence, EntryPane::tr("Evidence: %1")),
          std::pair(field::customer, EntryPane::tr("Customer: %1")), std::pair(field::tags, EntryPane::tr("Tags: %1")),
          std::pair(field::artifacts, EntryPane::tr("Files: %1"))}) {
        if (entry.fields.contains(name))
            lines << line.arg(abridged(entry.fields[name].toVariant().toStringList().join(", "), 1000));
    }
    return lines.join('\n');
}

QString stepOf(const FabricEntry &entry)
{
    if (entry.fields.contains(field::revises))
        return EntryPane::tr("Revised by %1");
    return entry.fields.contains(field::reviewOf) ? EntryPane::tr("Reviewed by %1") : EntryPane::tr("Written by %1");
}

} // namespace

EntryPane::EntryPane(const QList<QAction *> &actions)
    : m_summary(new Label(Label::Style::Heading)), m_origin(new Label(Label::Style::Muted)),
      m_warning(new Label(Label::Style::Body)), m_status(makeFilterBox(tr("Status of the entry"))),
      m_value(makeFilterBox(tr("Training value"))), m_assignee(new QLineEdit), m_body(new MarkdownBlock),
      m_details(new Label(Label::Style::Body)), m_path(new Label(Label::Style::Muted)), m_chain(new Card(tr("Chain")))
{
    m_summary->setFont(theme::scaled(font(), 1.15, QFont::DemiBold));
    m_path->setFont(theme::scaled(font(), 0.9));
    m_assignee->setAccessibleName(tr("Assigned to"));
    m_assignee->setPlaceholderText(tr("Nobody"));
    for (const auto &[box, values] : {std::pair(m_status, entryStatuses), std::pair(m_value, trainingValues)}) {
        box->addItem(tr("Not set"), QString());
        for (const QString &value : values)
            box->addItem(describeValue(value), value);
    }

    auto *head = new QHBoxLayout;
    head->addWidget(m_summary->wrapped()->selectable(), 1);
    for (QAction *action : actions)
        head->addWidget(makeIconButton(action), 0, Qt::AlignTop);
    auto *fields = new QGridLayout;
    int place = 0;
    for (const auto &[caption, control] : std::initializer_list<std::pair<QString, QWidget *>>{
             {tr("Status"), m_status}, {tr("Assigned to"), m_assignee}, {tr("Training value"), m_value}}) {
        leaveWheelAndUndoToWindow(control);
        fields->addWidget(new Label(Label::Style::Muted, caption), 0, place);
        fields->addWidget(control, 1, place);
        fields->setColumnStretch(place++, 1);
    }
    fields->setVerticalSpacing(2);
    auto *main = new Card;
    main->column()->addLayout(head);
    main->column()->addWidget(m_origin->wrapped()->selectable());
    main->column()->addWidget(m_warning->wrapped());
    main->column()->addLayout(fields);
    auto *text = new Card;
    text->column()->addWidget(m_body);
    text->column()->addWidget(m_details->wrapped()->selectable());
    text->column()->addWidget(m_path->selectable()->elided());
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(theme::gap + 2);
    for (Card *card : {main, m_chain, text})
        column->addWidget(card);
    column->addStretch();

    connect(m_status, &QComboBox::activated, this,
            [this] { setField(field::status, m_status->currentData().toString(), tr("Changed the status")); });
    connect(m_value, &QComboBox::activated, this, [this] {
        setField(field::trainingValue, m_value->currentData().toString(), tr("Changed the training value"));
    });
    connect(m_assignee, &QLineEdit::editingFinished, this, &EntryPane::commitAssignee);
}

void EntryPane::showEntry(const EntryDetail &detail)
{
    const auto &[entry, waitsFor] = detail.listed;
    if (entry.id != m_entry.id) // what was typed belongs to the one that was open then
        commitAssignee();
    m_entry = entry;
    const bool isBroken = !entry.problem.isEmpty();
    m_summary->setText(abridged(entry.summary(), 400));
    m_origin->setText(wording::joined(
        {describeValue(entry.value(field::type)), entry.ref(), wording::moment(entry.time),
         entry.isVerified() ? tr("verified") : QString(),
         detail.scope == sharedScope ? tr("shared by all your profiles") : wording::scope(detail.scope)}));
    m_warning->setText(isBroken ? entry.problem + ' ' + tr("It is searched as plain text until you mend it.")
                                : tr("Waits for %1.").arg(waitsFor));
    m_warning->setTone(isBroken ? theme::Tone::Bad : theme::Tone::Warning);
    m_warning->setVisible(isBroken || !waitsFor.isEmpty());
    choose(m_status, entry.value(field::status));
    choose(m_value, entry.value(field::trainingValue));
    if (!m_assignee->isModified())
        m_assignee->setText(entry.value(field::assignee));
    for (QWidget *control : std::initializer_list<QWidget *>{m_status, m_value, m_assignee})
        control->setEnabled(!isBroken);
    const QString body = abridged(entry.prose(), maxShownLength);
    m_body->setMarkdown(isBroken ? fenced(body) : withFenceClosed(body));
    m_details->setText(detailsOf(entry));
    m_details->setVisible(!m_details->text().isEmpty());
    m_path->setText(detail.path);
    showChain(detail);
}

void EntryPane::clear()
{
    m_assignee->setModified(false);
    showEntry({});
}

void EntryPane::showChain(const EntryDetail &detail)
{
    for (QAbstractButton *line : m_chain->findChildren<QAbstractButton *>()) {
        line->hide();
        line->deleteLater();
    }
    const auto addLine = [this](const QString &text, theme::Tone tone, const Location &location) {
        auto *line = new LinkLine(text, tone);
        m_chain->column()->addWidget(line);
        connect(line, &LinkLine::clicked, this, [this, location] { emit navigate(location); });
    };
    if (detail.sourceMessageId != 0)
        addLine(tr("Taken from the session %1").arg(m_entry.value(field::session)), theme::Tone::Accent,
                Location::ofRecord(sessionSource, detail.sourceMessageId));
    for (const FabricEntry &step : detail.chain.size() > 1 ? detail.chain : std::vector<FabricEntry>()) {
        addLine(wording::joined({wording::day(localTime(step.time).date()), stepOf(step).arg(step.agent()),
                                 step.id == m_entry.id ? tr("this entry") : step.summary().left(200).simplified()}),
                step.id == m_entry.id ? theme::Tone::Neutral : theme::Tone::Accent,
                Location::ofRecord(fabricSource, step.id));
    }
    m_chain->setVisible(detail.chain.size() > 1 || detail.sourceMessageId != 0);
}

void EntryPane::commitAssignee()
{
    if (!m_assignee->isModified())
        return;
    m_assignee->setText(m_assignee->text().simplified());
    setField(field::assignee, m_assignee->text(), tr("Changed who it is assigned to"));
}

void EntryPane::setField(const QString &name, const QString &value, const QString &description)
{
    const QString before = m_entry.value(name);
    const auto setting = [file = m_entry.file, name](const QString &to) {
        return [=](Services &services) { return services.fabricBrowser().setField(file, name, to); };
    };
    m_entry.fields[name] = value;
    if (value != before)
        emit change({description, setting(value), setting(before)});
}

} // namespace mos
