#include "ui/about/about_me_page.h"

#include "api/services/project_service.h"
#include "ui/about/line_list.h"
#include "ui/about/suggestion_list.h"
#include "ui/common/controls.h"
#include "ui/common/fact_dialog.h"
#include "ui/common/label.h"
#include "ui/common/meter.h"
#include "ui/common/stored_change.h"

#include <QAction>
#include <QBoxLayout>
#include <QStackedWidget>

namespace mos {
namespace {

struct Loaded
{
    Result<AboutMe> about;
    QMap<QString, QString> profiles{};
    QMap<QString, QString> projects{};
};

Loaded load(Services &services, const AboutMe::Subject &subject)
{
    Loaded loaded{AboutMe::of(services, subject)};
    for (const QString &profile : services.workspace().profiles().valueOr({}))
        loaded.profiles.insert(profile, profile);
    for (const auto &[id, scope] : services.factBrowser().scopes().valueOr({})) {
        if (scope.isOwner() && scope != sharedScope)
            loaded.profiles.insert(scope.profile, scope.profile);
    }
    for (const ProjectSummary &project : services.projects().list(subject.scope).valueOr({}))
        loaded.projects.insert(project.label, project.label);
    return loaded;
}

} // namespace

AboutMePage::AboutMePage(Backend &backend)
    : Page(PageId::AboutMe, tr("About Me"), iconFor(Glyph::Person)), m_backend(backend),
      m_tabs(makeTabs(tr("View"), {tr("What Agents Know"), tr("Suggestions")})),
      m_profile(makeFilterBox(tr("Profile"))), m_project(makeFilterBox(tr("Project"))),
      m_agent(makeFilterBox(tr("Agent"))), m_lines(new LineList), m_suggestions(new SuggestionList),
      m_budget(new Label(Label::Style::Muted)), m_meter(new Meter), m_opening(new QPlainTextEdit)
{
    auto *add = new QAction(iconFor(Glyph::Add), tr("Add a Line…"), this);
    m_profile->addItem(defaultProfile, defaultProfile);
    m_profile->hide();
    m_project->addItem(tr("Outside any project"));
    m_agent->addItems({tr("For Hermes"), tr("For other agents")});
    m_agent->setMinimumContentsLength(14);
    header()->addWidget(m_tabs);
    header()->addStretch();
    header()->addWidget(m_profile);
    header()->addWidget(m_project);
    header()->addWidget(makeIconButton(add));
    auto *stack = new QStackedWidget;
    stack->addWidget(makeSplitter("about-me", Qt::Horizontal, m_lines, makeOpeningPane(), 58));
    stack->addWidget(m_suggestions);
    body()->addWidget(stack, 1);

    connect(add, &QAction::triggered, this, &AboutMePage::addLine);
    connect(m_tabs, &QTabBar::currentChanged, this, [this, stack](int tab) {
        stack->setCurrentIndex(tab);
        tab == 0 ? m_lines->setFocus() : m_suggestions->setFocus();
    });
    for (const QComboBox *box : {m_profile, m_project, m_agent})
        connect(box, &QComboBox::currentIndexChanged, this, &AboutMePage::refresh);
    const auto pass = [this](const Change &made) {
        m_latest.dropPending();
        emit change(made);
    };
    connect(m_lines, &LineList::change, this, pass);
    connect(m_suggestions, &SuggestionList::change, this, pass);
    connect(m_lines, &LineList::navigate, this, &Page::navigate);
    connect(m_suggestions, &SuggestionList::navigate, this, &Page::navigate);
    for (const auto signal : {&CoreEvents::factsChanged, &CoreEvents::sessionsChanged, &CoreEvents::fabricChanged})
        connect(backend.events(), signal, this, &Page::requestRefresh);
    connect(backend.events(), &CoreEvents::forgotten, this, &AboutMePage::refresh); // even while it is hidden
}

QWidget *AboutMePage::makeOpeningPane()
{
    m_opening->setAccessibleName(tr("What a new session is told"));
    m_opening->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_opening->setTabChangesFocus(true);
    m_opening->setAcceptDrops(false);
    m_opening->setFont(theme::monospace(theme::scaled(font(), 0.95)));
    m_opening->document()->setDocumentMargin(theme::gap);
    auto *head = new QHBoxLayout;
    head->addWidget((new Label(Label::Style::Heading, tr("A new session is told")))->elided(), 1);
    head->addWidget(m_agent);
    auto *foot = new QHBoxLayout;
    foot->addWidget(m_budget->elided(), 1);
    foot->addWidget(m_meter);
    auto *pane = new QWidget;
    auto *column = new QVBoxLayout(pane);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addLayout(head);
    column->addWidget(m_opening, 1);
    column->addLayout(foot);
    return pane;
}

AboutMe::Subject AboutMePage::subject() const
{
    return {{m_profile->currentData().toString()}, m_project->currentData().toString(), m_agent->currentIndex() == 0};
}

void AboutMePage::refresh()
{
    m_backend.runInOrder(
        this, [asked = subject()](Services &services) { return load(services, asked); },
        m_latest.wrap([this, asked = subject()](const Loaded &loaded) {
            if (!loaded.about)
                return emit failed(loaded.about.error().message);
            const AboutMe &about = *loaded.about;
            m_lines->offerProjects(loaded.projects.keys());
            m_lines->setLines(asked, about.lines);
            m_suggestions->setSuggestions(about.suggestions);
            retitleTab(m_tabs, 1,
                       about.suggestions.empty() ? tr("Suggestions")
                                                 : tr("Suggestions (%L1)").arg(about.suggestions.size()));
            if (typedText(*m_opening) != about.opening)
                m_opening->setPlainText(about.opening);
            m_budget->setText(tr("Rules and details: %L1 of %L2 characters").arg(about.used).arg(about.budget));
            m_meter->setShare(static_cast<double>(about.used) / std::max(about.budget, 1));
            offerChoices(m_profile, loaded.profiles);
            offerChoices(m_project, loaded.projects);
            m_profile->setVisible(m_profile->count() > 1);
        }));
}

void AboutMePage::addLine()
{
    askForFact(this, tr("Add a Line"), {}, [this, to = subject()](const QString &content) {
        emit change(storedChange(tr("Added the line"), [to, content](FactCurator &curator) {
            return curator.addPinned(to.scope, to.project, content);
        }));
    });
}

} // namespace mos
