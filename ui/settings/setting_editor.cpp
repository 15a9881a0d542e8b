#include "ui/settings/setting_editor.h"

#include "ui/common/controls.h"
#include "ui/common/wording.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>

namespace mos {

QString labelOfValue(const SettingSpec &spec, const QString &value)
{
    const QHash<QString, QString> labels = {{"true", SettingEditor::tr("on")},
                                            {"false", SettingEditor::tr("off")},
                                            {"none", SettingEditor::tr("None")},
                                            {"builtin", SettingEditor::tr("Built in")},
                                            {"embedded", SettingEditor::tr("Built in")},
                                            {"openai", SettingEditor::tr("OpenAI or compatible")},
                                            {"openrouter", "OpenRouter"},
                                            {"anthropic", "Anthropic"},
                                            {"ollama", "Ollama"},
                                            {"llamacpp", "llama.cpp"},
                                            {"qdrant", "Qdrant"},
                                            {"auto", spec.key == setting::wikiCurate
                                                         ? SettingEditor::tr("Only the built-in wiki")
                                                         : SettingEditor::tr("Automatic")},
                                            {"on", SettingEditor::tr("On")},
                                            {"off", SettingEditor::tr("Off")},
                                            {"everyday", SettingEditor::tr("The everyday ones")},
                                            {"fabric", SettingEditor::tr("Also for work notes")},
                                            {"wiki", SettingEditor::tr("Also for writing the wiki")},
                                            {"all", SettingEditor::tr("All")}};
    return spec.choices.isEmpty() ? value : labels.value(value, value);
}

SettingEditor::SettingEditor(const SettingSpec &spec, QWidget *parent)
    : QWidget(parent), m_spec(spec), m_reset(new QPushButton(spec.isSecret() ? tr("Remove") : tr("Default"))),
      m_error(new Label(Label::Style::Body)), m_stored(spec.fallback.toString())
{
    auto *controls = new QWidget;
    auto *row = new QHBoxLayout(controls);
    row->setContentsMargins({});
    if (spec.kind == SettingSpec::Kind::Flag) {
        m_check = new QCheckBox(spec.label);
        connect(m_check, &QCheckBox::clicked, this, [this](bool on) { commit(on ? "true" : "false"); });
    } else if (!spec.choices.isEmpty()) {
        m_choices = new QComboBox;
        for (const QString &choice : spec.choices)
            m_choices->addItem(labelOfValue(spec, choice), choice);
        connect(m_choices, &QComboBox::activated, this, [this] { commit(m_choices->currentData().toString()); });
    } else {
        m_line = new QLineEdit;
        m_line->setEchoMode(spec.isSecret() ? QLineEdit::Password : QLineEdit::Normal);
        connect(m_line, &QLineEdit::editingFinished, this, [this] { commit(m_line->text()); });
    }
    QWidget *input = m_check ? static_cast<QWidget *>(m_check) : m_line ? static_cast<QWidget *>(m_line) : m_choices;
    input->installEventFilter(this);
    leaveWheelAndUndoToWindow(input);
    input->setAccessibleName(spec.label);
    input->setAccessibleDescription(spec.help);
    m_check ? row->addStretch() : row->addWidget(input, 1);
    if (spec.kind == SettingSpec::Kind::Folder) {
        auto *browseButton = new QPushButton(tr("Browse…"));
        browseButton->setAccessibleName(tr("Browse for %1").arg(spec.label));
        connect(browseButton, &QPushButton::clicked, this, &SettingEditor::browse);
        row->addWidget(browseButton);
    }
    m_reset->setAccessibleName(tr("Reset %1").arg(spec.label));
    connect(m_reset, &QPushButton::clicked, this, [this] { commit(m_spec.fallback.toString()); });
    row->addWidget(m_reset);
    controls->setMinimumWidth(fontMetrics().averageCharWidth() * (m_check ? 14 : 28));
    controls->setMaximumWidth(fontMetrics().averageCharWidth() * (m_check ? 14 : 44));
    setToolTip(tr("In the settings file and on the command line: %1").arg(spec.key));

    m_error->setTone(theme::Tone::Bad);
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins(0, 4, 0, 4);
    layout->setHorizontalSpacing(theme::pageMargin);
    layout->setVerticalSpacing(2);
    layout->addWidget(m_check ? input : (new Label(Label::Style::Body, spec.label))->wrapped(), 0, 0);
    layout->addWidget((new Label(Label::Style::Muted, spec.help))->wrapped(), 1, 0);
    layout->addWidget(controls, 0, 1, 2, 1);
    layout->addWidget(m_error->wrapped(), 2, 0, 1, 2);
    layout->setColumnStretch(0, 1);
    layout->setColumnStretch(1, 1);
    display(m_stored);
    setEnabled(false); // until the stored value is here, since it would replace an earlier choice
}

bool SettingEditor::eventFilter(QObject * /*watched*/, QEvent *event)
{
    // Stepping through a closed list would apply each entry on the way, and one may send the memory to a server.
    if (event->type() == QEvent::KeyPress && m_choices) {
        const int key = static_cast<QKeyEvent *>(event)->key();
        if (key == Qt::Key_Up || key == Qt::Key_Down) {
            m_choices->showPopup();
            return true;
        }
    }
    return false;
}

void SettingEditor::setStored(const QString &value)
{
    setEnabled(true);
    const bool changed = std::exchange(m_stored, value) != value;
    if (changed || !m_line || !m_line->isModified())
        display(value);
}

void SettingEditor::display(const QString &value)
{
    if (m_check)
        m_check->setChecked(value == u"true");
    else if (m_choices)
        m_choices->setCurrentIndex(m_choices->findData(value));
    else if (m_line->text() != value || m_line->isModified())
        m_line->setText(value);
    m_error->hide();
    m_reset->setEnabled(value != m_spec.fallback.toString());
}

void SettingEditor::commit(const QString &text)
{
    const auto parsed = m_spec.parse(text);
    if (!parsed) {
        m_error->setText(wording::withLabels(parsed.error().message));
        m_error->show();
        m_reset->setEnabled(true);
        return;
    }
    const QString value = parsed->toString();
    display(value);
    if (const QString before = std::exchange(m_stored, value); before != value)
        emit edited(before, value);
}

void SettingEditor::browse()
{
    auto *picker = new QFileDialog(this, m_spec.label, m_stored);
    picker->setAttribute(Qt::WA_DeleteOnClose);
    picker->setFileMode(QFileDialog::Directory);
    connect(picker, &QFileDialog::fileSelected, this, &SettingEditor::commit);
    picker->open();
}

} // namespace mos
