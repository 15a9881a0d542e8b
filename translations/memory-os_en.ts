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
        <source>It is also in %Ln message(s) of other profiles or senders: add --everywhere for those.</source>
        <translation>
            <numerusform>It is also in %Ln message of other profiles or senders: add --everywhere for those.</numerusform>
            <numerusform>It is also in %Ln messages of other profiles or senders: add --everywhere for those.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Import the %Ln session(s) that Hermes already has?</source>
        <translation>
            <numerusform>Import the %Ln session that Hermes already has?</numerusform>
            <numerusform>Import the %Ln sessions that Hermes already has?</numerusform>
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
    <name>mos::ConnectDialog</name>
    <message numerus="yes">
        <source>&amp;Import the %Ln session(s) that Hermes already has</source>
        <translation>
            <numerusform>&amp;Import the %Ln session that Hermes already has</numerusform>
            <numerusform>&amp;Import the %Ln sessions that Hermes already has</numerusform>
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
</TS>
