#include "ui/wiki/graph_pane.h"

#include "ui/common/controls.h"

#include <QBoxLayout>
#include <QCheckBox>

namespace mos {

GraphPane::GraphPane() : m_view(new GraphView), m_reach(makeFilterBox(tr("Pages in the graph")))
{
    QLineEdit *words = makeSearchBox(tr("Filter the graph"), tr("Name, folder, #tag or -word"));
    QComboBox *colouring = makeFilterBox(tr("Colours"));
    auto *orphans = new QCheckBox(tr("Unlinked"));
    m_reach->addItems({tr("The whole vault"), tr("Around this page")});
    colouring->addItems({tr("Colour by folder"), tr("Colour by tag"), tr("One colour")});
    orphans->setChecked(true);
    orphans->setToolTip(tr("Show the pages that have no links"));
    auto *row = new QHBoxLayout;
    row->addWidget(words, 1);
    for (QWidget *control : std::initializer_list<QWidget *>{orphans, m_reach, colouring})
        row->addWidget(control);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(row);
    column->addWidget(m_view, 1);

    const auto apply = [=, this] {
        m_view->setLook({words->text().split(' ', Qt::SkipEmptyParts), orphans->isChecked()},
                        static_cast<GraphView::Colouring>(colouring->currentIndex()));
    };
    connect(words, &QLineEdit::textChanged, this, apply);
    connect(orphans, &QCheckBox::toggled, this, apply);
    connect(colouring, &QComboBox::currentIndexChanged, this, apply);
    connect(m_reach, &QComboBox::currentIndexChanged, m_view, &GraphView::fit);
    connect(m_reach, &QComboBox::currentIndexChanged, this, &GraphPane::reachChanged);
}

bool GraphPane::isAroundPage() const
{
    return m_reach->currentIndex() == 1;
}

} // namespace mos
