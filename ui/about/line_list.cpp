#include "ui/about/line_list.h"

#include "ui/common/controls.h"
#include "ui/common/painting.h"
#include "ui/common/row_list.h"
#include "ui/common/stored_change.h"
#include "ui/common/wording.h"
#include "ui/facts/fact_wording.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollBar>

namespace mos {
namespace {

using Group = AboutMe::Group;

QString headingOf(const AboutMe::Line &line)
{
    const Names<Group> headings = {LineList::tr("Your rules"),
                                   LineList::tr("Never to be missed"),
                                   LineList::tr("Pinned by you"),
                                   LineList::tr("Your rules for this project"),
                                   LineList::tr("Said or agreed in this project"),
                                   wording::workspaceFiles().at(static_cast<int>(line.file)),
                                   LineList::tr("Where the project was left"),
                                   LineList::tr("No room at the start: recalled when a prompt needs it"),
                                   LineList::tr("Also known: recalled when a prompt needs it"),
                                   LineList::tr("Hidden from the start: still recalled when a prompt needs it")};
    return headings[line.group];
}

QString sourceOf(const AboutMe::Line &line)
{
    if (line.fact)
        return describeOrigin(*line.fact);
    if (line.group == Group::LeftOff)
        return wording::joined({LineList::tr("Your words"), wording::moment(line.time)});
    return line.file == WorkspaceFile::Creative ? LineList::tr("Noted from earlier sessions")
                                                : LineList::tr("Kept by the agent, or written by you");
}

void paintLine(QPainter &painter, const QStyleOptionViewItem &option, const QRect &content, const AboutMe::Line &line)
{
    const QColor muted = theme::muted(option.palette);
    paint::line(painter, {content.topLeft(), QSize(content.width(), option.fontMetrics.height())},
                line.text.left(400).simplified(), option.font,
                line.group == Group::Hidden ? muted : option.palette.text().color());
    QRect foot = paint::footOf(content, option);
    if (line.fact && line.fact->fact.pinned)
        foot.setLeft(foot.left() + paint::pill(painter, foot, LineList::tr("Pinned"), option, theme::Tone::Accent) +
                     theme::gap);
    paint::line(painter, foot, sourceOf(line), theme::scaled(option.font, 0.9), muted);
}

Change replacingLine(const QString &profile, WorkspaceFile file, const QString &before, const QString &after)
{
    const auto replacing = [=](const QString &from, const QString &to) {
        return [=](Services &services) -> Result<> {
            const auto stored = services.workspace().read(profile, file);
            QStringList lines = stored.valueOr({}).text.split('\n');
            if (!lines.contains(from))
                return stored
                           ? notFound(LineList::tr(
                                 "That line has changed meanwhile, or holds a secret. Edit it on the Workspace page."))
                           : stored.error();
            lines[lines.indexOf(from)] = to;
            const auto saved = services.workspace().save(profile, file, lines.join('\n'), stored->text);
            return saved ? Result<>() : saved.error();
        };
    };
    return {LineList::tr("Edited the line"), replacing(before, after), replacing(after, before)};
}

} // namespace

LineList::LineList()
    : m_model(new ValueListModel<AboutMe::Line>([](const AboutMe::Line &line) { return line.text; }, this)),
      m_list(new RowList(m_model, tr("What is known"), 2.3,
                         [this](QPainter &painter, const QStyleOptionViewItem &option, const QRect &content, int row) {
                             paintLine(painter, option, content, *m_model->at(row));
                         })),
      m_editor(new QLineEdit(m_list->viewport())), m_moveMenu(new QMenu(this)),
      m_edit(addKeyAction(m_list, tr("Edit"), Qt::Key_F2, [this] { beginEdit(); })),
      m_pin(addKeyAction(m_list, tr("Pin"), tr("P"),
                         [this] {
                             const bool pins = m_pin->text() == tr("Pin");
                             changeFact(pins ? tr("Pinned the line") : tr("Unpinned the line"), [pins](Fact &fact) {
                                 fact.pin(pins);
                                 fact.hidden = false;
                             });
                         })),
      m_hide(addKeyAction(m_list, tr("Hide"), tr("H"),
                          [this] {
                              const bool hides = m_hide->text() == tr("Hide");
                              changeFact(hides ? tr("Hid the line") : tr("The line is no longer hidden"),
                                         [hides](Fact &fact) { fact.hide(hides); });
                          })),
      m_move(addKeyAction(m_list, tr("Move To…"), tr("M"),
                          [this] {
                              fillMoveMenu();
                              m_moveMenu->popup(
                                  m_list->viewport()->mapToGlobal(m_list->visualRect(m_list->currentIndex()).center()));
                          })),
      m_source(addKeyAction(m_list, tr("Show Source"), tr("S"), [this] { showSource(); }))
{
    m_edit->setIcon(iconFor(Glyph::Edit));
    m_pin->setIcon(iconFor(Glyph::Pin));
    m_hide->setIcon(iconFor(Glyph::Hide));
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->setPlaceholder(
        tr("Nothing is known yet. Tell your agent a rule, such as “Always answer in metric units”, or add a line."));
    m_list->setGroupHeadings([this](int row) {
        const QString heading = headingOf(*m_model->at(row));
        return row == 0 || headingOf(*m_model->at(row - 1)) != heading ? heading : QString();
    });
    m_editor->setAccessibleName(tr("The line"));
    m_editor->setMaxLength(Fact::maxContentLength);
    m_editor->installEventFilter(this);
    m_editor->hide();
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(makeToolBar(m_list->actions()));
    column->addWidget(m_list, 1);
    setFocusProxy(m_list);

    connect(m_list, &RowList::currentRowChanged, this, &LineList::showActions);
    connect(m_list, &RowList::activated, m_edit, &QAction::trigger);
    connect(m_editor, &QLineEdit::editingFinished, this, &LineList::finishEdit);
    showActions();
}

const AboutMe::Line *LineList::current() const
{
    return m_model->at(m_list->currentRow());
}

// A line that was pinned, hidden or edited stays selected where it has gone.
void LineList::setLines(const AboutMe::Subject &subject, std::vector<AboutMe::Line> lines)
{
    const AboutMe::Line *was = current();
    const auto same = std::ranges::find_if(lines, [&](const AboutMe::Line &line) {
        return was && (line.fact && was->fact ? line.fact->fact.id == was->fact->fact.id : line.text == was->text);
    });
    const bool isOther = std::exchange(m_subject, subject) != subject;
    const int before = m_list->currentRow();
    const auto row = static_cast<int>(same != lines.end() ? same - lines.begin()
                                                          : std::min<qsizetype>(before, std::ssize(lines) - 1));
    const int scrolled = m_list->verticalScrollBar()->value();
    m_model->setValues(std::move(lines));
    m_list->setCurrentRow(isOther ? 0 : std::max(row, 0));
    if (!isOther && row == before)
        m_list->verticalScrollBar()->setValue(scrolled);
    showActions();
}

void LineList::showActions()
{
    const AboutMe::Line *line = current();
    const Fact *fact = line && line->fact ? &line->fact->fact : nullptr;
    const auto name = [](QAction *action, const QString &text) {
        action->setText(text);
        action->setIconText(text);
    };
    name(m_pin, fact && fact->pinned ? tr("Unpin") : tr("Pin"));
    name(m_hide, fact && fact->hidden ? tr("Show Again") : tr("Hide"));
    m_edit->setEnabled(line && line->group != Group::LeftOff);
    m_pin->setEnabled(fact != nullptr);
    m_hide->setEnabled(fact != nullptr && line->group != Group::Others);
    m_move->setEnabled(fact != nullptr && !m_projects.isEmpty());
    m_source->setEnabled(line != nullptr);
}

void LineList::changeFact(const QString &description, const std::function<void(Fact &)> &edit)
{
    if (const AboutMe::Line *line = current(); line && line->fact)
        emit change(changeToFacts(description, {line->fact->fact.id}, ChangeKind::Edited, edit));
}

void LineList::beginEdit()
{
    m_edited = *current();
    m_list->scrollTo(m_list->currentIndex());
    const QRect row = m_list->visualRect(m_list->currentIndex());
    const int height = m_editor->sizeHint().height();
    const int rowHeight = qRound(fontMetrics().height() * 2.3) + (2 * paint::rowPadding) - 4; // without a heading
    m_editor->setGeometry(row.left() + theme::gap, row.bottom() - rowHeight + 4, row.width() - (2 * theme::gap),
                          height);
    m_editor->setText(current()->text);
    m_editor->show();
    m_editor->setFocus();
}

void LineList::finishEdit()
{
    const auto line = std::exchange(m_edited, std::nullopt);
    const QString typed = m_editor->text().trimmed();
    if (m_editor->hasFocus())
        m_list->setFocus();
    m_editor->hide();
    if (!line || typed.isEmpty() || typed == line->text.trimmed())
        return;
    emit change(line->fact ? changeToFacts(tr("Edited the line"), {line->fact->fact.id}, ChangeKind::Edited,
                                           [typed](Fact &fact) { fact.content = typed; })
                           : replacingLine(m_subject.scope.profile, line->file, line->text, typed));
}

// The list must not take these keys for its own.
bool LineList::eventFilter(QObject * /*watched*/, QEvent *event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
    if (key == Qt::Key_Escape)
        m_edited.reset();
    if (key != Qt::Key_Escape && key != Qt::Key_Return && key != Qt::Key_Enter)
        return false;
    finishEdit();
    return true;
}

void LineList::fillMoveMenu()
{
    m_moveMenu->clear();
    const AboutMe::Line *line = current();
    for (const QString &project : QStringList{QString()} + m_projects) {
        if (!line || !line->fact || project == line->fact->fact.project)
            continue;
        m_moveMenu->addAction(project.isEmpty() ? tr("Me, in every project") : QString(project).replace('&', "&&"),
                              this, [this, project] {
                                  changeFact(project.isEmpty() ? tr("The line now holds in every project")
                                                               : tr("Moved the line to %1").arg(project),
                                             [project](Fact &fact) { fact.project = project; });
                              });
    }
    m_moveMenu->setActiveAction(m_moveMenu->actions().value(0));
}

void LineList::showSource()
{
    const AboutMe::Line &line = *current();
    if (line.messageId != 0)
        emit navigate(Location::ofRecord(sessionSource, line.messageId));
    else if (line.fact)
        emit navigate(Location::ofRecord(factSource, line.fact->fact.id));
    else
        emit navigate(
            {.page = PageId::Workspace, .item = static_cast<qint64>(line.file), .text = m_subject.scope.profile});
}

} // namespace mos
