<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en_US">
<context>
    <name>QObject</name>
    <message numerus="yes">
        <source>%Ln message(s)</source>
        <translation>
            <numerusform>%Ln message</numerusform>
            <numerusform>%Ln messages</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln session(s)</source>
        <translation>
            <numerusform>%Ln session</numerusform>
            <numerusform>%Ln sessions</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln trace(s)</source>
        <translation>
            <numerusform>%Ln trace</numerusform>
            <numerusform>%Ln traces</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>… and %Ln more</source>
        <translation>
            <numerusform>… and %Ln more</numerusform>
            <numerusform>… and %Ln more</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln session(s) read</source>
        <translation>
            <numerusform>%Ln session read</numerusform>
            <numerusform>%Ln sessions read</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln new message(s)</source>
        <translation>
            <numerusform>%Ln new message</numerusform>
            <numerusform>%Ln new messages</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln already here</source>
        <translation>
            <numerusform>%Ln already here</numerusform>
            <numerusform>%Ln already here</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln session(s) unchanged</source>
        <translation>
            <numerusform>%Ln session unchanged</numerusform>
            <numerusform>%Ln sessions unchanged</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln problem(s)</source>
        <translation>
            <numerusform>%Ln problem</numerusform>
            <numerusform>%Ln problems</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln injected</source>
        <translation>
            <numerusform>%Ln injected</numerusform>
            <numerusform>%Ln injected</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln spooled turn(s) could not be stored.</source>
        <translation>
            <numerusform>%Ln spooled turn could not be stored.</numerusform>
            <numerusform>%Ln spooled turns could not be stored.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln minute(s) ago</source>
        <translation>
            <numerusform>%Ln minute ago</numerusform>
            <numerusform>%Ln minutes ago</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln hour(s) ago</source>
        <translation>
            <numerusform>%Ln hour ago</numerusform>
            <numerusform>%Ln hours ago</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln day(s) ago</source>
        <translation>
            <numerusform>%Ln day ago</numerusform>
            <numerusform>%Ln days ago</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln hit(s)</source>
        <translation>
            <numerusform>%Ln hit</numerusform>
            <numerusform>%Ln hits</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The embedding model refused %Ln passage(s).</source>
        <translation>
            <numerusform>The embedding model refused %Ln passage.</numerusform>
            <numerusform>The embedding model refused %Ln passages.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln fact(s)</source>
        <translation>
            <numerusform>%Ln fact</numerusform>
            <numerusform>%Ln facts</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>It is also in %Ln item(s) of other profiles or senders: add --everywhere for those.</source>
        <translation>
            <numerusform>It is also in %Ln item of other profiles or senders: add --everywhere for those.</numerusform>
            <numerusform>It is also in %Ln items of other profiles or senders: add --everywhere for those.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) waiting</source>
        <translation>
            <numerusform>%Ln message waiting</numerusform>
            <numerusform>%Ln messages waiting</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln to review</source>
        <translation>
            <numerusform>%Ln to review</numerusform>
            <numerusform>%Ln to review</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln day(s)</source>
        <translation>
            <numerusform>%Ln day</numerusform>
            <numerusform>%Ln days</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Rules still learn, and %Ln message(s) will be read later.</source>
        <translation>
            <numerusform>Rules still learn, and %Ln message will be read later.</numerusform>
            <numerusform>Rules still learn, and %Ln messages will be read later.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln new fact(s)</source>
        <translation>
            <numerusform>%Ln new fact</numerusform>
            <numerusform>%Ln new facts</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln fact(s) already here</source>
        <translation>
            <numerusform>%Ln fact already here</numerusform>
            <numerusform>%Ln facts already here</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln entry(s)</source>
        <translation>
            <numerusform>%Ln entry</numerusform>
            <numerusform>%Ln entries</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln new or changed entry(s)</source>
        <translation>
            <numerusform>%Ln new or changed entry</numerusform>
            <numerusform>%Ln new or changed entries</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>what we hold of it from %Ln wiki page(s)</source>
        <translation>
            <numerusform>what we hold of it from %Ln wiki page</numerusform>
            <numerusform>what we hold of it from %Ln wiki pages</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln page(s)</source>
        <translation>
            <numerusform>%Ln page</numerusform>
            <numerusform>%Ln pages</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln item(s) in the archive.</source>
        <translation>
            <numerusform>%Ln item in the archive.</numerusform>
            <numerusform>%Ln items in the archive.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The %Ln page(s) of the present wiki would stay on disk, but no longer be shown or recalled.</source>
        <translation>
            <numerusform>The %Ln page of the present wiki would stay on disk, but no longer be shown or recalled.</numerusform>
            <numerusform>The %Ln pages of the present wiki would stay on disk, but no longer be shown or recalled.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln more fact(s) had no room, and come when a prompt needs them.</source>
        <translation>
            <numerusform>%Ln more fact had no room, and comes when a prompt needs it.</numerusform>
            <numerusform>%Ln more facts had no room, and come when a prompt needs them.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln page(s) of the wiki cannot be read.</source>
        <translation>
            <numerusform>%Ln page of the wiki cannot be read.</numerusform>
            <numerusform>%Ln pages of the wiki cannot be read.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Import the %Ln session(s) that %1 already has?</source>
        <translation>
            <numerusform>Import the %Ln session that %1 already has?</numerusform>
            <numerusform>Import the %Ln sessions that %1 already has?</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln request(s) of hooks wait in %1, since no host answered them.</source>
        <translation>
            <numerusform>%Ln request of a hook waits in %1, since no host answered it.</numerusform>
            <numerusform>%Ln requests of hooks wait in %1, since no host answered them.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln turn(s) of the Hermes in %1 did not reach this memory.</source>
        <translation>
            <numerusform>%Ln turn of the Hermes in %1 did not reach this memory.</numerusform>
            <numerusform>%Ln turns of the Hermes in %1 did not reach this memory.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln file(s) among the work notes cannot be read as an entry.</source>
        <translation>
            <numerusform>%Ln file among the work notes cannot be read as an entry.</numerusform>
            <numerusform>%Ln files among the work notes cannot be read as an entry.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>It begins by writing %Ln page(s) of its own.</source>
        <translation>
            <numerusform>It begins by writing %Ln page of its own.</numerusform>
            <numerusform>It begins by writing %Ln pages of its own.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>For your pages it makes %Ln proposal(s), and changes nothing until you accept.</source>
        <translation>
            <numerusform>For your pages it makes %Ln proposal, and changes nothing until you accept.</numerusform>
            <numerusform>For your pages it makes %Ln proposals, and changes nothing until you accept.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::ActivityChart</name>
    <message numerus="yes">
        <source>%Ln turn(s) captured</source>
        <translation>
            <numerusform>%Ln turn captured</numerusform>
            <numerusform>%Ln turns captured</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln injection(s)</source>
        <translation>
            <numerusform>%Ln injection</numerusform>
            <numerusform>%Ln injections</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::AgentsCard</name>
    <message numerus="yes">
        <source>%Ln session(s)</source>
        <translation>
            <numerusform>%Ln session</numerusform>
            <numerusform>%Ln sessions</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::AgentsDialog</name>
    <message numerus="yes">
        <source>Import its %Ln session(s)</source>
        <translation>
            <numerusform>Import its %Ln session</numerusform>
            <numerusform>Import its %Ln sessions</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::ChangeList</name>
    <message numerus="yes">
        <source>%1, and %Ln more</source>
        <translation>
            <numerusform>%1, and %Ln more</numerusform>
            <numerusform>%1, and %Ln more</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::ConnectDialog</name>
    <message numerus="yes">
        <source>%Ln session(s)</source>
        <translation>
            <numerusform>%Ln session</numerusform>
            <numerusform>%Ln sessions</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::ConversationPane</name>
    <message numerus="yes">
        <source>%Ln hit(s)</source>
        <translation>
            <numerusform>%Ln hit</numerusform>
            <numerusform>%Ln hits</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::CurationView</name>
    <message numerus="yes">
        <source>Review %Ln Proposal(s)</source>
        <translation>
            <numerusform>Review %Ln Proposal</numerusform>
            <numerusform>Review %Ln Proposals</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::DiffView</name>
    <message numerus="yes">
        <source>%Ln more line(s)</source>
        <translation>
            <numerusform>%Ln more line</numerusform>
            <numerusform>%Ln more lines</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::EmbeddingProgress</name>
    <message numerus="yes">
        <source>%1 is in use, with vectors for %Ln passage(s).</source>
        <translation>
            <numerusform>%1 is in use, with vectors for %Ln passage.</numerusform>
            <numerusform>%1 is in use, with vectors for %Ln passages.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::FactFilterBar</name>
    <message numerus="yes">
        <source>%Ln fact(s)</source>
        <translation>
            <numerusform>%Ln fact</numerusform>
            <numerusform>%Ln facts</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::FactPane</name>
    <message numerus="yes">
        <source>Injected %Ln time(s)</source>
        <translation>
            <numerusform>Injected %Ln time</numerusform>
            <numerusform>Injected %Ln times</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>helpful %Ln time(s)</source>
        <translation>
            <numerusform>helpful %Ln time</numerusform>
            <numerusform>helpful %Ln times</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln fact(s)</source>
        <translation>
            <numerusform>%Ln fact</numerusform>
            <numerusform>%Ln facts</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::FactsPage</name>
    <message numerus="yes">
        <source>Deleted %Ln fact(s)</source>
        <translation>
            <numerusform>Deleted %Ln fact</numerusform>
            <numerusform>Deleted %Ln facts</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Made %Ln fact(s) current</source>
        <translation>
            <numerusform>Made %Ln fact current</numerusform>
            <numerusform>Made %Ln facts current</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::FindBar</name>
    <message numerus="yes">
        <source>%Ln hit(s)</source>
        <translation>
            <numerusform>%Ln hit</numerusform>
            <numerusform>%Ln hits</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::ForgetDialog</name>
    <message numerus="yes">
        <source>%Ln message(s)</source>
        <translation>
            <numerusform>%Ln message</numerusform>
            <numerusform>%Ln messages</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln trace(s)</source>
        <translation>
            <numerusform>%Ln trace</numerusform>
            <numerusform>%Ln traces</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>… and %Ln more</source>
        <translation>
            <numerusform>… and %Ln more</numerusform>
            <numerusform>… and %Ln more</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln fact(s)</source>
        <translation>
            <numerusform>%Ln fact</numerusform>
            <numerusform>%Ln facts</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln entry(s)</source>
        <translation>
            <numerusform>%Ln entry</numerusform>
            <numerusform>%Ln entries</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>what is recalled of %Ln page(s)</source>
        <translation>
            <numerusform>what is recalled of %Ln page</numerusform>
            <numerusform>what is recalled of %Ln pages</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln other record(s)</source>
        <translation>
            <numerusform>%Ln other record</numerusform>
            <numerusform>%Ln other records</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::ImportBanner</name>
    <message numerus="yes">
        <source>… and %Ln more</source>
        <translation>
            <numerusform>… and %Ln more</numerusform>
            <numerusform>… and %Ln more</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::InjectionCard</name>
    <message numerus="yes">
        <source>%Ln injected</source>
        <translation>
            <numerusform>%Ln injected</numerusform>
            <numerusform>%Ln injected</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::LearningCard</name>
    <message numerus="yes">
        <source>%Ln message(s) waiting</source>
        <translation>
            <numerusform>%Ln message waiting</numerusform>
            <numerusform>%Ln messages waiting</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln request(s)</source>
        <translation>
            <numerusform>%Ln request</numerusform>
            <numerusform>%Ln requests</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::MessageWidget</name>
    <message numerus="yes">
        <source>%Ln tool call(s)</source>
        <translation>
            <numerusform>%Ln tool call</numerusform>
            <numerusform>%Ln tool calls</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::ProjectList</name>
    <message numerus="yes">
        <source>%Ln fact(s)</source>
        <translation>
            <numerusform>%Ln fact</numerusform>
            <numerusform>%Ln facts</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln session(s)</source>
        <translation>
            <numerusform>%Ln session</numerusform>
            <numerusform>%Ln sessions</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::ReportView</name>
    <message numerus="yes">
        <source>Wrote %Ln pair(s), in three formats, to %1.</source>
        <translation>
            <numerusform>Wrote %Ln pair, in three formats, to %1.</numerusform>
            <numerusform>Wrote %Ln pairs, in three formats, to %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Looking through %Ln session(s). Those of substance get a note.</source>
        <translation>
            <numerusform>Looking through %Ln session. Those of substance get a note.</numerusform>
            <numerusform>Looking through %Ln sessions. Those of substance get a note.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1: %Ln pair(s)</source>
        <translation>
            <numerusform>%1: %Ln pair</numerusform>
            <numerusform>%1: %Ln pairs</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::Sidebar</name>
    <message numerus="yes">
        <source>%Ln waiting</source>
        <translation>
            <numerusform>%Ln waiting</numerusform>
            <numerusform>%Ln waiting</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::StatusTiles</name>
    <message numerus="yes">
        <source>%Ln job(s)</source>
        <translation>
            <numerusform>%Ln job</numerusform>
            <numerusform>%Ln jobs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln spooled turn(s)</source>
        <translation>
            <numerusform>%Ln spooled turn</numerusform>
            <numerusform>%Ln spooled turns</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::SuggestionList</name>
    <message numerus="yes">
        <source>Accepted %Ln suggestion(s)</source>
        <translation>
            <numerusform>Accepted %Ln suggestion</numerusform>
            <numerusform>Accepted %Ln suggestions</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Rejected %Ln suggestion(s)</source>
        <translation>
            <numerusform>Rejected %Ln suggestion</numerusform>
            <numerusform>Rejected %Ln suggestions</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::TrustChart</name>
    <message numerus="yes">
        <source>%Ln move(s)</source>
        <translation>
            <numerusform>%Ln move</numerusform>
            <numerusform>%Ln moves</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::UsageView</name>
    <message numerus="yes">
        <source>%Ln request(s)</source>
        <translation>
            <numerusform>%Ln request</numerusform>
            <numerusform>%Ln requests</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::WikiPage</name>
    <message numerus="yes">
        <source>%Ln file(s) not indexed</source>
        <translation>
            <numerusform>%Ln file not indexed</numerusform>
            <numerusform>%Ln files not indexed</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::WorkspaceEditor</name>
    <message numerus="yes">
        <source>%Ln character(s) too many</source>
        <translation>
            <numerusform>%Ln character too many</numerusform>
            <numerusform>%Ln characters too many</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln character(s) left</source>
        <translation>
            <numerusform>%Ln character left</numerusform>
            <numerusform>%Ln characters left</numerusform>
        </translation>
    </message>
</context>
</TS>
