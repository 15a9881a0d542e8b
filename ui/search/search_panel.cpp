#include "ui/search/search_panel.h"

#include "ui/common/controls.h"
#include "ui/common/painting.h"
#include "ui/common/wording.h"
#include "ui/sessions/session_rows.h"

#include <QBoxLayout>

namespace mos {
namespace {

void paintRow(QPainter &painter, const QStyleOptionViewItem &option, const QRect &content, const SearchModel &model,
              int row)
{
    const QFont small = theme::scaled(option.font, 0.9);
    const QColor muted = theme::muted(option.palette);
    const SearchResult *result = model.resultAt(row);
    const QString note = result ? wording::joined({result->session ? originOf(*result->session).left(30)
                                                                   : result->page.value_or(PageHead()).file.right(40),
                                                   wording::day(localTime(result->passage.time).date())})
                                : model.commandAt(row)->note;
    QRect rest = content;
    rest.setRight(rest.right() - paint::line(painter, rest, note, small, muted, Qt::AlignRight) - theme::pageMargin);
    paint::markedLine(painter, rest, model.index(row).data().toString(), result ? model.typed() : TypedWords(),
                      option.font, option.palette.text().color(), option.palette);
}

QString groupOf(const SearchModel &model, int row)
{
    const SearchResult *result = model.resultAt(row);
    if (result)
        return wording::source(result->passage.source);
    const QString &group = model.commandAt(row)->group;
    return group.isEmpty() ? SearchPanel::tr("Commands") : group;
}

} // namespace

SearchPanel::SearchPanel(Backend &backend, std::vector<SearchModel::Command> commands, const QString &placeholder,
                         QWidget *parent)
    : QWidget(parent), m_model(new SearchModel(backend, std::move(commands), this)),
      m_box(makeSearchBox(placeholder, placeholder)),
      m_list(new RowList(m_model, tr("Results"), 1,
                         [this](QPainter &painter, const QStyleOptionViewItem &option, const QRect &content, int row) {
                             paintRow(painter, option, content, *m_model, row);
                         }))
{
    m_list->setGroupHeadings([this](int row) {
        const QString group = groupOf(*m_model, row);
        return row == 0 || groupOf(*m_model, row - 1) != group ? group : QString();
    });
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setPlaceholder(tr("Type a few of its words."));
    m_list->setCurrentRow(0);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(theme::gap);
    layout->addWidget(m_box);
    layout->addWidget(m_list, 1);
    setFocusProxy(m_box);

    steerListFrom(m_box, m_list);
    connect(m_box, &QLineEdit::textChanged, m_model, &SearchModel::setText);
    connect(m_box, &QLineEdit::returnPressed, this, &SearchPanel::choose);
    connect(m_list, &RowList::clicked, this, [this](const QModelIndex &index) { emit chosen(index.row()); });
    connect(m_list, &RowList::currentRowChanged, this, &SearchPanel::currentChanged);
    connect(m_model, &SearchModel::answered, this, [this](const QString &error) {
        const QString nothing = m_box->text().isEmpty() ? tr("Type a few of its words.") : tr("Nothing found.");
        m_list->setPlaceholder(error.isEmpty() ? nothing : error);
        m_list->setCurrentRow(0);
        if (m_model->rowCount() == 0)
            emit currentChanged(-1);
        if (m_chooseWhenSettled)
            choose();
    });
}

// A quick Enter must not pick from the results of the text before.
void SearchPanel::choose()
{
    m_chooseWhenSettled = !m_model->isSettled();
    if (!m_chooseWhenSettled && m_list->currentRow() >= 0)
        emit chosen(m_list->currentRow());
}

} // namespace mos
