#include "ui/workspace/workspace_editor.h"

#include "layers/workspace/workspace_service.h"
#include "text/unicode.h"
#include "ui/common/controls.h"
#include "ui/common/label.h"
#include "ui/common/meter.h"

#include <QFocusEvent>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QShortcut>
#include <QVBoxLayout>

namespace mos {
namespace {

constexpr double nearlyFull = 0.9;

} // namespace

WorkspaceEditor::WorkspaceEditor(WorkspaceFile file, const QString &name, const QString &explanation)
    : m_file(file), m_name(name), m_edit(new QPlainTextEdit), m_path(new Label(Label::Style::Muted)),
      m_room(new Label(Label::Style::Body)), m_meter(new Meter),
      m_extra(new QPushButton(file == WorkspaceFile::GroundTruth ? tr("Use Our Text") : tr("Add an Entry"))),
      m_revert(new QPushButton(tr("Discard"))), m_save(new QPushButton(tr("Save")))
{
    m_edit->setAccessibleName(name);
    m_edit->setFont(theme::monospace(font()));
    m_edit->document()->setDocumentMargin(theme::gap + 4);
    m_edit->setTabChangesFocus(true);
    m_edit->setAcceptDrops(false);
    m_edit->setReadOnly(true);
    m_edit->installEventFilter(this);

    auto *foot = new QHBoxLayout;
    foot->setSpacing(theme::gap);
    foot->addWidget(m_meter);
    foot->addWidget(m_room);
    foot->addSpacing(theme::gap);
    foot->addWidget(m_path->selectable()->elided(), 1);
    for (QPushButton *button : {m_extra, m_revert, m_save}) {
        button->setFocusPolicy(Qt::TabFocus);
        foot->addWidget(button);
    }
    m_extra->setVisible(file != WorkspaceFile::Creative);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(theme::gap);
    column->addWidget((new Label(Label::Style::Muted, explanation))->wrapped());
    column->addWidget(m_edit, 1);
    column->addLayout(foot);

    connect(m_edit, &QPlainTextEdit::textChanged, this, &WorkspaceEditor::showRoom);
    connect(m_save, &QPushButton::clicked, this, &WorkspaceEditor::save);
    connect(new QShortcut(QKeySequence::Save, this), &QShortcut::activated, this, &WorkspaceEditor::save);
    connect(m_revert, &QPushButton::clicked, this, [this] { replaceText(m_base.text); });
    connect(m_extra, &QPushButton::clicked, this, [this] {
        const QString entries = typed().isEmpty() ? QString() : typed() + "\n§\n";
        replaceText(m_file == WorkspaceFile::GroundTruth ? Workspace::defaultGroundTruth() : entries);
        m_edit->setFocus();
    });
    showRoom();
}

QString WorkspaceEditor::typed() const
{
    return Workspace::tidied(m_file, typedText(*m_edit));
}

bool WorkspaceEditor::isEdited() const
{
    return typed() != m_base.text;
}

bool WorkspaceEditor::fits() const
{
    const qsizetype length = codePointCount(typed());
    return length <= m_base.limit || length < codePointCount(m_base.text);
}

// As an edit, which Ctrl+Z can take back.
void WorkspaceEditor::replaceText(const QString &text)
{
    m_edit->selectAll();
    m_edit->insertPlainText(text);
}

void WorkspaceEditor::setStored(const QString &profile, const Result<WorkspaceText> &stored)
{
    if (const auto sent = std::exchange(m_sent, {}); sent && sent->saved)
        m_base.text = sent->text;
    const WorkspaceText now = stored.valueOr({});
    if (!isEdited() || profile != m_profile) {
        m_profile = profile;
        m_base = now;
        if (isEdited())
            m_edit->setPlainText(now.text);
    }
    m_edit->setReadOnly(m_base.path.isEmpty());
    if (!stored)
        m_edit->setPlaceholderText(stored.error().message);
    else
        m_edit->setPlaceholderText(now.path.isEmpty() ? tr("This file is Hermes's. Connect Hermes to see it here.")
                                                      : tr("Nothing yet."));
    m_path->setText(m_base.path);
    showRoom();
}

void WorkspaceEditor::showRoom()
{
    const auto used = static_cast<int>(codePointCount(typed()));
    const double share = static_cast<double>(used) / std::max(m_base.limit, 1);
    const auto roomy = share > nearlyFull ? theme::Tone::Warning : theme::Tone::Accent;
    m_meter->setShare(share, share > 1 ? theme::Tone::Bad : roomy);
    m_room->setText(share > 1 ? tr("%Ln character(s) too many", nullptr, used - m_base.limit)
                              : tr("%Ln character(s) left", nullptr, m_base.limit - used));
    m_room->setTone(share > 1 ? std::optional(theme::Tone::Bad) : std::nullopt);
    m_room->setVisible(!m_edit->isReadOnly());
    m_meter->setVisible(!m_edit->isReadOnly());
    m_extra->setEnabled(!m_edit->isReadOnly());
    m_revert->setEnabled(isEdited());
    m_save->setEnabled(isEdited() && fits());
    emit editedChanged();
}

void WorkspaceEditor::save()
{
    if (!isEdited() || !fits() || (m_sent && m_sent->text == typed()))
        return;
    const QString base = m_sent ? m_sent->text : m_base.text;
    m_sent = std::make_shared<Sent>();
    m_sent->text = typed();
    const auto saving = [profile = m_profile, file = m_file, sent = m_sent](const QString &text, const QString &from) {
        return [=](Services &services) -> Result<> {
            const auto saved = services.workspace().save(profile, file, text, from);
            sent->saved = bool(saved);
            return saved ? Result<>() : saved.error();
        };
    };
    emit change({tr("Saved %1; new sessions will have it").arg(m_name), saving(m_sent->text, base),
                 saving(base, m_sent->text)});
}

bool WorkspaceEditor::eventFilter(QObject * /*watched*/, QEvent *event)
{
    // By Tab the user may be on the way to Discard.
    if (event->type() == QEvent::Hide ||
        (event->type() == QEvent::FocusOut && static_cast<QFocusEvent *>(event)->reason() != Qt::TabFocusReason &&
         static_cast<QFocusEvent *>(event)->reason() != Qt::PopupFocusReason))
        save();
    return false;
}

} // namespace mos
