#include "ui/facts/fact_pane.h"

#include "models/fact_table_model.h"
#include "text/unicode.h"
#include "ui/common/card.h"
#include "ui/common/controls.h"
#include "ui/common/stored_change.h"
#include "ui/common/wording.h"
#include "ui/facts/fact_story.h"
#include "ui/facts/fact_wording.h"
#include "ui/facts/trust_chart.h"

#include <QComboBox>
#include <QCompleter>
#include <QGridLayout>
#include <QLineEdit>
#include <QSlider>
#include <QStringListModel>
#include <QToolButton>

#include <span>

namespace mos {
namespace {

constexpr int sliderSteps = 100;
constexpr int settleMs = 400;
constexpr size_t maxMovesListed = 4;
constexpr qsizetype maxShownLength = 1200;

QStringList listIn(const QString &text)
{
    QStringList items = text.split(',');
    for (QString &item : items)
        item = item.trimmed();
    items.removeAll(QString());
    items.removeDuplicates();
    return items;
}

// What the user is typing stays.
void showText(QLineEdit *box, const QString &text)
{
    if (box->isModified())
        return;
    box->setText(text);
    box->setCursorPosition(0);
}

} // namespace

FactPane::FactPane(const QList<QAction *> &actions)
    : m_title(new Label(Label::Style::Heading)), m_standing(new Label(Label::Style::Body)),
      m_content(new Label(Label::Style::Body)), m_origin(new Label(Label::Style::Muted)),
      m_trust(new QSlider(Qt::Horizontal)), m_trustValue(new Label(Label::Style::Body)), m_chart(new TrustChart),
      m_moves(new Label(Label::Style::Muted)), m_category(makeFilterBox(tr("Category of the selection"))),
      m_project(new QLineEdit), m_tags(new QLineEdit), m_entities(new QLineEdit), m_story(new FactStory),
      m_projectNames(new QStringListModel(this))
{
    m_standing->setTone(theme::Tone::Warning);
    m_content->setFont(theme::scaled(font(), 1.1));
    m_moves->setFont(theme::scaled(font(), 0.9));
    m_trust->setAccessibleName(tr("Trust"));
    m_trust->setRange(0, sliderSteps);
    m_trust->setSingleStep(5);
    m_trustValue->setMinimumWidth(fontMetrics().averageCharWidth() * 5);
    for (const QString &category : category::all)
        m_category->addItem(describeCategory(category), category);
    m_project->setAccessibleName(tr("Project"));
    m_project->setCompleter(new QCompleter(m_projectNames, this));
    m_project->completer()->setCaseSensitivity(Qt::CaseInsensitive);
    m_tags->setAccessibleName(tr("Tags"));
    m_entities->setAccessibleName(tr("Entities"));
    m_entities->setPlaceholderText(tr("Names, with commas between"));
    for (QWidget *control : std::initializer_list<QWidget *>{m_trust, m_category, m_project, m_tags, m_entities})
        leaveWheelAndUndoToWindow(control);

    auto *head = new QHBoxLayout;
    head->addWidget(m_title);
    head->addWidget(m_standing->elided(), 1);
    auto *buttons = new QHBoxLayout;
    buttons->setSpacing(0);
    for (QAction *action : actions.first(actions.size() - 1))
        buttons->addWidget(makeIconButton(action));
    buttons->addStretch();
    QToolButton *forget = makeIconButton(actions.back());
    actions.back()->setIconText(tr("Forget…"));
    forget->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    buttons->addWidget(forget);
    auto *entitiesLabel = new Label(Label::Style::Muted, tr("Entities"));
    auto *fields = new QGridLayout;
    fields->addWidget(new Label(Label::Style::Muted, tr("Trust")), 0, 0);
    fields->addWidget(m_trust, 0, 1);
    fields->addWidget(m_trustValue, 0, 2);
    fields->addWidget(m_chart, 1, 0, 1, 3);
    fields->addWidget(m_moves->wrapped(), 2, 0, 1, 3);
    fields->addWidget(new Label(Label::Style::Muted, tr("Category")), 3, 0);
    fields->addWidget(m_category, 3, 1, 1, 2);
    fields->addWidget(new Label(Label::Style::Muted, tr("Project")), 4, 0);
    fields->addWidget(m_project, 4, 1, 1, 2);
    fields->addWidget(new Label(Label::Style::Muted, tr("Tags")), 5, 0);
    fields->addWidget(m_tags, 5, 1, 1, 2);
    fields->addWidget(entitiesLabel, 6, 0);
    fields->addWidget(m_entities, 6, 1, 1, 2);

    auto *main = new Card;
    main->column()->addLayout(head);
    main->column()->addLayout(buttons);
    main->column()->addWidget(m_content->wrapped()->selectable());
    main->column()->addWidget(m_origin->wrapped());
    main->column()->addLayout(fields);
    auto *source = new Card(tr("Source"));
    source->column()->addWidget(m_story);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(theme::gap + 2);
    column->addWidget(main);
    column->addWidget(source);
    column->addStretch();
    m_onlyForOne = {m_content, m_chart, m_moves, entitiesLabel, m_entities, source};

    m_trustSettles.setSingleShot(true);
    m_trustSettles.setInterval(settleMs);
    connect(&m_trustSettles, &QTimer::timeout, this, &FactPane::commitTrust);
    connect(m_trust, &QSlider::sliderReleased, this, &FactPane::commitTrust);
    connect(m_trust, &QSlider::valueChanged, this, [this] {
        showTrust();
        if (!m_trust->isSliderDown())
            m_trustSettles.start();
    });
    connect(m_category, &QComboBox::activated, this, [this] {
        edit(tr("Changed the category"), tr("Changed the category of %1"),
             [category = m_category->currentData().toString()](Fact &fact) { fact.category = category; });
    });
    connect(m_project, &QLineEdit::editingFinished, this, &FactPane::commitProject);
    connect(m_tags, &QLineEdit::editingFinished, this, &FactPane::commitTags);
    connect(m_entities, &QLineEdit::editingFinished, this, &FactPane::commitEntities);
    connect(m_story, &FactStory::navigate, this, &FactPane::navigate);
}

// What was begun belongs to the facts that were selected then.
void FactPane::select(const std::vector<qint64> &ids)
{
    if (ids == m_ids)
        return;
    if (m_trustSettles.isActive())
        commitTrust();
    commitProject();
    commitTags();
    commitEntities();
    m_ids = ids;
    for (QWidget *widget : m_onlyForOne)
        widget->setVisible(ids.size() == 1);
    m_project->setPlaceholderText(ids.size() == 1 ? tr("None: it holds everywhere") : tr("Move all to a project"));
    m_tags->setPlaceholderText(ids.size() == 1 ? tr("Words, with commas between") : tr("Add tags to all"));
}

void FactPane::showOne(const FactDetail &detail, const std::map<QString, PageHead> &pages)
{
    const Fact &fact = detail.fact;
    select({fact.id});
    m_title->setText(tr("Fact %1").arg(fact.id));
    m_standing->setText(describeStanding(fact));
    m_content->setText(abridged(fact.content, maxShownLength));
    m_origin->setText(
        describeOrigin(detail) + '\n' +
        wording::joined(
            {tr("Injected %Ln time(s)", nullptr, static_cast<int>(fact.retrievals)),
             fact.helpful > 0 ? tr("helpful %Ln time(s)", nullptr, static_cast<int>(fact.helpful)) : QString()}));
    if (!m_trust->isSliderDown() && !m_trustSettles.isActive()) {
        const QSignalBlocker notAnEdit(m_trust);
        m_trust->setValue(qRound(fact.trust * sliderSteps));
        showTrust();
    }
    m_chart->setMoves(fact, detail.moves);
    QStringList moves;
    for (const TrustMove &move : std::span(detail.moves).last(std::min(detail.moves.size(), maxMovesListed)))
        moves.prepend(describeMove(move));
    m_moves->setText(moves.isEmpty() ? tr("Its trust has not moved yet.") : moves.join('\n'));
    m_category->setPlaceholderText(fact.category);
    m_category->setCurrentIndex(m_category->findData(fact.category));
    showText(m_project, fact.project);
    showText(m_tags, fact.tags);
    showText(m_entities, fact.entities.join(", "));
    m_story->setFact(detail, pages);
}

void FactPane::showMany(const std::vector<qint64> &ids)
{
    if (ids == m_ids)
        return;
    select(ids);
    m_title->setText(tr("%Ln fact(s)", nullptr, static_cast<int>(ids.size())));
    m_standing->clear();
    m_origin->setText(tr("A change here applies to all of them."));
    const QSignalBlocker notAnEdit(m_trust);
    m_trust->setValue(sliderSteps / 2);
    m_trustValue->clear();
    m_category->setPlaceholderText(tr("As they are"));
    m_category->setCurrentIndex(-1);
    m_project->clear();
    m_tags->clear();
}

void FactPane::offerProjects(const QStringList &names)
{
    if (names != m_projectNames->stringList())
        m_projectNames->setStringList(names);
}

void FactPane::commitProject()
{
    if (!m_project->isModified())
        return;
    const QString project = m_project->text().simplified();
    m_project->setText(project);
    edit(tr("Moved the fact"), tr("Moved %1"), [project](Fact &fact) { fact.project = project; });
}

void FactPane::showTrust()
{
    const double trust = static_cast<double>(m_trust->value()) / sliderSteps;
    m_trustValue->setText(QLocale().toString(trust, 'f', 2));
    m_trustValue->setTone(toneOfTrust(trust));
}

void FactPane::commitTrust()
{
    m_trustSettles.stop();
    showTrust();
    edit(tr("Set the trust to %1").arg(m_trustValue->text()), tr("Set the trust of %2 to %1").arg(m_trustValue->text()),
         [trust = static_cast<double>(m_trust->value()) / sliderSteps](Fact &fact) { fact.trust = trust; });
}

void FactPane::commitTags()
{
    if (!m_tags->isModified())
        return;
    const QString typed = m_tags->text();
    const bool adds = m_ids.size() > 1;
    m_tags->setText(adds ? QString() : typed);
    edit(tr("Changed the tags"), tr("Tagged %1"),
         [typed, adds](Fact &fact) { fact.tags = listIn(adds ? fact.tags + ',' + typed : typed).join(','); });
}

void FactPane::commitEntities()
{
    if (!m_entities->isModified())
        return;
    m_entities->setText(m_entities->text());
    edit(tr("Changed the entities"), {}, [names = listIn(m_entities->text())](Fact &fact) { fact.entities = names; });
}

void FactPane::edit(const QString &ofOne, const QString &ofMany, const std::function<void(Fact &)> &edit)
{
    const auto count = static_cast<int>(m_ids.size());
    emit change(changeToFacts(count == 1 ? ofOne : ofMany.arg(tr("%Ln fact(s)", nullptr, count)), m_ids,
                              ChangeKind::Edited, edit));
}

} // namespace mos
