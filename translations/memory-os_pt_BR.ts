<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="pt_BR">
<context>
    <name>QObject</name>
    <message>
        <source>There is no backup in %1.</source>
        <translation>Não há backup em %1.</translation>
    </message>
    <message>
        <source>Give a folder, or --list, or neither.</source>
        <translation>Informe uma pasta, ou --list, ou nenhum dos dois.</translation>
    </message>
    <message>
        <source>The backup is made and verified: %1.</source>
        <translation>Backup feito e verificado: %1.</translation>
    </message>
    <message>
        <source>There is no good backup in %1. Name one that is elsewhere.</source>
        <translation>Não há backup íntegro em %1. Indique um de outro local.</translation>
    </message>
    <message>
        <source>This takes the memory back to %1 (%2). Its present state is set aside first. What has been forgotten since then stays forgotten.</source>
        <translation>Isto faz a memória voltar a %1 (%2). Antes, o estado atual é guardado à parte. O que foi esquecido desde então continua esquecido.</translation>
    </message>
    <message>
        <source>Restore?</source>
        <translation>Restaurar?</translation>
    </message>
    <message>
        <source>The window is open. Restore from its Activity page, or quit it first.</source>
        <translation>A janela está aberta. Restaure pela página Atividade ou saia dela primeiro.</translation>
    </message>
    <message>
        <source>Restored. The state before is in %1, and can be restored in turn.</source>
        <translation>Restaurado. O estado anterior está em %1 e também pode ser restaurado.</translation>
    </message>
    <message>
        <source>The path is empty.</source>
        <translation>O caminho está vazio.</translation>
    </message>
    <message>
        <source>Exported %1.</source>
        <translation>Exportação concluída: %1.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln session(s)</source>
        <translation>
            <numerusform>%Ln sessão</numerusform>
            <numerusform>%Ln sessões</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln fact(s)</source>
        <translation>
            <numerusform>%Ln fato</numerusform>
            <numerusform>%Ln fatos</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln entry(s)</source>
        <translation>
            <numerusform>%Ln registro</numerusform>
            <numerusform>%Ln registros</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln page(s)</source>
        <translation>
            <numerusform>%Ln página</numerusform>
            <numerusform>%Ln páginas</numerusform>
        </translation>
    </message>
    <message>
        <source>Nothing was changed.</source>
        <translation>Nada foi alterado.</translation>
    </message>
    <message>
        <source>Nothing was changed. Pass --yes to go ahead without being asked.</source>
        <translation>Nada foi alterado. Use --yes para prosseguir sem confirmação.</translation>
    </message>
    <message>
        <source>See memoryctl --help.</source>
        <translation>Veja memoryctl --help.</translation>
    </message>
    <message numerus="yes">
        <source>what we hold of it from %Ln wiki page(s)</source>
        <translation>
            <numerusform>o que guardamos disso de %Ln página da wiki</numerusform>
            <numerusform>o que guardamos disso de %Ln páginas da wiki</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 in %2, and %3</source>
        <translation>%1 em %2 e %3</translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s)</source>
        <translation>
            <numerusform>%Ln mensagem</numerusform>
            <numerusform>%Ln mensagens</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln trace(s)</source>
        <translation>
            <numerusform>%Ln rastro</numerusform>
            <numerusform>%Ln rastros</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>… and %Ln more</source>
        <translation>
            <numerusform>… e mais %Ln</numerusform>
            <numerusform>… e mais %Ln</numerusform>
        </translation>
    </message>
    <message>
        <source>To be forgotten: %1.</source>
        <translation>A esquecer: %1.</translation>
    </message>
    <message>
        <source>A copy may remain in %1, which is not ours to change.</source>
        <translation>Pode restar uma cópia em %1, que não nos cabe alterar.</translation>
    </message>
    <message>
        <source>It may have been uploaded for training as %1, and learned by that model.</source>
        <translation>Isso pode ter sido enviado para treinamento como %1 e aprendido por aquele modelo.</translation>
    </message>
    <message numerus="yes">
        <source>It is also in %Ln item(s) of other profiles or senders: add --everywhere for those.</source>
        <translation>
            <numerusform>Também está em %Ln item de outros perfis ou remetentes: adicione --everywhere para incluí-lo.</numerusform>
            <numerusform>Também está em %Ln itens de outros perfis ou remetentes: adicione --everywhere para incluí-los.</numerusform>
        </translation>
    </message>
    <message>
        <source>Give one of: a text, --turn with a message&apos;s id, --session, --fact, --entry, --page, --person.</source>
        <translation>Informe um destes: um texto, --turn com o ID de uma mensagem, --session, --fact, --entry, --page, --person.</translation>
    </message>
    <message>
        <source>This cannot be undone. Forget?</source>
        <translation>Isto não pode ser desfeito. Esquecer?</translation>
    </message>
    <message>
        <source>Forgot %1.</source>
        <translation>Esquecido: %1.</translation>
    </message>
    <message>
        <source>Start a new Hermes session. If the gateway is running, restart it: hermes gateway restart</source>
        <translation>Inicie uma nova sessão do Hermes. Se o gateway estiver em execução, reinicie-o: hermes gateway restart</translation>
    </message>
    <message>
        <source>Hermes home:  %1</source>
        <translation>Pasta do Hermes: %1</translation>
    </message>
    <message>
        <source>Profile:      %1</source>
        <translation>Perfil:          %1</translation>
    </message>
    <message>
        <source>Installs:     %1</source>
        <translation>Instala:         %1</translation>
    </message>
    <message>
        <source>Sets:         memory.provider in %1</source>
        <translation>Define:          memory.provider em %1</translation>
    </message>
    <message>
        <source>Replaces:     the provider &quot;%1&quot;, as Hermes has room for one. Its data is not touched.</source>
        <translation>Substitui:       o provedor &quot;%1&quot;, pois o Hermes só comporta um. Os dados dele ficam intactos.</translation>
    </message>
    <message>
        <source>Is %1 you?</source>
        <translation>%1 é você?</translation>
    </message>
    <message>
        <source>%1 has a separate memory. If that is you: memoryctl owner add %2</source>
        <translation>%1 tem uma memória separada. Se for você: memoryctl owner add %2</translation>
    </message>
    <message>
        <source>Import the %1 that Hermes already has?</source>
        <translation>Importar o que o Hermes já tem (%1)?</translation>
    </message>
    <message>
        <source>To import them later: memoryctl import %1</source>
        <translation>Para importar depois: memoryctl import %1</translation>
    </message>
    <message>
        <source>Connect the profile in %1 too?</source>
        <translation>Conectar também o perfil em %1?</translation>
    </message>
    <message>
        <source>Another Hermes profile: memoryctl connect hermes --hermes-home %1</source>
        <translation>Outro perfil do Hermes: memoryctl connect hermes --hermes-home %1</translation>
    </message>
    <message>
        <source>Carry on with the original&apos;s folder %1?</source>
        <translation>Continuar com a pasta %1 do original?</translation>
    </message>
    <message>
        <source>To carry on with the original&apos;s folder: memoryctl config set %1 %2</source>
        <translation>Para continuar com a pasta do original: memoryctl config set %1 %2</translation>
    </message>
    <message>
        <source>%1 is now %2.</source>
        <translation>%1 agora é %2.</translation>
    </message>
    <message>
        <source>%1 at %2, which may charge for it</source>
        <translation>%1 em %2, que pode cobrar por isso</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1 em %2</translation>
    </message>
    <message>
        <source>Learn facts from new turns with %1?</source>
        <translation>Aprender fatos dos novos turnos com %1?</translation>
    </message>
    <message>
        <source>To learn with %1: memoryctl connect hermes --llm %2</source>
        <translation>Para aprender com %1: memoryctl connect hermes --llm %2</translation>
    </message>
    <message>
        <source>Learning is by rules only until a chat model is chosen (llm.provider).</source>
        <translation>O aprendizado é só por regras até que um modelo de chat seja escolhido (llm.provider).</translation>
    </message>
    <message>
        <source>New turns are learned from with %1.</source>
        <translation>O aprendizado dos novos turnos usa %1.</translation>
    </message>
    <message>
        <source>--llm must be hermes or ollama.</source>
        <translation>--llm deve ser hermes ou ollama.</translation>
    </message>
    <message>
        <source>Connect?</source>
        <translation>Conectar?</translation>
    </message>
    <message>
        <source>Connected.</source>
        <translation>Conectado.</translation>
    </message>
    <message>
        <source>Disconnected: Hermes has only its built-in memory. What Memory OS stored is kept.</source>
        <translation>Desconectado: o Hermes tem apenas a memória integrada. O que o Memory OS armazenou é mantido.</translation>
    </message>
    <message>
        <source>Disconnected: Hermes uses the provider &quot;%1&quot;. What Memory OS stored is kept.</source>
        <translation>Desconectado: o Hermes usa o provedor &quot;%1&quot;. O que o Memory OS armazenou é mantido.</translation>
    </message>
    <message>
        <source>never</source>
        <translation>nunca</translation>
    </message>
    <message>
        <source>off</source>
        <translation>desativado</translation>
    </message>
    <message>
        <source>by rules only</source>
        <translation>só por regras</translation>
    </message>
    <message>
        <source>%1, %L2 of %L3 tokens today</source>
        <translation>%1, %L2 de %L3 tokens hoje</translation>
    </message>
    <message>
        <source>last: %1</source>
        <translation>último: %1</translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) waiting</source>
        <translation>
            <numerusform>%Ln mensagem em espera</numerusform>
            <numerusform>%Ln mensagens em espera</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln to review</source>
        <translation>
            <numerusform>%Ln a revisar</numerusform>
            <numerusform>%Ln a revisar</numerusform>
        </translation>
    </message>
    <message>
        <source>Version</source>
        <translation>Versão</translation>
    </message>
    <message>
        <source>Home</source>
        <translation>Pasta</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>command (nothing else is running)</source>
        <translation>comando (nada mais está em execução)</translation>
    </message>
    <message>
        <source>%1 (process %2)</source>
        <translation>%1 (processo %2)</translation>
    </message>
    <message>
        <source>Sessions</source>
        <translation>Sessões</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>Mensagens</translation>
    </message>
    <message>
        <source>Facts</source>
        <translation>Fatos</translation>
    </message>
    <message>
        <source>Entries</source>
        <translation>Registros</translation>
    </message>
    <message>
        <source>Wiki pages</source>
        <translation>Páginas wiki</translation>
    </message>
    <message>
        <source>Last capture</source>
        <translation>Últ. captura</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>Em pausa</translation>
    </message>
    <message>
        <source>Learning</source>
        <translation>Aprendizado</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Busca</translation>
    </message>
    <message>
        <source>Vectors</source>
        <translation>Vetores</translation>
    </message>
    <message>
        <source>%L1 from %2 (%3 dimensions), %4</source>
        <translation>%L1 de %2 (%3 dimensões), %4</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>Tarefas</translation>
    </message>
    <message>
        <source>%1 pending, %2 failed</source>
        <translation>pendentes: %1, com falha: %2</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>Problema</translation>
    </message>
    <message>
        <source>The parameters must be a JSON object.</source>
        <translation>Os parâmetros devem ser um objeto JSON.</translation>
    </message>
    <message>
        <source>Another program holds %1, but does not answer on %2.</source>
        <translation>Outro programa detém %1, mas não responde em %2.</translation>
    </message>
    <message>
        <source>Importing %1</source>
        <translation>Importando %1</translation>
    </message>
    <message>
        <source>Importing %1 into the profile %2</source>
        <translation>Importando %1 para o perfil %2</translation>
    </message>
    <message>
        <source>Only the first %1 problems are listed.</source>
        <translation>Só os primeiros %1 problemas são listados.</translation>
    </message>
    <message>
        <source>The import was cancelled.</source>
        <translation>A importação foi cancelada.</translation>
    </message>
    <message>
        <source>%1 What was read is kept; import again to go on.</source>
        <translation>%1 O que foi lido é mantido; importe de novo para continuar.</translation>
    </message>
    <message>
        <source>There is no history that the chat model has not been given.</source>
        <translation>Não há histórico que o modelo de chat ainda não tenha recebido.</translation>
    </message>
    <message>
        <source>No chat model is chosen: set llm.provider first. The rules have read the history already.</source>
        <translation>Nenhum modelo de chat escolhido: defina llm.provider primeiro. As regras já leram o histórico.</translation>
    </message>
    <message>
        <source>Send them to %1, which may charge for it?</source>
        <translation>Enviar para %1, que pode cobrar por isso?</translation>
    </message>
    <message>
        <source>Send them to %1?</source>
        <translation>Enviar para %1?</translation>
    </message>
    <message>
        <source>Queued. The window or `memoryctl serve` works through it; `memoryctl status` shows how far.</source>
        <translation>Na fila. A janela ou `memoryctl serve` cuida do processamento; `memoryctl status` mostra o progresso.</translation>
    </message>
    <message>
        <source>What was unread is being learned from; `memoryctl status` shows how far.</source>
        <translation>Aprendendo com o que não tinha sido lido; `memoryctl status` mostra o progresso.</translation>
    </message>
    <message>
        <source>--dry-run goes with --history.</source>
        <translation>--dry-run é usado com --history.</translation>
    </message>
    <message>
        <source>--notes goes alone.</source>
        <translation>--notes é usado sozinho.</translation>
    </message>
    <message>
        <source>No more history goes to the chat model.</source>
        <translation>O histórico não será mais enviado ao modelo de chat.</translation>
    </message>
    <message>
        <source>The memory&apos;s folder. Default: MEMORY_OS_HOME, else your data folder.</source>
        <translation>A pasta da memória. Padrão: MEMORY_OS_HOME ou, na falta, sua pasta de dados.</translation>
    </message>
    <message>
        <source>Show this help.</source>
        <translation>Mostra esta ajuda.</translation>
    </message>
    <message>
        <source>Show the version.</source>
        <translation>Mostra a versão.</translation>
    </message>
    <message>
        <source>Print the result as JSON.</source>
        <translation>Imprime o resultado como JSON.</translation>
    </message>
    <message>
        <source>Go ahead without asking.</source>
        <translation>Prossegue sem perguntar.</translation>
    </message>
    <message>
        <source>The Memory OS profile.</source>
        <translation>O perfil do Memory OS.</translation>
    </message>
    <message>
        <source>Act as this sender, such as telegram:1001, not as the owner.</source>
        <translation>Age como este remetente, por exemplo telegram:1001, e não como o dono.</translation>
    </message>
    <message>
        <source>The author of fabric entries, whom work is assigned to. Default: the profile.</source>
        <translation>O autor dos registros da trama, a quem o trabalho é atribuído. Padrão: o perfil.</translation>
    </message>
    <message>
        <source>The most characters to inject.</source>
        <translation>O máximo de caracteres a injetar.</translation>
    </message>
    <message>
        <source>Also list the candidates, with the reason for each.</source>
        <translation>Lista também os candidatos, com o motivo de cada um.</translation>
    </message>
    <message>
        <source>The most results to list.</source>
        <translation>O máximo de resultados a listar.</translation>
    </message>
    <message>
        <source>Only sessions from there, such as cron.</source>
        <translation>Só sessões dessa origem, como cron.</translation>
    </message>
    <message>
        <source>Every sentence that has these words; the same as TEXT.</source>
        <translation>Toda frase que tem estas palavras; o mesmo que TEXT.</translation>
    </message>
    <message>
        <source>The turn that holds this message, by the id that `search` shows.</source>
        <translation>O turno que contém esta mensagem, pelo ID que `search` mostra.</translation>
    </message>
    <message>
        <source>This whole session.</source>
        <translation>Esta sessão inteira.</translation>
    </message>
    <message>
        <source>This fact, and the sentences that it was learned from.</source>
        <translation>Este fato e as frases das quais foi aprendido.</translation>
    </message>
    <message>
        <source>This fabric entry and its file, by its id or agent:id.</source>
        <translation>Este registro da trama e seu arquivo, pelo ID ou por agent:id.</translation>
    </message>
    <message>
        <source>What we hold of this wiki page, by the id that `search` shows. Its file stays.</source>
        <translation>O que guardamos desta página da wiki, pelo ID que `search` mostra. O arquivo permanece.</translation>
    </message>
    <message>
        <source>All from this sender, or from and about the person with this name, everywhere.</source>
        <translation>Tudo deste remetente, ou tudo da pessoa com este nome e sobre ela, em todo lugar.</translation>
    </message>
    <message>
        <source>List the backups in the home.</source>
        <translation>Lista os backups na pasta da memória.</translation>
    </message>
    <message>
        <source>In every profile and for every sender.</source>
        <translation>Em todos os perfis e para todos os remetentes.</translation>
    </message>
    <message>
        <source>Only show what would happen.</source>
        <translation>Só mostra o que aconteceria.</translation>
    </message>
    <message>
        <source>Default: HERMES_HOME, else ~/.hermes.</source>
        <translation>Padrão: HERMES_HOME ou, na falta, ~/.hermes.</translation>
    </message>
    <message>
        <source>Also connect its other profiles, and use the original&apos;s fabric and wiki.</source>
        <translation>Conecta também os outros perfis dele e usa a trama e a wiki do original.</translation>
    </message>
    <message>
        <source>Learn with this chat model: hermes (the one that it uses) or ollama.</source>
        <translation>Aprende com este modelo de chat: hermes (o que ele usa) ou ollama.</translation>
    </message>
    <message>
        <source>Give the chat model the imported and earlier sessions, after an estimate.</source>
        <translation>Envia ao modelo de chat as sessões importadas e anteriores, após uma estimativa.</translation>
    </message>
    <message>
        <source>Write a fabric note, with no model, on each imported or earlier session.</source>
        <translation>Escreve uma nota na trama, sem modelo, sobre cada sessão importada ou anterior.</translation>
    </message>
    <message>
        <source>Stop giving it history.</source>
        <translation>Para de enviar o histórico a ele.</translation>
    </message>
    <message>
        <source>Mark this sender as you. May be repeated.</source>
        <translation>Marca este remetente como você. Pode ser repetido.</translation>
    </message>
    <message>
        <source>Show the block that an agent would get, without counting as a use.</source>
        <translation>Mostra o bloco que um agente receberia, sem contar como uso.</translation>
    </message>
    <message>
        <source>List the best matches, or with no text the latest sessions.</source>
        <translation>Lista os melhores resultados ou, sem texto, as últimas sessões.</translation>
    </message>
    <message>
        <source>Show the recorded decisions and pitfalls that bear on a planned action.</source>
        <translation>Mostra as decisões e armadilhas registradas que afetam uma ação planejada.</translation>
    </message>
    <message>
        <source>Destroy an item, a session, or all of a person or with a text.</source>
        <translation>Destrói um item, uma sessão ou tudo de uma pessoa ou com um texto.</translation>
    </message>
    <message>
        <source>Stop capturing, for everything or for one session.</source>
        <translation>Interrompe a captura, de tudo ou de uma sessão.</translation>
    </message>
    <message>
        <source>Capture again.</source>
        <translation>Retoma a captura.</translation>
    </message>
    <message>
        <source>Archive what has faded, merge duplicates and look for contradictions, now.</source>
        <translation>Arquiva o que decaiu, mescla duplicatas e procura contradições, agora.</translation>
    </message>
    <message>
        <source>List what is searched but no longer injected, and change that.</source>
        <translation>Lista o que aparece na busca, mas não é mais injetado, e permite alterar isso.</translation>
    </message>
    <message>
        <source>Make and verify a backup, in the home or in a folder.</source>
        <translation>Faz e verifica um backup, na pasta da memória ou em outra.</translation>
    </message>
    <message>
        <source>Set the memory aside and bring back a backup, by default the last good one.</source>
        <translation>Guarda a memória à parte e restaura um backup; por padrão, o último íntegro.</translation>
    </message>
    <message>
        <source>Write the whole memory as JSONL and Markdown to a folder, or to one .jsonl file.</source>
        <translation>Grava toda a memória como JSONL e Markdown em uma pasta, ou em um único arquivo .jsonl.</translation>
    </message>
    <message>
        <source>Test storing and recall, and check the database, disk, plugin and models.</source>
        <translation>Testa armazenamento e recuperação e verifica banco de dados, disco, plugin e modelos.</translation>
    </message>
    <message>
        <source>Learn from what is unread now, and retry what has failed.</source>
        <translation>Aprende agora com o que não foi lido e tenta de novo o que falhou.</translation>
    </message>
    <message>
        <source>Say which gateway senders are you.</source>
        <translation>Define quais remetentes do gateway são você.</translation>
    </message>
    <message>
        <source>Read and change settings.</source>
        <translation>Lê e altera configurações.</translation>
    </message>
    <message>
        <source>Show what is stored and who hosts it.</source>
        <translation>Mostra o que está armazenado e quem hospeda.</translation>
    </message>
    <message>
        <source>Host the memory without a window, until SIGTERM.</source>
        <translation>Hospeda a memória sem janela, até receber SIGTERM.</translation>
    </message>
    <message>
        <source>Serve the tools to an MCP client on standard input and output.</source>
        <translation>Oferece as ferramentas a um cliente MCP pela entrada e saída padrão.</translation>
    </message>
    <message>
        <source>Print where the socket is or will be.</source>
        <translation>Imprime onde o socket está ou estará.</translation>
    </message>
    <message>
        <source>Call a socket method and print its result. JSON may be - for standard input.</source>
        <translation>Chama um método do socket e imprime o resultado. JSON pode ser - para a entrada padrão.</translation>
    </message>
    <message>
        <source>Usage: memoryctl %1 [OPTIONS]

%2</source>
        <translation>Uso: memoryctl %1 [OPÇÕES]

%2</translation>
    </message>
    <message>
        <source>
Options:</source>
        <translation>
Opções:</translation>
    </message>
    <message>
        <source>Name a command.</source>
        <translation>Informe um comando.</translation>
    </message>
    <message>
        <source>There is no command &quot;%1&quot;.</source>
        <translation>Não existe o comando &quot;%1&quot;.</translation>
    </message>
    <message>
        <source>%1 does not take --%2.</source>
        <translation>%1 não aceita --%2.</translation>
    </message>
    <message>
        <source>--%1 is empty.</source>
        <translation>--%1 está vazio.</translation>
    </message>
    <message>
        <source>Usage: memoryctl %1 %2</source>
        <translation>Uso: memoryctl %1 %2</translation>
    </message>
    <message>
        <source>Memory OS did not answer. %1 may say why.</source>
        <translation>O Memory OS não respondeu. O motivo pode estar em %1.</translation>
    </message>
    <message>
        <source>--budget must be a whole number.</source>
        <translation>--budget deve ser um número inteiro.</translation>
    </message>
    <message>
        <source>--limit must be a whole number.</source>
        <translation>--limit deve ser um número inteiro.</translation>
    </message>
    <message>
        <source>%1  fact %2  trust %3</source>
        <translation>%1  fato %2  confiança %3</translation>
    </message>
    <message>
        <source>%1  page %2  id %3</source>
        <translation>%1  página %2  id %3</translation>
    </message>
    <message>
        <source>%1  entry %2  %3</source>
        <translation>%1  registro %2  %3</translation>
    </message>
    <message>
        <source>%1  id %2  session %3  %4</source>
        <translation>%1  id %2  sessão %3  %4</translation>
    </message>
    <message>
        <source>(archived)</source>
        <translation>(arquivado)</translation>
    </message>
    <message>
        <source>Nothing found.</source>
        <translation>Nada encontrado.</translation>
    </message>
    <message>
        <source>Another memoryctl serve is already running for %1.</source>
        <translation>Já há outro memoryctl serve em execução para %1.</translation>
    </message>
    <message>
        <source>Serving on %1</source>
        <translation>Atendendo em %1</translation>
    </message>
    <message>
        <source>Standing by while another program hosts %1.</source>
        <translation>Em espera enquanto outro programa hospeda %1.</translation>
    </message>
    <message>
        <source>A newer version takes over.</source>
        <translation>Uma versão mais recente assume.</translation>
    </message>
    <message>
        <source>Usage: memoryctl config get KEY | set KEY VALUE | list</source>
        <translation>Uso: memoryctl config get KEY | set KEY VALUE | list</translation>
    </message>
    <message>
        <source>Usage: memoryctl owner add ID | remove ID | list</source>
        <translation>Uso: memoryctl owner add ID | remove ID | list</translation>
    </message>
    <message>
        <source>%1 now shares your memory.</source>
        <translation>%1 agora compartilha sua memória.</translation>
    </message>
    <message>
        <source>%1 no longer shares your memory.</source>
        <translation>%1 não compartilha mais sua memória.</translation>
    </message>
    <message>
        <source>%1: %L2 examined, %L3 found.</source>
        <translation>%1: examinados: %L2, encontrados: %L3.</translation>
    </message>
    <message>
        <source>To take it back: memoryctl upkeep undo %1</source>
        <translation>Para desfazer: memoryctl upkeep undo %1</translation>
    </message>
    <message>
        <source>Capture is paused: nothing that is said is stored, now or by a later import.</source>
        <translation>A captura está pausada: nada do que for dito é armazenado, nem agora nem em uma importação futura.</translation>
    </message>
    <message>
        <source>Capture is on.</source>
        <translation>A captura está ativa.</translation>
    </message>
    <message>
        <source>Capture is on, but paused for: %1</source>
        <translation>A captura está ativa, mas pausada para: %1</translation>
    </message>
    <message>
        <source>It is undone.</source>
        <translation>Desfeito.</translation>
    </message>
    <message>
        <source>Name one of decay, dedup and reflect, none for all of them, or undo with a change&apos;s id.</source>
        <translation>Informe decay, dedup ou reflect, nada para executar todos, ou undo com o ID de uma alteração.</translation>
    </message>
    <message>
        <source>It is archived.</source>
        <translation>Arquivado.</translation>
    </message>
    <message>
        <source>It is restored.</source>
        <translation>Restaurado.</translation>
    </message>
    <message>
        <source>Give list, or add or restore with facts or fabric and an id.</source>
        <translation>Informe list, ou então add ou restore com facts ou fabric e um ID.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln item(s) in the archive.</source>
        <translation>
            <numerusform>%Ln item arquivado.</numerusform>
            <numerusform>%Ln itens arquivados.</numerusform>
        </translation>
    </message>
    <message>
        <source>Pitfalls:</source>
        <translation>Armadilhas:</translation>
    </message>
    <message>
        <source>Decisions:</source>
        <translation>Decisões:</translation>
    </message>
    <message>
        <source>No recorded decision or pitfall bears on that.</source>
        <translation>Nenhuma decisão ou armadilha registrada afeta isso.</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>Inicialização</translation>
    </message>
    <message>
        <source>Free some space, or make %1 writable.</source>
        <translation>Libere espaço ou permita a gravação em %1.</translation>
    </message>
    <message>
        <source>Memory OS cannot start</source>
        <translation>Não foi possível iniciar o Memory OS</translation>
    </message>
    <message>
        <source>Another window is open for %1, but does not answer.</source>
        <translation>Há outra janela aberta para %1, mas ela não responde.</translation>
    </message>
    <message>
        <source>The memory is damaged</source>
        <translation>A memória está danificada</translation>
    </message>
    <message>
        <source>Restore the Last Good Backup</source>
        <translation>Restaurar o último backup íntegro</translation>
    </message>
    <message>
        <source>The backup is restored. The state before it is listed among the backups.</source>
        <translation>O backup foi restaurado. O estado anterior está na lista de backups.</translation>
    </message>
    <message>
        <source>The demo&apos;s home, until you quit, is %1</source>
        <translation>Até você sair, a pasta da memória de demonstração é %1</translation>
    </message>
    <message>
        <source>Start in the tray, or minimised where there is none.</source>
        <translation>Inicia na bandeja ou, se não houver uma, minimizado.</translation>
    </message>
    <message>
        <source>Open a made-up memory that is thrown away when you quit.</source>
        <translation>Abre uma memória fictícia, descartada quando você sai.</translation>
    </message>
    <message>
        <source>Usage: memory-os [--home DIR] [--background] | --demo</source>
        <translation>Uso: memory-os [--home DIR] [--background] | --demo</translation>
    </message>
    <message>
        <source>There is no display. To host the memory without one, run: memoryctl serve</source>
        <translation>Não há tela. Para hospedar a memória sem uma, execute: memoryctl serve</translation>
    </message>
    <message>
        <source>%1 is not a backup: it has no readable %2.</source>
        <translation>%1 não é um backup: não tem um %2 legível.</translation>
    </message>
    <message>
        <source>The backup is damaged: its %1 is missing or has changed.</source>
        <translation>O backup está danificado: seu %1 está ausente ou foi alterado.</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>Não foi possível gravar %1: %2.</translation>
    </message>
    <message>
        <source>Cannot copy %1 to %2: %3.</source>
        <translation>Não foi possível copiar %1 para %2: %3.</translation>
    </message>
    <message>
        <source>The memory was not upgraded, since it could not be backed up first.</source>
        <translation>A memória não foi atualizada, pois não foi possível fazer um backup antes.</translation>
    </message>
    <message>
        <source>The database %1 is missing. `memoryctl restore` brings back the last good backup. To start with an empty memory, move %2 away.</source>
        <translation>O banco de dados %1 está ausente. `memoryctl restore` restaura o último backup íntegro. Para começar com uma memória vazia, mova %2 para outro local.</translation>
    </message>
    <message>
        <source>it is empty</source>
        <translation>está vazio</translation>
    </message>
    <message>
        <source>`memoryctl restore` sets it aside and brings back the last good backup, of %1.</source>
        <translation>`memoryctl restore` o guarda à parte e restaura o último backup íntegro, de %1.</translation>
    </message>
    <message>
        <source>The backup has no database.</source>
        <translation>O backup não tem banco de dados.</translation>
    </message>
    <message>
        <source>The restore goes on at the next start.</source>
        <translation>A restauração continua na próxima inicialização.</translation>
    </message>
    <message>
        <source>Cannot remove %1.</source>
        <translation>Não foi possível remover %1.</translation>
    </message>
    <message>
        <source>Cannot open %1: %2.</source>
        <translation>Não foi possível abrir %1: %2.</translation>
    </message>
    <message>
        <source>Cannot lock %1: %2.</source>
        <translation>Não foi possível bloquear %1: %2.</translation>
    </message>
    <message>
        <source>%1 is not there.</source>
        <translation>%1 não existe.</translation>
    </message>
    <message>
        <source>It is a link, which is not followed.</source>
        <translation>É um link, e links não são seguidos.</translation>
    </message>
    <message>
        <source>It is larger than 4 MB.</source>
        <translation>Tem mais de 4 MB.</translation>
    </message>
    <message>
        <source>It is not text.</source>
        <translation>Não é texto.</translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>Não foi possível ler %1: %2.</translation>
    </message>
    <message>
        <source>%1 is too large: the limit is %2 MiB.</source>
        <translation>%1 é grande demais: o limite é %2 MiB.</translation>
    </message>
    <message>
        <source>%1 is not a JSON object (line %2: %3). Mend or delete it.</source>
        <translation>%1 não é um objeto JSON (linha %2: %3). Corrija ou exclua o arquivo.</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>uma lista</translation>
    </message>
    <message>
        <source>Cannot make the folder %1: %2.</source>
        <translation>Não foi possível criar a pasta %1: %2.</translation>
    </message>
    <message>
        <source>Cannot use the folder %1: %2.</source>
        <translation>Não foi possível usar a pasta %1: %2.</translation>
    </message>
    <message>
        <source>it is not a folder</source>
        <translation>não é uma pasta</translation>
    </message>
    <message>
        <source>it belongs to another user</source>
        <translation>pertence a outro usuário</translation>
    </message>
    <message>
        <source>The work was interrupted.</source>
        <translation>O trabalho foi interrompido.</translation>
    </message>
    <message>
        <source>Only if the server wants one. Empty means %1 from the environment.</source>
        <translation>Só se o servidor exigir. Se vazio, usa %1 do ambiente.</translation>
    </message>
    <message>
        <source>Budget for one prompt</source>
        <translation>Orçamento por prompt</translation>
    </message>
    <message>
        <source>The most characters injected for one prompt. 0 turns injection off.</source>
        <translation>O máximo de caracteres injetados por prompt. 0 desativa a injeção.</translation>
    </message>
    <message>
        <source>Cap for one session</source>
        <translation>Limite por sessão</translation>
    </message>
    <message>
        <source>Once a session has been given this many characters, only strong hits go in.</source>
        <translation>Depois que uma sessão recebe esta quantidade de caracteres, só entram resultados fortes.</translation>
    </message>
    <message>
        <source>Wait for meaning</source>
        <translation>Espera pelo significado</translation>
    </message>
    <message>
        <source>The milliseconds that a prompt waits for the embedder and the vector search. Then it is answered by keyword.</source>
        <translation>Quantos milissegundos um prompt espera pelo embedding e pela busca vetorial. Depois, é respondido por palavra-chave.</translation>
    </message>
    <message>
        <source>Learn facts</source>
        <translation>Aprender fatos</translation>
    </message>
    <message>
        <source>From conversations, by rules and by the chat model if there is one.</source>
        <translation>Das conversas, por regras e pelo modelo de chat, se houver.</translation>
    </message>
    <message>
        <source>Adjust trust</source>
        <translation>Ajustar a confiança</translation>
    </message>
    <message>
        <source>When a reply uses a fact, or the user confirms or corrects it.</source>
        <translation>Quando uma resposta usa um fato, ou o usuário o confirma ou corrige.</translation>
    </message>
    <message>
        <source>Learn after a pause of</source>
        <translation>Aprender após pausa de</translation>
    </message>
    <message>
        <source>Seconds without a turn, in a session that has not ended.</source>
        <translation>Segundos sem um turno, em uma sessão que não terminou.</translation>
    </message>
    <message>
        <source>Or after this many turns</source>
        <translation>Ou após este número de turnos</translation>
    </message>
    <message>
        <source>So that a session that never pauses is learned from too.</source>
        <translation>Para aprender também com uma sessão que nunca faz pausa.</translation>
    </message>
    <message>
        <source>Chat provider</source>
        <translation>Provedor de chat</translation>
    </message>
    <message>
        <source>New turns are sent there to be learned from. With none, learning is by rules only.</source>
        <translation>Os novos turnos são enviados a ele para aprendizado. Com none, o aprendizado é só por regras.</translation>
    </message>
    <message>
        <source>Chat model</source>
        <translation>Modelo de chat</translation>
    </message>
    <message>
        <source>The model&apos;s name at the provider.</source>
        <translation>O nome do modelo no provedor.</translation>
    </message>
    <message>
        <source>Chat URL</source>
        <translation>URL de chat</translation>
    </message>
    <message>
        <source>For openai, the base that ends in /v1. For the others, empty means their usual address.</source>
        <translation>Para openai, a base que termina em /v1. Para os demais, se vazio, usa o endereço habitual.</translation>
    </message>
    <message>
        <source>Chat API key</source>
        <translation>Chave de API de chat</translation>
    </message>
    <message>
        <source>Tokens a day</source>
        <translation>Tokens por dia</translation>
    </message>
    <message>
        <source>Once they are spent, the chat model waits for the next day.</source>
        <translation>Quando se esgotam, o modelo de chat espera o dia seguinte.</translation>
    </message>
    <message>
        <source>Embedding provider</source>
        <translation>Provedor de embeddings</translation>
    </message>
    <message>
        <source>What turns text into vectors. With openai (any compatible server) or ollama, your memory&apos;s text is sent there.</source>
        <translation>O que transforma texto em vetores. Com openai (qualquer servidor compatível) ou ollama, o texto da sua memória é enviado para lá.</translation>
    </message>
    <message>
        <source>Embedding model</source>
        <translation>Modelo de embeddings</translation>
    </message>
    <message>
        <source>For builtin: english (the default), multilingual, or a folder&apos;s full path. Otherwise its name at the provider.</source>
        <translation>Para builtin: english (o padrão), multilingual ou o caminho completo de uma pasta. Nos demais casos, o nome no provedor.</translation>
    </message>
    <message>
        <source>Embedding URL</source>
        <translation>URL de embeddings</translation>
    </message>
    <message>
        <source>For openai, the base that ends in /v1. For ollama, empty means this machine.</source>
        <translation>Para openai, a base que termina em /v1. Para ollama, se vazio, usa esta máquina.</translation>
    </message>
    <message>
        <source>Embedding API key</source>
        <translation>Chave de API de embeddings</translation>
    </message>
    <message>
        <source>Vector store</source>
        <translation>Banco de vetores</translation>
    </message>
    <message>
        <source>Where vectors are searched. Switching copies them, and embeds nothing again.</source>
        <translation>Onde os vetores são buscados. Ao trocar, eles são copiados, sem gerar embeddings de novo.</translation>
    </message>
    <message>
        <source>Qdrant URL</source>
        <translation>URL do Qdrant</translation>
    </message>
    <message>
        <source>The server&apos;s REST address, such as http://localhost:6333.</source>
        <translation>O endereço REST do servidor, como http://localhost:6333.</translation>
    </message>
    <message>
        <source>Qdrant API key</source>
        <translation>Chave de API do Qdrant</translation>
    </message>
    <message>
        <source>One that you share with other agents, such as ~/fabric. Empty means fabric/ in the home.</source>
        <translation>Uma que você compartilhe com outros agentes, como ~/fabric. Se vazio, usa fabric/ na pasta da memória.</translation>
    </message>
    <message>
        <source>Take notes on sessions</source>
        <translation>Fazer notas das sessões</translation>
    </message>
    <message>
        <source>Budget for hand-offs</source>
        <translation>Orçamento para repasses</translation>
    </message>
    <message>
        <source>The most characters of pending work and recent entries that a session opens with.</source>
        <translation>O máximo de caracteres de trabalho pendente e registros recentes com que uma sessão começa.</translation>
    </message>
    <message>
        <source>Wiki folder</source>
        <translation>Pasta da wiki</translation>
    </message>
    <message>
        <source>Any Obsidian vault or folder of Markdown. Empty means wiki/ in the home.</source>
        <translation>Qualquer cofre do Obsidian ou pasta de Markdown. Se vazio, usa wiki/ na pasta da memória.</translation>
    </message>
    <message>
        <source>Curate the wiki</source>
        <translation>Fazer curadoria da wiki</translation>
    </message>
    <message>
        <source>Profiles that feed it</source>
        <translation>Perfis que a alimentam</translation>
    </message>
    <message>
        <source>With commas between. What they learn can be read by all your profiles.</source>
        <translation>Separados por vírgulas. O que eles aprendem pode ser lido por todos os seus perfis.</translation>
    </message>
    <message>
        <source>Training tools</source>
        <translation>Ferramentas de treinamento</translation>
    </message>
    <message>
        <source>Base model</source>
        <translation>Modelo base</translation>
    </message>
    <message>
        <source>What is fine-tuned and compared with, unless the agent names another.</source>
        <translation>O que recebe o ajuste fino e serve de comparação, a menos que o agente indique outro.</translation>
    </message>
    <message>
        <source>Training URL</source>
        <translation>URL de treinamento</translation>
    </message>
    <message>
        <source>The base that ends in /v1. Empty means Together AI.</source>
        <translation>A base que termina em /v1. Se vazio, usa a Together AI.</translation>
    </message>
    <message>
        <source>Training API key</source>
        <translation>Chave de API de treinamento</translation>
    </message>
    <message>
        <source>Keep the memory clean</source>
        <translation>Manter a memória limpa</translation>
    </message>
    <message>
        <source>Archive what has long gone unused, merge duplicates and look for contradictions.</source>
        <translation>Arquiva o que está sem uso há muito tempo, mescla duplicatas e procura contradições.</translation>
    </message>
    <message>
        <source>Reflections an hour</source>
        <translation>Reflexões por hora</translation>
    </message>
    <message>
        <source>The most requests in which the chat model looks for contradictions. 0 turns that off.</source>
        <translation>O máximo de requisições em que o modelo de chat procura contradições. 0 desativa isso.</translation>
    </message>
    <message>
        <source>Days between backups</source>
        <translation>Dias entre backups</translation>
    </message>
    <message>
        <source>With 0, one is made only when you ask, and before an upgrade.</source>
        <translation>Com 0, só é feito quando você pede e antes de uma atualização.</translation>
    </message>
    <message>
        <source>Backups to keep</source>
        <translation>Backups a manter</translation>
    </message>
    <message>
        <source>Of each kind: scheduled, asked for, and before an upgrade.</source>
        <translation>De cada tipo: agendados, solicitados e anteriores a uma atualização.</translation>
    </message>
    <message>
        <source>Traces to keep</source>
        <translation>Rastros a manter</translation>
    </message>
    <message>
        <source>The oldest traces beyond this number are removed.</source>
        <translation>Acima deste número, os rastros mais antigos são removidos.</translation>
    </message>
    <message>
        <source>Days to keep a trace</source>
        <translation>Dias para manter um rastro</translation>
    </message>
    <message>
        <source>Older traces are removed.</source>
        <translation>Rastros mais antigos são removidos.</translation>
    </message>
    <message>
        <source>There is no setting &quot;%1&quot;. The settings are: %2.</source>
        <translation>Não existe a configuração &quot;%1&quot;. As configurações são: %2.</translation>
    </message>
    <message>
        <source>%1 must be %2, not &quot;%3&quot;.</source>
        <translation>%1 deve ser %2, não &quot;%3&quot;.</translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation>um destes: %1</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true ou false</translation>
    </message>
    <message>
        <source>a whole number from %1 to %2</source>
        <translation>um número inteiro de %1 a %2</translation>
    </message>
    <message>
        <source>%1 may hold no password and no query. A key has a setting of its own.</source>
        <translation>%1 não pode conter senha nem parâmetros de consulta. A chave tem uma configuração própria.</translation>
    </message>
    <message>
        <source>an http:// or https:// address</source>
        <translation>um endereço http:// ou https://</translation>
    </message>
    <message>
        <source>a folder</source>
        <translation>uma pasta</translation>
    </message>
    <message>
        <source>%1 must be one word of ASCII characters.</source>
        <translation>%1 deve ser uma única palavra de caracteres ASCII.</translation>
    </message>
    <message>
        <source>(from %1)</source>
        <translation>(de %1)</translation>
    </message>
    <message>
        <source>(set)</source>
        <translation>(definida)</translation>
    </message>
    <message>
        <source>The settings are locked.</source>
        <translation>As configurações estão bloqueadas.</translation>
    </message>
    <message>
        <source>%1 belongs in %2.</source>
        <translation>%1 deve ficar em %2.</translation>
    </message>
    <message>
        <source>In %1: %2</source>
        <translation>Em %1: %2</translation>
    </message>
    <message>
        <source>Curation is off in this vault. `memoryctl config set %1 on` turns it on.</source>
        <translation>A curadoria está desativada neste cofre. `memoryctl config set %1 on` a ativa.</translation>
    </message>
    <message>
        <source>The link to %1 leads nowhere.</source>
        <translation>O link para %1 não leva a lugar nenhum.</translation>
    </message>
    <message>
        <source>The link to %1 names a heading that is not there.</source>
        <translation>O link para %1 cita um título que não existe.</translation>
    </message>
    <message>
        <source>The tag %1 is not in SCHEMA.md.</source>
        <translation>A tag %1 não está em SCHEMA.md.</translation>
    </message>
    <message>
        <source>No page links to it.</source>
        <translation>Nenhuma página tem link para ela.</translation>
    </message>
    <message>
        <source>It links to no page.</source>
        <translation>Ela não tem link para nenhuma página.</translation>
    </message>
    <message>
        <source>Mend the frontmatter</source>
        <translation>Corrigir o frontmatter</translation>
    </message>
    <message>
        <source>Link to %1 instead</source>
        <translation>Trocar por um link para %1</translation>
    </message>
    <message>
        <source>Make it plain text</source>
        <translation>Transformar em texto simples</translation>
    </message>
    <message>
        <source>Leave the heading out</source>
        <translation>Omitir o título</translation>
    </message>
    <message>
        <source>Change it to %1</source>
        <translation>Alterar para %1</translation>
    </message>
    <message>
        <source>Add it to SCHEMA.md</source>
        <translation>Adicionar a SCHEMA.md</translation>
    </message>
    <message>
        <source>Link to it from %1</source>
        <translation>Criar link para ela em %1</translation>
    </message>
    <message>
        <source>Link to %1</source>
        <translation>Criar link para %1</translation>
    </message>
    <message>
        <source>New page</source>
        <translation>Nova página</translation>
    </message>
    <message>
        <source>Section</source>
        <translation>Seção</translation>
    </message>
    <message>
        <source>Removal</source>
        <translation>Remoção</translation>
    </message>
    <message>
        <source>Outdated wording</source>
        <translation>Texto desatualizado</translation>
    </message>
    <message>
        <source>Links</source>
        <translation>Links</translation>
    </message>
    <message>
        <source>List</source>
        <translation>Lista</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>Correção</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>Edição</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>replaces must be words that %1 has exactly once.</source>
        <translation>replaces deve ser um trecho que %1 contenha exatamente uma vez.</translation>
    </message>
    <message>
        <source>Those lines hold a secret, so they are left to you.</source>
        <translation>Essas linhas contêm um segredo, por isso ficam a seu cargo.</translation>
    </message>
    <message>
        <source>Those lines hold something that was forgotten.</source>
        <translation>Essas linhas contêm algo que foi esquecido.</translation>
    </message>
    <message>
        <source>There is no change %1 in this vault.</source>
        <translation>Não existe a alteração %1 neste cofre.</translation>
    </message>
    <message>
        <source>%1 has been changed all the same.</source>
        <translation>Mesmo assim, %1 foi alterado.</translation>
    </message>
    <message>
        <source>Cannot remove %1: %2.</source>
        <translation>Não foi possível remover %1: %2.</translation>
    </message>
    <message>
        <source>It has no frontmatter.</source>
        <translation>Não tem frontmatter.</translation>
    </message>
    <message>
        <source>The entry would not read back as it was written. %1</source>
        <translation>O registro não seria relido tal como foi gravado. %1</translation>
    </message>
    <message>
        <source>%1 was left as it is. %2</source>
        <translation>%1 ficou como estava. %2</translation>
    </message>
    <message>
        <source>Cannot move %1: %2.</source>
        <translation>Não foi possível mover %1: %2.</translation>
    </message>
    <message>
        <source>Its folder is a link, which is not followed.</source>
        <translation>A pasta dele é um link, e links não são seguidos.</translation>
    </message>
    <message>
        <source>content must be at most %1 characters.</source>
        <translation>content deve ter no máximo %1 caracteres.</translation>
    </message>
    <message>
        <source>content is empty.</source>
        <translation>content está vazio.</translation>
    </message>
    <message>
        <source>Fact %1 has that content already.</source>
        <translation>O fato %1 já tem esse conteúdo.</translation>
    </message>
    <message>
        <source>A reply used it</source>
        <translation>Uma resposta o usou</translation>
    </message>
    <message>
        <source>The user confirmed it</source>
        <translation>O usuário o confirmou</translation>
    </message>
    <message>
        <source>The user said it again</source>
        <translation>O usuário o repetiu</translation>
    </message>
    <message>
        <source>The user corrected it</source>
        <translation>O usuário o corrigiu</translation>
    </message>
    <message>
        <source>The agent marked it helpful</source>
        <translation>O agente o marcou como útil</translation>
    </message>
    <message>
        <source>The agent marked it unhelpful</source>
        <translation>O agente o marcou como inútil</translation>
    </message>
    <message>
        <source>The agent adjusted it</source>
        <translation>O agente a ajustou</translation>
    </message>
    <message>
        <source>You marked it helpful</source>
        <translation>Você o marcou como útil</translation>
    </message>
    <message>
        <source>You marked it wrong</source>
        <translation>Você o marcou como errado</translation>
    </message>
    <message>
        <source>You set it</source>
        <translation>Você a definiu</translation>
    </message>
    <message>
        <source>A change was undone</source>
        <translation>Uma alteração foi desfeita</translation>
    </message>
    <message>
        <source>Another fact contradicts it</source>
        <translation>Outro fato o contradiz</translation>
    </message>
    <message>
        <source>A duplicate was merged into it</source>
        <translation>Uma duplicata foi mesclada a ele</translation>
    </message>
    <message>
        <source>it has lines that end in a lone carriage return; save it with LF or CRLF</source>
        <translation>há linhas que terminam só com retorno de carro; salve-o com LF ou CRLF</translation>
    </message>
    <message>
        <source>it is not a YAML mapping</source>
        <translation>não é um mapeamento YAML</translation>
    </message>
    <message>
        <source>it is not valid YAML (line %1: %2)</source>
        <translation>não é um YAML válido (linha %1: %2)</translation>
    </message>
    <message>
        <source>memory.provider cannot be changed without touching anything else; set it to &quot;%1&quot; by hand and try again</source>
        <translation>não é possível alterar memory.provider sem mexer em mais nada; defina-o como &quot;%1&quot; manualmente e tente de novo</translation>
    </message>
    <message>
        <source>Hermes would read model.%1 as the name of a variable</source>
        <translation>o Hermes leria model.%1 como o nome de uma variável</translation>
    </message>
    <message>
        <source>its model cannot be changed without touching anything else</source>
        <translation>não é possível alterar o modelo sem mexer em mais nada</translation>
    </message>
    <message>
        <source>it is UTF-16 or UTF-32 text; save it as UTF-8</source>
        <translation>é texto em UTF-16 ou UTF-32; salve-o como UTF-8</translation>
    </message>
    <message>
        <source>it is compressed; unpack it first</source>
        <translation>está compactado; descompacte-o primeiro</translation>
    </message>
    <message>
        <source>it is a binary file</source>
        <translation>é um arquivo binário</translation>
    </message>
    <message>
        <source>it is blank</source>
        <translation>está em branco</translation>
    </message>
    <message>
        <source>an export has one session on each line, and line %1 is none, as %2</source>
        <translation>uma exportação tem uma sessão por linha, e a linha %1 não é uma, pois %2</translation>
    </message>
    <message>
        <source>Cannot read line %1 of %2.</source>
        <translation>Não foi possível ler a linha %1 de %2.</translation>
    </message>
    <message>
        <source>Left out line %1: %2.</source>
        <translation>Linha %1 ignorada: %2.</translation>
    </message>
    <message>
        <source>Left out message %1 of line %2: %3.</source>
        <translation>Mensagem %1 da linha %2 ignorada: %3.</translation>
    </message>
    <message>
        <source>it is not valid JSON (%1)</source>
        <translation>não é um JSON válido (%1)</translation>
    </message>
    <message>
        <source>it is not a JSON object</source>
        <translation>não é um objeto JSON</translation>
    </message>
    <message>
        <source>it is cut short</source>
        <translation>está truncada</translation>
    </message>
    <message>
        <source>it has no session id</source>
        <translation>não tem ID de sessão</translation>
    </message>
    <message>
        <source>it has no list of messages</source>
        <translation>não tem lista de mensagens</translation>
    </message>
    <message>
        <source>it is larger than %1 MiB</source>
        <translation>tem mais de %1 MiB</translation>
    </message>
    <message>
        <source>its role is missing or unknown</source>
        <translation>seu papel (role) está ausente ou é desconhecido</translation>
    </message>
    <message>
        <source>its content is neither text nor a list of parts</source>
        <translation>seu conteúdo não é texto nem uma lista de partes</translation>
    </message>
    <message>
        <source>its timestamp is missing or is not Unix seconds</source>
        <translation>seu timestamp está ausente ou não está em segundos Unix</translation>
    </message>
    <message>
        <source>There is no switch of models to roll back.</source>
        <translation>Não há troca de modelo a reverter.</translation>
    </message>
    <message>
        <source>%1 was left as it is: %2.</source>
        <translation>%1 ficou como estava: %2.</translation>
    </message>
    <message>
        <source>There is no Hermes home at %1. Run Hermes once, or set HERMES_HOME to where it is.</source>
        <translation>Não há pasta do Hermes em %1. Execute o Hermes uma vez ou aponte HERMES_HOME para onde ela está.</translation>
    </message>
    <message>
        <source>%1 is an SQLite database, but not Hermes&apos;s state.db.</source>
        <translation>%1 é um banco de dados SQLite, mas não o state.db do Hermes.</translation>
    </message>
    <message>
        <source>Message %1 of session %2 was left out: %3.</source>
        <translation>A mensagem %1 da sessão %2 foi ignorada: %3.</translation>
    </message>
    <message>
        <source>Hermes rewrote it meanwhile; import again to get it</source>
        <translation>o Hermes a reescreveu nesse meio-tempo; importe de novo para obtê-la</translation>
    </message>
    <message>
        <source>This host has not loaded the keyword index.</source>
        <translation>Este host não carregou o índice de palavras-chave.</translation>
    </message>
    <message>
        <source>The keyword index is loading.</source>
        <translation>O índice de palavras-chave está sendo carregado.</translation>
    </message>
    <message>
        <source>The keyword index could not be loaded.</source>
        <translation>Não foi possível carregar o índice de palavras-chave.</translation>
    </message>
    <message>
        <source>%1 in %2: about %L3 tokens, or %4 at the daily budget.</source>
        <translation>%1 em %2: cerca de %L3 tokens, ou %4 com o orçamento diário.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln day(s)</source>
        <translation>
            <numerusform>%Ln dia</numerusform>
            <numerusform>%Ln dias</numerusform>
        </translation>
    </message>
    <message>
        <source>learning.extract is off.</source>
        <translation>learning.extract está desativado.</translation>
    </message>
    <message>
        <source>The chat model&apos;s answer was empty.</source>
        <translation>A resposta do modelo de chat veio vazia.</translation>
    </message>
    <message>
        <source>The chat model&apos;s answer held no JSON that could be used.</source>
        <translation>A resposta do modelo de chat não continha JSON utilizável.</translation>
    </message>
    <message>
        <source>The config.json beside %1 does not describe a plain BERT model. Export it to model.onnx, or serve it with Ollama or llama.cpp.</source>
        <translation>O config.json ao lado de %1 não descreve um modelo BERT simples. Exporte-o para model.onnx ou sirva-o com Ollama ou llama.cpp.</translation>
    </message>
    <message>
        <source>There is no folder %1.</source>
        <translation>A pasta %1 não existe.</translation>
    </message>
    <message>
        <source>No chat model is chosen: llm.provider is none.</source>
        <translation>Nenhum modelo de chat escolhido: llm.provider é none.</translation>
    </message>
    <message>
        <source>Set llm.url, for example to https://api.openai.com/v1.</source>
        <translation>Defina llm.url, por exemplo como https://api.openai.com/v1.</translation>
    </message>
    <message>
        <source>Set llm.model to the name of a model at %1.</source>
        <translation>Defina llm.model com o nome de um modelo em %1.</translation>
    </message>
    <message>
        <source>Set llm.api_key, or %1 in the environment.</source>
        <translation>Defina llm.api_key, ou %1 no ambiente.</translation>
    </message>
    <message>
        <source>%1 answered HTTP %2, and quoted the conversation.</source>
        <translation>%1 respondeu HTTP %2 e citou a conversa.</translation>
    </message>
    <message>
        <source>The URL usually ends in /v1.</source>
        <translation>A URL costuma terminar em /v1.</translation>
    </message>
    <message>
        <source>%1 did not answer as %2&apos;s chat API does. Is that the right provider?</source>
        <translation>%1 não respondeu como a API de chat de %2. O provedor está certo?</translation>
    </message>
    <message>
        <source>Today&apos;s budget of %L1 tokens is spent: %L2 are used, and the next request needs about %L3.</source>
        <translation>O orçamento de hoje, de %L1 tokens, se esgotou: %L2 foram usados, e a próxima requisição precisa de cerca de %L3.</translation>
    </message>
    <message>
        <source>embedding.provider is none.</source>
        <translation>embedding.provider é none.</translation>
    </message>
    <message>
        <source>Set embedding.model to the name of an embedding model that Ollama has.</source>
        <translation>Defina embedding.model com o nome de um modelo de embeddings que o Ollama tenha.</translation>
    </message>
    <message>
        <source>Set embedding.url, for example to https://api.openai.com/v1.</source>
        <translation>Defina embedding.url, por exemplo como https://api.openai.com/v1.</translation>
    </message>
    <message>
        <source>%1 did not answer with one vector of numbers for each text. Is %2 an embedding model?</source>
        <translation>%1 não respondeu com um vetor de números para cada texto. Será que %2 é um modelo de embeddings?</translation>
    </message>
    <message>
        <source>its model</source>
        <translation>o modelo dele</translation>
    </message>
    <message>
        <source>%1 did not answer in time.</source>
        <translation>%1 não respondeu a tempo.</translation>
    </message>
    <message>
        <source>%1 sent more than 64 MB.</source>
        <translation>%1 enviou mais de 64 MB.</translation>
    </message>
    <message>
        <source>The connection to %1 failed: %2.</source>
        <translation>A conexão com %1 falhou: %2.</translation>
    </message>
    <message>
        <source>%1 did not answer with a JSON object. Is that the right address?</source>
        <translation>%1 não respondeu com um objeto JSON. O endereço está certo?</translation>
    </message>
    <message>
        <source>%1 answered HTTP %2</source>
        <translation>%1 respondeu HTTP %2</translation>
    </message>
    <message>
        <source>No API key is set.</source>
        <translation>Nenhuma chave de API definida.</translation>
    </message>
    <message>
        <source>Check the API key.</source>
        <translation>Verifique a chave de API.</translation>
    </message>
    <message>
        <source>There is no built-in model &quot;%1&quot;. Set embedding.model to %2, or the full path of a model&apos;s folder.</source>
        <translation>Não existe o modelo integrado &quot;%1&quot;. Defina embedding.model como %2 ou como o caminho completo da pasta de um modelo.</translation>
    </message>
    <message>
        <source>%1 answered HTTP %2.</source>
        <translation>%1 respondeu HTTP %2.</translation>
    </message>
    <message>
        <source>What came from %1 has the wrong checksum, and was deleted.</source>
        <translation>O que veio de %1 tem a soma de verificação errada e foi excluído.</translation>
    </message>
    <message>
        <source>HF_HUB_OFFLINE is set.</source>
        <translation>HF_HUB_OFFLINE está definida.</translation>
    </message>
    <message>
        <source>The embedding model failed: %1</source>
        <translation>O modelo de embeddings falhou: %1</translation>
    </message>
    <message>
        <source>The model is no text encoder: it wants %1.</source>
        <translation>O modelo não é um codificador de texto: ele exige %1.</translation>
    </message>
    <message>
        <source>The tokenizer belongs to another model.</source>
        <translation>O tokenizador pertence a outro modelo.</translation>
    </message>
    <message>
        <source>The model&apos;s first output is not a table of 32 bit floats.</source>
        <translation>A primeira saída do modelo não é uma tabela de floats de 32 bits.</translation>
    </message>
    <message>
        <source>%1 has no model.onnx, onnx/model.onnx or model.safetensors.</source>
        <translation>%1 não tem model.onnx, onnx/model.onnx nem model.safetensors.</translation>
    </message>
    <message>
        <source>The model in %1 cannot be loaded: %2</source>
        <translation>Não foi possível carregar o modelo em %1: %2</translation>
    </message>
    <message>
        <source>This build has no ONNX Runtime, so it cannot run the built-in model.</source>
        <translation>Esta compilação não tem o ONNX Runtime, por isso não executa o modelo integrado.</translation>
    </message>
    <message>
        <source>%1 is not a safetensors file.</source>
        <translation>%1 não é um arquivo safetensors.</translation>
    </message>
    <message>
        <source>%1 has no whole tensor %2 of 16 or 32 bit floats.</source>
        <translation>%1 não tem um tensor %2 completo de floats de 16 ou 32 bits.</translation>
    </message>
    <message>
        <source>Cannot read %1.</source>
        <translation>Não foi possível ler %1.</translation>
    </message>
    <message>
        <source>%1 is not a SentencePiece unigram model.</source>
        <translation>%1 não é um modelo unigram do SentencePiece.</translation>
    </message>
    <message>
        <source>%1 took the upload, but gave it no id.</source>
        <translation>%1 aceitou o envio, mas não lhe deu um ID.</translation>
    </message>
    <message>
        <source>%1 refused the training file (%2). %3</source>
        <translation>%1 recusou o arquivo de treinamento (%2). %3</translation>
    </message>
    <message>
        <source>%1 did not answer with a fine-tuning job.</source>
        <translation>%1 não respondeu com uma tarefa de ajuste fino.</translation>
    </message>
    <message>
        <source>%1 did not answer as a chat API does.</source>
        <translation>%1 não respondeu como uma API de chat.</translation>
    </message>
    <message>
        <source>%1 is not a BERT WordPiece tokenizer. A multilingual model needs its sentencepiece.bpe.model in the folder.</source>
        <translation>%1 não é um tokenizador WordPiece do BERT. Um modelo multilíngue precisa do seu sentencepiece.bpe.model na pasta.</translation>
    </message>
    <message>
        <source>It did go in</source>
        <translation>Entrou, sim</translation>
    </message>
    <message>
        <source>A fact with a trust of %1 or less stays out, and so do turns that only say the same.</source>
        <translation>Um fato com confiança de %1 ou menos fica de fora, assim como os turnos que só dizem o mesmo.</translation>
    </message>
    <message>
        <source>It is superseded, or a later fact has taken the place of what it says.</source>
        <translation>Foi substituído, ou um fato posterior tomou o lugar do que ele diz.</translation>
    </message>
    <message>
        <source>The model has it already, until the session is compacted.</source>
        <translation>O modelo já o tem, até a sessão ser compactada.</translation>
    </message>
    <message>
        <source>the owner</source>
        <translation>dono</translation>
    </message>
    <message>
        <source>%1 in the profile %2</source>
        <translation>%1 no perfil %2</translation>
    </message>
    <message>
        <source>Behind a wall</source>
        <translation>Atrás de uma barreira</translation>
    </message>
    <message>
        <source>It belongs to %1, and the prompt came from %2.</source>
        <translation>Pertence a: %1. O prompt veio de: %2.</translation>
    </message>
    <message>
        <source>Not there yet</source>
        <translation>Ainda não existia</translation>
    </message>
    <message>
        <source>It was stored after this prompt.</source>
        <translation>Foi armazenado depois deste prompt.</translation>
    </message>
    <message>
        <source>Not current</source>
        <translation>Não é atual</translation>
    </message>
    <message>
        <source>Never injected</source>
        <translation>Nunca é injetado</translation>
    </message>
    <message>
        <source>What is archived, and the vault&apos;s bookkeeping, can only be searched for.</source>
        <translation>O que está arquivado e os arquivos de controle do cofre só aparecem na busca.</translation>
    </message>
    <message>
        <source>Undone</source>
        <translation>Desfeito</translation>
    </message>
    <message>
        <source>Tool calls, their output, and cron and subagent sessions can only be searched for.</source>
        <translation>Chamadas de ferramentas, suas saídas e sessões de cron e de subagentes só aparecem na busca.</translation>
    </message>
    <message>
        <source>A session&apos;s own turns stay out until it is compacted.</source>
        <translation>Os turnos da própria sessão ficam de fora até ela ser compactada.</translation>
    </message>
    <message>
        <source>No search was made</source>
        <translation>Nenhuma busca foi feita</translation>
    </message>
    <message>
        <source>The prompt is small talk, or has no word that says what it is about.</source>
        <translation>O prompt é conversa casual ou não tem palavra que indique o assunto.</translation>
    </message>
    <message>
        <source>No word in common, and not close in meaning</source>
        <translation>Sem palavra em comum nem significado próximo</translation>
    </message>
    <message>
        <source>No word in common</source>
        <translation>Nenhuma palavra em comum</translation>
    </message>
    <message>
        <source>The search was for: %1.</source>
        <translation>A busca foi por: %1.</translation>
    </message>
    <message>
        <source>Outranked</source>
        <translation>Superado</translation>
    </message>
    <message>
        <source>That item is no longer stored.</source>
        <translation>Esse item não está mais armazenado.</translation>
    </message>
    <message>
        <source>The keyword table on disk is being rebuilt.</source>
        <translation>A tabela de palavras-chave em disco está sendo reconstruída.</translation>
    </message>
    <message>
        <source>Said in this session</source>
        <translation>Dito nesta sessão</translation>
    </message>
    <message>
        <source>Not relevant enough</source>
        <translation>Pouco relevante</translation>
    </message>
    <message>
        <source>Not trusted</source>
        <translation>Não confiável</translation>
    </message>
    <message>
        <source>Since corrected</source>
        <translation>Corrigido depois</translation>
    </message>
    <message>
        <source>Much weaker than the best</source>
        <translation>Muito mais fraco que o melhor</translation>
    </message>
    <message>
        <source>Already given to this session</source>
        <translation>Já fornecido a esta sessão</translation>
    </message>
    <message>
        <source>Repeats another item</source>
        <translation>Repete outro item</translation>
    </message>
    <message>
        <source>No room in the budget</source>
        <translation>Não cabe no orçamento</translation>
    </message>
    <message>
        <source>The session&apos;s cap is reached</source>
        <translation>Limite da sessão atingido</translation>
    </message>
    <message>
        <source>Past the deadline</source>
        <translation>Fora do prazo</translation>
    </message>
    <message>
        <source>Injected</source>
        <translation>Injetado</translation>
    </message>
    <message>
        <source>Nothing relevant</source>
        <translation>Nada relevante</translation>
    </message>
    <message>
        <source>Nothing new</source>
        <translation>Nada novo</translation>
    </message>
    <message>
        <source>Small talk</source>
        <translation>Conversa casual</translation>
    </message>
    <message>
        <source>No room</source>
        <translation>Sem espaço</translation>
    </message>
    <message>
        <source>Too late</source>
        <translation>Tarde demais</translation>
    </message>
    <message>
        <source>There is no trace %1. It may have aged out or been forgotten.</source>
        <translation>Não existe o rastro %1. Ele pode ter expirado ou sido esquecido.</translation>
    </message>
    <message>
        <source>The host did not answer.</source>
        <translation>O host não respondeu.</translation>
    </message>
    <message>
        <source>%1 must be at most %2 characters.</source>
        <translation>%1 deve ter no máximo %2 caracteres.</translation>
    </message>
    <message>
        <source>An open entry needs assigned_to: the agent that is to take it up.</source>
        <translation>Um registro aberto precisa de assigned_to: o agente que vai assumi-lo.</translation>
    </message>
    <message>
        <source>A review needs review_of: the agent:id of its subject.</source>
        <translation>Uma revisão precisa de review_of: o agent:id do que é revisado.</translation>
    </message>
    <message>
        <source>tags must be at most %1 characters.</source>
        <translation>tags deve ter no máximo %1 caracteres.</translation>
    </message>
    <message>
        <source>entities must be a list of 1 to 20 names.</source>
        <translation>entities deve ser uma lista de 1 a 20 nomes.</translation>
    </message>
    <message>
        <source>Another program holds %1 and does not hand it over.</source>
        <translation>Outro programa detém %1 e não o cede.</translation>
    </message>
    <message>
        <source>There is no method &quot;%1&quot;.</source>
        <translation>Não existe o método &quot;%1&quot;.</translation>
    </message>
    <message>
        <source>The line is too long: the limit is 16 MiB. It was dropped.</source>
        <translation>A linha é longa demais: o limite é 16 MiB. Ela foi descartada.</translation>
    </message>
    <message>
        <source>The line is nested too deeply: the limit is 1,024 levels.</source>
        <translation>A linha tem aninhamento excessivo: o limite é 1.024 níveis.</translation>
    </message>
    <message>
        <source>The line is not a JSON object: %1.</source>
        <translation>A linha não é um objeto JSON: %1.</translation>
    </message>
    <message>
        <source>Send one request object a line, not a list.</source>
        <translation>Envie um objeto de requisição por linha, não uma lista.</translation>
    </message>
    <message>
        <source>id must be a string or a number.</source>
        <translation>id deve ser uma string ou um número.</translation>
    </message>
    <message>
        <source>jsonrpc must be &quot;2.0&quot;.</source>
        <translation>jsonrpc deve ser &quot;2.0&quot;.</translation>
    </message>
    <message>
        <source>method must be a string.</source>
        <translation>method deve ser uma string.</translation>
    </message>
    <message>
        <source>params must be an object.</source>
        <translation>params deve ser um objeto.</translation>
    </message>
    <message>
        <source>No ollama with a chat model answers on this machine.</source>
        <translation>Nenhum ollama com modelo de chat responde nesta máquina.</translation>
    </message>
    <message>
        <source>Cannot listen on %1: %2.</source>
        <translation>Não foi possível escutar em %1: %2.</translation>
    </message>
    <message>
        <source>There is no tool named &quot;%1&quot;.</source>
        <translation>Não existe ferramenta chamada &quot;%1&quot;.</translation>
    </message>
    <message>
        <source>There is no trace %1 in this scope.</source>
        <translation>Não existe o rastro %1 neste escopo.</translation>
    </message>
    <message>
        <source>Give one of: text; source and id; session_id; person.</source>
        <translation>Informe um destes: text; source e id; session_id; person.</translation>
    </message>
    <message>
        <source>Only the owner may forget everywhere.</source>
        <translation>Só o dono pode esquecer em todo lugar.</translation>
    </message>
    <message>
        <source>%1 is empty.</source>
        <translation>%1 está vazio.</translation>
    </message>
    <message>
        <source>Only the owner may do that.</source>
        <translation>Só o dono pode fazer isso.</translation>
    </message>
    <message>
        <source>%1 is missing.</source>
        <translation>%1 está ausente.</translation>
    </message>
    <message>
        <source>a string</source>
        <translation>uma string</translation>
    </message>
    <message>
        <source>at most %1 characters</source>
        <translation>um texto de até %1 caracteres</translation>
    </message>
    <message>
        <source>a string or a list of content parts</source>
        <translation>uma string ou uma lista de partes de conteúdo</translation>
    </message>
    <message>
        <source>a list of strings</source>
        <translation>uma lista de strings</translation>
    </message>
    <message>
        <source>a time in Unix seconds</source>
        <translation>um horário em segundos Unix</translation>
    </message>
    <message>
        <source>a whole number, %1 or more</source>
        <translation>um número inteiro, %1 ou mais</translation>
    </message>
    <message>
        <source>a number from %1 to %2</source>
        <translation>um número de %1 a %2</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>um número</translation>
    </message>
    <message>
        <source>one of %1, not &quot;%2&quot;</source>
        <translation>um destes: %1; não &quot;%2&quot;</translation>
    </message>
    <message>
        <source>an object</source>
        <translation>um objeto</translation>
    </message>
    <message>
        <source>%1 must be %2.</source>
        <translation>%1 deve ser %2.</translation>
    </message>
    <message>
        <source>%1 connections are open already.</source>
        <translation>Já há %1 conexões abertas.</translation>
    </message>
    <message>
        <source>This host does not stand by.</source>
        <translation>Este host não fica em espera.</translation>
    </message>
    <message>
        <source>This host has no window.</source>
        <translation>Este host não tem janela.</translation>
    </message>
    <message>
        <source>%1 must be an absolute path.</source>
        <translation>%1 deve ser um caminho absoluto.</translation>
    </message>
    <message>
        <source>job_id must be an id that fabric_train gave.</source>
        <translation>job_id deve ser um ID fornecido por fabric_train.</translation>
    </message>
    <message>
        <source>The job failed, and the service did not say why.</source>
        <translation>A tarefa falhou, e o serviço não informou o motivo.</translation>
    </message>
    <message>
        <source>%1 has no such problem.</source>
        <translation>%1 não tem esse problema.</translation>
    </message>
    <message>
        <source>There is no backup named &quot;%1&quot;.</source>
        <translation>Não existe backup chamado &quot;%1&quot;.</translation>
    </message>
    <message>
        <source>%1 is part of the memory itself. Choose a place outside it.</source>
        <translation>%1 faz parte da própria memória. Escolha um local fora dela.</translation>
    </message>
    <message>
        <source>That session is no longer stored.</source>
        <translation>Essa sessão não está mais armazenada.</translation>
    </message>
    <message>
        <source>That message is no longer stored.</source>
        <translation>Essa mensagem não está mais armazenada.</translation>
    </message>
    <message>
        <source>There is no page &quot;%1&quot; that agents may write to.</source>
        <translation>Não existe uma página &quot;%1&quot; em que agentes possam escrever.</translation>
    </message>
    <message>
        <source>Agents cannot write to %1.</source>
        <translation>Agentes não podem escrever em %1.</translation>
    </message>
    <message>
        <source>The profile %1 does not feed the wiki, which all profiles read. The user can add it to %2.</source>
        <translation>O perfil %1 não alimenta a wiki, que todos os perfis leem. O usuário pode adicioná-lo a %2.</translation>
    </message>
    <message>
        <source>text must be at most %L1 characters, without a NUL or a memory-os comment.</source>
        <translation>text deve ter no máximo %L1 caracteres, sem NUL nem comentário memory-os.</translation>
    </message>
    <message>
        <source>A page needs a title.</source>
        <translation>A página precisa de um título.</translation>
    </message>
    <message>
        <source>This one has to be mended by hand.</source>
        <translation>Este precisa ser corrigido manualmente.</translation>
    </message>
    <message>
        <source>There is nothing left to fix in %1.</source>
        <translation>Não há mais nada a corrigir em %1.</translation>
    </message>
    <message>
        <source>Active in %1.</source>
        <translation>Ativo em %1.</translation>
    </message>
    <message>
        <source>Database</source>
        <translation>Banco de dados</translation>
    </message>
    <message>
        <source>The integrity check found nothing.</source>
        <translation>A verificação de integridade não encontrou problemas.</translation>
    </message>
    <message>
        <source>Check the disk and the file&apos;s permissions.</source>
        <translation>Verifique o disco e as permissões do arquivo.</translation>
    </message>
    <message>
        <source>Disk</source>
        <translation>Disco</translation>
    </message>
    <message>
        <source>%1 are free, and the database has %2.</source>
        <translation>Há %1 livres, e o banco de dados ocupa %2.</translation>
    </message>
    <message>
        <source>Free some space, or the next backup may not fit.</source>
        <translation>Libere espaço, ou o próximo backup pode não caber.</translation>
    </message>
    <message>
        <source>Store and recall</source>
        <translation>Armazenamento e recuperação</translation>
    </message>
    <message>
        <source>A turn was stored, but not recalled.</source>
        <translation>Um turno foi armazenado, mas não recuperado.</translation>
    </message>
    <message>
        <source>Rebuild the index with `memoryctl call jobs.run &apos;{&quot;name&quot;: &quot;reindex&quot;}&apos;`.</source>
        <translation>Reconstrua o índice com `memoryctl call jobs.run &apos;{&quot;name&quot;: &quot;reindex&quot;}&apos;`.</translation>
    </message>
    <message>
        <source>It works, but injection is off.</source>
        <translation>Funciona, mas a injeção está desativada.</translation>
    </message>
    <message>
        <source>Set %1 above 0.</source>
        <translation>Defina %1 acima de 0.</translation>
    </message>
    <message>
        <source>It works, but capture is paused.</source>
        <translation>Funciona, mas a captura está pausada.</translation>
    </message>
    <message>
        <source>Resume it in the window, or with `memoryctl resume`.</source>
        <translation>Retome-a na janela ou com `memoryctl resume`.</translation>
    </message>
    <message>
        <source>A turn was stored and recalled in %L1 ms.</source>
        <translation>Um turno foi armazenado e recuperado em %L1 ms.</translation>
    </message>
    <message>
        <source>None is chosen, so recall is by keyword.</source>
        <translation>Nenhum foi escolhido, então a recuperação é por palavra-chave.</translation>
    </message>
    <message>
        <source>It has not been downloaded yet.</source>
        <translation>Ainda não foi baixado.</translation>
    </message>
    <message>
        <source>The window and `memoryctl serve` fetch it. Until then, recall is by keyword.</source>
        <translation>A janela e `memoryctl serve` o baixam. Até lá, a recuperação é por palavra-chave.</translation>
    </message>
    <message>
        <source>Start its server, or mend the embedding settings. Until then, recall is by keyword.</source>
        <translation>Inicie o servidor dele ou corrija as configurações de embeddings. Até lá, a recuperação é por palavra-chave.</translation>
    </message>
    <message>
        <source>Start Qdrant, or set %1 to embedded.</source>
        <translation>Inicie o Qdrant ou defina %1 como embedded.</translation>
    </message>
    <message>
        <source>%1 answered in %L2 ms.</source>
        <translation>%1 respondeu em %L2 ms.</translation>
    </message>
    <message>
        <source>None is chosen, so learning is by rules.</source>
        <translation>Nenhum foi escolhido, então o aprendizado é por regras.</translation>
    </message>
    <message>
        <source>Start its server, or mend the llm settings. Until then, learning is by rules.</source>
        <translation>Inicie o servidor dele ou corrija as configurações de llm. Até lá, o aprendizado é por regras.</translation>
    </message>
    <message>
        <source>Backups</source>
        <translation>Backups</translation>
    </message>
    <message>
        <source>Make one on the Activity page, or with `memoryctl backup`.</source>
        <translation>Faça um na página Atividade ou com `memoryctl backup`.</translation>
    </message>
    <message>
        <source>There is no good backup yet.</source>
        <translation>Ainda não há backup íntegro.</translation>
    </message>
    <message>
        <source>The last good one is of %1.</source>
        <translation>O último íntegro é de %1.</translation>
    </message>
    <message>
        <source>That entry is no longer there.</source>
        <translation>Esse registro não existe mais.</translation>
    </message>
    <message>
        <source>It has changed on disk since you began.</source>
        <translation>Foi alterado no disco desde que você começou.</translation>
    </message>
    <message>
        <source>%1: there is no entry %2. Give its ref, agent:id.</source>
        <translation>%1: não existe o registro %2. Informe a referência dele, agent:id.</translation>
    </message>
    <message>
        <source>%1: both %2 and %3 have that id. Give the ref.</source>
        <translation>%1: tanto %2 quanto %3 têm esse ID. Informe a referência.</translation>
    </message>
    <message>
        <source>The content must be text of at most %1 characters.</source>
        <translation>O conteúdo deve ser um texto de no máximo %1 caracteres.</translation>
    </message>
    <message>
        <source>%1 is off.</source>
        <translation>%1 está desativado.</translation>
    </message>
    <message>
        <source>into “%1”</source>
        <translation>em “%1”</translation>
    </message>
    <message>
        <source>replaced by “%1”</source>
        <translation>substituído por “%1”</translation>
    </message>
    <message>
        <source>it disagrees with “%1”</source>
        <translation>diverge de “%1”</translation>
    </message>
    <message>
        <source>pinned</source>
        <translation>fixado</translation>
    </message>
    <message>
        <source>no longer pinned</source>
        <translation>desafixado</translation>
    </message>
    <message>
        <source>it said “%1”</source>
        <translation>dizia “%1”</translation>
    </message>
    <message>
        <source>trust from %L1 to %L2</source>
        <translation>confiança de %L1 para %L2</translation>
    </message>
    <message>
        <source>into %1</source>
        <translation>em %1</translation>
    </message>
    <message>
        <source>from %1</source>
        <translation>de %1</translation>
    </message>
    <message>
        <source>There is no fact %1.</source>
        <translation>Não existe o fato %1.</translation>
    </message>
    <message>
        <source>There is no change %1.</source>
        <translation>Não existe a alteração %1.</translation>
    </message>
    <message>
        <source>Fact %1 says that already.</source>
        <translation>O fato %1 já diz isso.</translation>
    </message>
    <message>
        <source>Fact %1 is not waiting for review.</source>
        <translation>O fato %1 não está aguardando revisão.</translation>
    </message>
    <message>
        <source>%1 and %2 belong to different profiles or people.</source>
        <translation>%1 e %2 pertencem a perfis ou pessoas diferentes.</translation>
    </message>
    <message>
        <source>It has been changed again since. Undo the later change first.</source>
        <translation>Houve outra alteração depois. Desfaça primeiro a mais recente.</translation>
    </message>
    <message>
        <source>fact_id %1 was not found.</source>
        <translation>fact_id %1 não foi encontrado.</translation>
    </message>
    <message>
        <source>Such prompts are answered by keyword. Raise recall.meaning_wait_ms, or use a quicker model.</source>
        <translation>Esses prompts são respondidos por palavra-chave. Aumente recall.meaning_wait_ms ou use um modelo mais rápido.</translation>
    </message>
    <message>
        <source>Recall is by keyword until the vector store is back, and then it catches up by itself.</source>
        <translation>A recuperação é por palavra-chave até o banco de vetores voltar; depois, ele se atualiza sozinho.</translation>
    </message>
    <message>
        <source>Recall is by keyword until the model works, and nothing is lost. It is tried again by itself.</source>
        <translation>A recuperação é por palavra-chave até o modelo funcionar, e nada se perde. Haverá nova tentativa automática.</translation>
    </message>
    <message numerus="yes">
        <source>Rules still learn, and %Ln message(s) will be read later.</source>
        <translation>
            <numerusform>As regras continuam aprendendo, e %Ln mensagem será lida depois.</numerusform>
            <numerusform>As regras continuam aprendendo, e %Ln mensagens serão lidas depois.</numerusform>
        </translation>
    </message>
    <message>
        <source>Mend the cause and retry, in the window or with `memoryctl learn`.</source>
        <translation>Corrija a causa e tente de novo, na janela ou com `memoryctl learn`.</translation>
    </message>
    <message>
        <source>It is tried again shortly.</source>
        <translation>Haverá nova tentativa em breve.</translation>
    </message>
    <message>
        <source>Until it is mended, the default or the last good value is used.</source>
        <translation>Até a correção, vale o padrão ou o último valor válido.</translation>
    </message>
    <message>
        <source>Search still works, more slowly. It is tried again by itself.</source>
        <translation>A busca ainda funciona, mais devagar. Haverá nova tentativa automática.</translation>
    </message>
    <message numerus="yes">
        <source>The embedding model refused %Ln passage(s).</source>
        <translation>
            <numerusform>O modelo de embeddings recusou %Ln trecho.</numerusform>
            <numerusform>O modelo de embeddings recusou %Ln trechos.</numerusform>
        </translation>
    </message>
    <message>
        <source>They are found by keyword, and are offered again at the next start.</source>
        <translation>Os trechos recusados são encontrados por palavra-chave e reenviados na próxima inicialização.</translation>
    </message>
    <message>
        <source>Learning with %1: %2</source>
        <translation>Aprendizado com %1: %2</translation>
    </message>
    <message>
        <source>CREATIVE.md is brought up to date once it can be written.</source>
        <translation>CREATIVE.md será atualizado assim que puder ser gravado.</translation>
    </message>
    <message>
        <source>Its pages are recalled as they last were.</source>
        <translation>Suas páginas são recuperadas como estavam da última vez.</translation>
    </message>
    <message>
        <source>The wiki&apos;s curation is tried again later, or at once with Curate Now on its page.</source>
        <translation>A curadoria da wiki será tentada de novo mais tarde, ou já, com Fazer curadoria, na página dela.</translation>
    </message>
    <message>
        <source>A background job gave up. Mend the cause, then retry it.</source>
        <translation>Uma tarefa em segundo plano desistiu. Corrija a causa e tente de novo.</translation>
    </message>
    <message>
        <source>The job will be tried again shortly.</source>
        <translation>A tarefa será tentada de novo em breve.</translation>
    </message>
    <message>
        <source>Entries are recalled as they last were, and notes are written once it works again.</source>
        <translation>Os registros são recuperados como estavam da última vez, e as notas serão escritas quando voltar a funcionar.</translation>
    </message>
    <message>
        <source>The Hermes in %1 no longer uses this memory: its plugin or its memory.provider was changed.</source>
        <translation>O Hermes em %1 não usa mais esta memória: seu plugin ou seu memory.provider foi alterado.</translation>
    </message>
    <message>
        <source>Connect it again, or disconnect it if that was meant.</source>
        <translation>Conecte-o de novo, ou desconecte-o se foi intencional.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln spooled turn(s) could not be stored.</source>
        <translation>
            <numerusform>Não foi possível armazenar %Ln turno da fila em disco.</numerusform>
            <numerusform>Não foi possível armazenar %Ln turnos da fila em disco.</numerusform>
        </translation>
    </message>
    <message>
        <source>Import %1 to get them from Hermes&apos;s history, then delete %2.</source>
        <translation>Importe %1 para obtê-los do histórico do Hermes e depois exclua %2.</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 e %2</translation>
    </message>
    <message>
        <source>The user has paused capture, so nothing was stored.</source>
        <translation>O usuário pausou a captura, por isso nada foi armazenado.</translation>
    </message>
    <message>
        <source>%1 does not exist.</source>
        <translation>%1 não existe.</translation>
    </message>
    <message>
        <source>%1 is not a file. Save the export to a file first.</source>
        <translation>%1 não é um arquivo. Salve primeiro a exportação em um arquivo.</translation>
    </message>
    <message>
        <source>An export of Memory OS has its own profiles, so none can be chosen for it.</source>
        <translation>Uma exportação do Memory OS tem os próprios perfis, por isso não é possível escolher um.</translation>
    </message>
    <message>
        <source>%1 is a backup, which is restored, not imported.</source>
        <translation>%1 é um backup, que deve ser restaurado, não importado.</translation>
    </message>
    <message>
        <source>%1 has no state.db yet, so there is no history to import.</source>
        <translation>%1 ainda não tem state.db, então não há histórico a importar.</translation>
    </message>
    <message>
        <source>%1 is a folder, but not a Hermes home or a fabric: it has no state.db and no entries.</source>
        <translation>%1 é uma pasta, mas não é do Hermes nem uma trama: não tem state.db nem registros.</translation>
    </message>
    <message>
        <source>Job %1 is not an import.</source>
        <translation>A tarefa %1 não é uma importação.</translation>
    </message>
    <message>
        <source>%1 is not a fact store.</source>
        <translation>%1 não é um banco de fatos.</translation>
    </message>
    <message>
        <source>This version has no job named &quot;%1&quot;. It has: %2.</source>
        <translation>Esta versão não tem tarefa chamada &quot;%1&quot;. Ela tem: %2.</translation>
    </message>
    <message>
        <source>There is no message %1.</source>
        <translation>Não existe a mensagem %1.</translation>
    </message>
    <message>
        <source>%1 gave no answer, and no scores were stored. %2</source>
        <translation>%1 não respondeu, e nenhuma pontuação foi armazenada. %2</translation>
    </message>
    <message>
        <source>Mode %1 gives only %2 pairs, and min_pairs is %3. Nothing was sent.</source>
        <translation>O modo %1 gera só %2 pares, e min_pairs é %3. Nada foi enviado.</translation>
    </message>
    <message>
        <source>If that does not say why, look at the service&apos;s list of jobs before trying again.</source>
        <translation>Se isso não explicar o motivo, consulte a lista de tarefas do serviço antes de tentar de novo.</translation>
    </message>
    <message>
        <source>The job %1 was started, but not recorded. %2</source>
        <translation>A tarefa %1 foi iniciada, mas não registrada. %2</translation>
    </message>
    <message>
        <source>No job has been started here. Give a job_id, or call fabric_train.</source>
        <translation>Nenhuma tarefa foi iniciada aqui. Informe um job_id ou chame fabric_train.</translation>
    </message>
    <message>
        <source>No entry has a high training value, so there is nothing to ask. Use fabric_curate.</source>
        <translation>Nenhum registro tem valor de treinamento alto, então não há o que perguntar. Use fabric_curate.</translation>
    </message>
    <message>
        <source>%1 has no scores. Run fabric_eval on it first.</source>
        <translation>%1 não tem pontuações. Execute fabric_eval nele primeiro.</translation>
    </message>
    <message>
        <source>%1 scored %2, and min_eval_score is %3.</source>
        <translation>%1 obteve %2, e min_eval_score é %3.</translation>
    </message>
    <message>
        <source>There is no current or archived fact %1.</source>
        <translation>Não existe o fato %1, atual ou arquivado.</translation>
    </message>
    <message>
        <source>There is no entry %1.</source>
        <translation>Não existe o registro %1.</translation>
    </message>
    <message>
        <source>Your text is kept in %1.</source>
        <translation>Seu texto está guardado em %1.</translation>
    </message>
    <message>
        <source>%1 (my version)</source>
        <translation>%1 (minha versão)</translation>
    </message>
    <message>
        <source>No link could lead to a name with [ ] | # ^ or ` in it.</source>
        <translation>Nenhum link poderia levar a um nome com [ ] | # ^ ou `.</translation>
    </message>
    <message>
        <source>%1 has changed meanwhile, so nothing was moved.</source>
        <translation>%1 mudou nesse meio-tempo, por isso nada foi movido.</translation>
    </message>
    <message>
        <source>The page was moved, but not all links to it were mended. %1</source>
        <translation>A página foi movida, mas nem todos os links para ela foram corrigidos. %1</translation>
    </message>
    <message>
        <source>There is no page &quot;%1&quot;. memory_search finds pages by their words.</source>
        <translation>Não existe a página &quot;%1&quot;. memory_search encontra páginas pelas palavras delas.</translation>
    </message>
    <message>
        <source>%1 has no heading &quot;%2&quot;.</source>
        <translation>%1 não tem o título &quot;%2&quot;.</translation>
    </message>
    <message>
        <source>The database %1 failed: %2.</source>
        <translation>O banco de dados %1 falhou: %2.</translation>
    </message>
    <message>
        <source>The database %1 is damaged: %2.</source>
        <translation>O banco de dados %1 está danificado: %2.</translation>
    </message>
    <message>
        <source>There is no failed job %1.</source>
        <translation>Não existe a tarefa com falha %1.</translation>
    </message>
    <message>
        <source>There is no job %1.</source>
        <translation>Não existe a tarefa %1.</translation>
    </message>
    <message>
        <source>Unknown kind of job %1.</source>
        <translation>Tipo de tarefa desconhecido: %1.</translation>
    </message>
    <message>
        <source>%1 is not a Memory OS database.</source>
        <translation>%1 não é um banco de dados do Memory OS.</translation>
    </message>
    <message>
        <source>%1 was written by a newer Memory OS (format %2; this one reads up to %3). Upgrade to open it.</source>
        <translation>%1 foi gravado por um Memory OS mais recente (formato %2; este lê até o %3). Atualize para abri-lo.</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a sender. Write PLATFORM:ID, as in telegram:1001.</source>
        <translation>&quot;%1&quot; não é um remetente. Escreva PLATAFORMA:ID, como em telegram:1001.</translation>
    </message>
    <message>
        <source>%1 is not marked as the owner.</source>
        <translation>%1 não está marcado como dono.</translation>
    </message>
    <message>
        <source>Another program is reading %1.</source>
        <translation>Outro programa está lendo %1.</translation>
    </message>
    <message>
        <source>Its frontmatter is not a list of fields.</source>
        <translation>Seu frontmatter não é uma lista de campos.</translation>
    </message>
    <message>
        <source>Its frontmatter is not valid YAML (line %1: %2).</source>
        <translation>Seu frontmatter não é um YAML válido (linha %1: %2).</translation>
    </message>
    <message>
        <source>Its frontmatter has no closing ---.</source>
        <translation>Seu frontmatter não tem o --- de fechamento.</translation>
    </message>
    <message>
        <source>%1 cannot be changed without touching its other fields.</source>
        <translation>Não é possível alterar %1 sem mexer nos outros campos.</translation>
    </message>
    <message>
        <source>There is a page of that name by now.</source>
        <translation>Agora já existe uma página com esse nome.</translation>
    </message>
    <message>
        <source>The page is gone.</source>
        <translation>A página não existe mais.</translation>
    </message>
    <message>
        <source>Those lines have changed since. Undo the later change first, or edit the page.</source>
        <translation>Essas linhas mudaram depois. Desfaça primeiro a alteração mais recente ou edite a página.</translation>
    </message>
    <message>
        <source>line %1</source>
        <translation>linha %1</translation>
    </message>
    <message>
        <source>%1 does not begin as an export does: each record must be whole, on a line of its own.</source>
        <translation>%1 não começa como uma exportação: cada item deve estar inteiro, em uma linha própria.</translation>
    </message>
    <message>
        <source>it is longer than %1 MiB</source>
        <translation>tem mais de %1 MiB</translation>
    </message>
    <message>
        <source>it is not a JSON object (%1)</source>
        <translation>não é um objeto JSON (%1)</translation>
    </message>
    <message>
        <source>its %1 is neither a number nor an ISO 8601 date</source>
        <translation>seu %1 não é um número nem uma data ISO 8601</translation>
    </message>
    <message>
        <source>%1 was left out. %2</source>
        <translation>%1 foi ignorado. %2</translation>
    </message>
    <message>
        <source>%1 is taken as plain text. %2</source>
        <translation>%1 é tratado como texto simples. %2</translation>
    </message>
    <message>
        <source>%1 has no entries, or cannot be read.</source>
        <translation>%1 não tem registros ou não pode ser lido.</translation>
    </message>
    <message>
        <source>Fact %1 is longer than %2 characters, and was cut.</source>
        <translation>O fato %1 tem mais de %2 caracteres e foi cortado.</translation>
    </message>
    <message>
        <source>Fact %1 is empty, and was left out.</source>
        <translation>O fato %1 está vazio e foi ignorado.</translation>
    </message>
    <message>
        <source>its timestamp is neither Unix seconds nor an ISO 8601 date</source>
        <translation>seu timestamp não está em segundos Unix nem é uma data ISO 8601</translation>
    </message>
    <message>
        <source>its state is unknown, or its content is empty or too long</source>
        <translation>seu estado é desconhecido, ou seu conteúdo está vazio ou é longo demais</translation>
    </message>
    <message>
        <source>its profile is empty</source>
        <translation>seu perfil está vazio</translation>
    </message>
    <message numerus="yes">
        <source>%Ln new or changed entry(s)</source>
        <translation>
            <numerusform>%Ln registro novo ou alterado</numerusform>
            <numerusform>%Ln registros novos ou alterados</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln already here</source>
        <translation>
            <numerusform>%Ln já existente</numerusform>
            <numerusform>%Ln já existentes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln session(s) read</source>
        <translation>
            <numerusform>%Ln sessão lida</numerusform>
            <numerusform>%Ln sessões lidas</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln new message(s)</source>
        <translation>
            <numerusform>%Ln mensagem nova</numerusform>
            <numerusform>%Ln mensagens novas</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln session(s) unchanged</source>
        <translation>
            <numerusform>%Ln sessão inalterada</numerusform>
            <numerusform>%Ln sessões inalteradas</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln new fact(s)</source>
        <translation>
            <numerusform>%Ln fato novo</numerusform>
            <numerusform>%Ln fatos novos</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln fact(s) already here</source>
        <translation>
            <numerusform>%Ln fato já existente</numerusform>
            <numerusform>%Ln fatos já existentes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln problem(s)</source>
        <translation>
            <numerusform>%Ln problema</numerusform>
            <numerusform>%Ln problemas</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 exists already. Name a new file, or a new or empty folder.</source>
        <translation>%1 já existe. Indique um arquivo novo, ou uma pasta nova ou vazia.</translation>
    </message>
    <message>
        <source>The export is cut short: its last record is missing.</source>
        <translation>A exportação está truncada: falta o último item.</translation>
    </message>
    <message>
        <source>its kind of record is missing or unknown</source>
        <translation>o tipo do item está ausente ou é desconhecido</translation>
    </message>
    <message>
        <source>its file&apos;s name is not one that an entry can have</source>
        <translation>o nome do arquivo não é válido para um registro</translation>
    </message>
    <message>
        <source>the vault has another %1, which stays as it is</source>
        <translation>o cofre tem outro %1, que fica como está</translation>
    </message>
    <message>
        <source>its file is neither creative nor ground_truth</source>
        <translation>seu arquivo não é creative nem ground_truth</translation>
    </message>
    <message>
        <source>Tool call</source>
        <translation>Chamada de ferramenta</translation>
    </message>
    <message>
        <source>Output of %1</source>
        <translation>Saída de %1</translation>
    </message>
    <message>
        <source>a tool</source>
        <translation>uma ferramenta</translation>
    </message>
    <message>
        <source>Assistant</source>
        <translation>Assistente</translation>
    </message>
    <message>
        <source>User</source>
        <translation>Usuário</translation>
    </message>
    <message>
        <source>- Session: %1</source>
        <translation>- Sessão: %1</translation>
    </message>
    <message>
        <source>- Started: %1</source>
        <translation>- Início: %1</translation>
    </message>
    <message>
        <source>- Profile: %1</source>
        <translation>- Perfil: %1</translation>
    </message>
    <message>
        <source>- Platform: %1</source>
        <translation>- Plataforma: %1</translation>
    </message>
    <message>
        <source>- With: %1</source>
        <translation>- Com: %1</translation>
    </message>
    <message>
        <source>a message has no known role, or no text</source>
        <translation>uma mensagem não tem papel (role) conhecido ou não tem texto</translation>
    </message>
    <message>
        <source>a message&apos;s timestamp is neither Unix seconds nor an ISO 8601 date</source>
        <translation>o timestamp de uma mensagem não está em segundos Unix nem é uma data ISO 8601</translation>
    </message>
    <message>
        <source>its session_id or profile is empty</source>
        <translation>seu session_id ou profile está vazio</translation>
    </message>
    <message>
        <source>There is no message %1 in this scope.</source>
        <translation>Não existe a mensagem %1 neste escopo.</translation>
    </message>
    <message>
        <source>There is no fact %1 in this scope.</source>
        <translation>Não existe o fato %1 neste escopo.</translation>
    </message>
    <message>
        <source>There is no page %1 in this scope.</source>
        <translation>Não existe a página %1 neste escopo.</translation>
    </message>
    <message>
        <source>The text to forget is empty.</source>
        <translation>O texto a esquecer está vazio.</translation>
    </message>
    <message>
        <source>There is no entry %1 in this scope.</source>
        <translation>Não existe o registro %1 neste escopo.</translation>
    </message>
    <message>
        <source>Both %1 and %2 have that id. Name one of them.</source>
        <translation>Tanto %1 quanto %2 têm esse ID. Indique um deles.</translation>
    </message>
    <message>
        <source>There is no session &quot;%1&quot; in this scope.</source>
        <translation>Não existe a sessão &quot;%1&quot; neste escopo.</translation>
    </message>
    <message>
        <source>Several senders have that name, or you do: %1. Forget the one you mean by their id, or the name as a text.</source>
        <translation>Vários remetentes têm esse nome, ou ele é o seu: %1. Esqueça a pessoa desejada pelo ID, ou o nome como texto.</translation>
    </message>
    <message>
        <source>%1 did not give a vector of one size for each test sentence.</source>
        <translation>%1 não retornou vetores de mesmo tamanho para todas as frases de teste.</translation>
    </message>
    <message>
        <source>%1 took longer than the %2 ms that a prompt waits.</source>
        <translation>%1 levou mais que os %2 ms que um prompt espera.</translation>
    </message>
    <message>
        <source>Different models keep answering as %1.</source>
        <translation>Modelos diferentes continuam respondendo como %1.</translation>
    </message>
    <message>
        <source>The prompt&apos;s deadline left no time for meaning.</source>
        <translation>O prazo do prompt não deixou tempo para a busca por significado.</translation>
    </message>
    <message>
        <source>%1 could not be downloaded.</source>
        <translation>Não foi possível baixar %1.</translation>
    </message>
    <message>
        <source>%1 gave two different vectors for one text.</source>
        <translation>%1 retornou dois vetores diferentes para o mesmo texto.</translation>
    </message>
    <message>
        <source>The model behind %1 has just changed.</source>
        <translation>O modelo por trás de %1 acabou de mudar.</translation>
    </message>
    <message>
        <source>%L1 of %L2 passages have a vector; the others are found by keyword.</source>
        <translation>%L1 de %L2 trechos têm vetor; os demais são encontrados por palavra-chave.</translation>
    </message>
    <message>
        <source>Another model now answers as %1.</source>
        <translation>Outro modelo agora responde como %1.</translation>
    </message>
    <message>
        <source>The model has changed from %1 to %2.</source>
        <translation>O modelo mudou de %1 para %2.</translation>
    </message>
    <message>
        <source>Recall by meaning is off: embedding.provider is none.</source>
        <translation>A recuperação por significado está desativada: embedding.provider é none.</translation>
    </message>
    <message>
        <source>This host has not loaded the embedding model.</source>
        <translation>Este host não carregou o modelo de embeddings.</translation>
    </message>
    <message>
        <source>%1 will be downloaded when the window or `memoryctl serve` runs.</source>
        <translation>%1 será baixado quando a janela ou `memoryctl serve` estiver em execução.</translation>
    </message>
    <message>
        <source>%1 is being downloaded: %L2 of %L3 MB.</source>
        <translation>Baixando %1: %L2 de %L3 MB.</translation>
    </message>
    <message>
        <source>The embedding model is loading.</source>
        <translation>O modelo de embeddings está sendo carregado.</translation>
    </message>
    <message>
        <source>The vectors are being copied to Qdrant.</source>
        <translation>Os vetores estão sendo copiados para o Qdrant.</translation>
    </message>
    <message>
        <source>The vectors are loading.</source>
        <translation>Os vetores estão sendo carregados.</translation>
    </message>
    <message>
        <source>The embedding model refused this prompt.</source>
        <translation>O modelo de embeddings recusou este prompt.</translation>
    </message>
    <message>
        <source>The collection on %1 does not match the memory, and is being made again.</source>
        <translation>A coleção em %1 não corresponde à memória e está sendo recriada.</translation>
    </message>
    <message>
        <source>Set qdrant.url, for example to http://localhost:6333.</source>
        <translation>Defina qdrant.url, por exemplo como http://localhost:6333.</translation>
    </message>
    <message>
        <source>%1 is not a Qdrant server.</source>
        <translation>%1 não é um servidor Qdrant.</translation>
    </message>
    <message>
        <source>This is Qdrant %1, and the Query API needs 1.10 or later.</source>
        <translation>Este é o Qdrant %1, e a Query API exige o 1.10 ou posterior.</translation>
    </message>
    <message>
        <source>Its name is not UTF-8.</source>
        <translation>O nome não está em UTF-8.</translation>
    </message>
    <message>
        <source>It is hidden.</source>
        <translation>Está oculto.</translation>
    </message>
    <message>
        <source>It belongs to another part of the memory.</source>
        <translation>Pertence a outra parte da memória.</translation>
    </message>
    <message>
        <source>It is not a Markdown file.</source>
        <translation>Não é um arquivo Markdown.</translation>
    </message>
    <message>
        <source>It cannot be read.</source>
        <translation>Não pode ser lido.</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is no place for a page: it must end in .md, be visible and stay inside the vault.</source>
        <translation>&quot;%1&quot; não é um local válido para uma página: deve terminar em .md, ser visível e ficar dentro do cofre.</translation>
    </message>
    <message>
        <source>There is a page %1 already.</source>
        <translation>Já existe uma página %1.</translation>
    </message>
    <message>
        <source>The wiki&apos;s vault %1 is missing or cannot be read.</source>
        <translation>O cofre da wiki %1 está ausente ou não pode ser lido.</translation>
    </message>
    <message>
        <source>The ground-truth text was changed elsewhere during this edit. Nothing was saved.</source>
        <translation>O texto da fonte da verdade foi alterado em outro lugar durante esta edição. Nada foi salvo.</translation>
    </message>
    <message>
        <source>Another program is writing %1.</source>
        <translation>Outro programa está gravando %1.</translation>
    </message>
    <message>
        <source>%1 would have %2 characters, and its limit is %3. Nothing was saved.</source>
        <translation>%1 ficaria com %2 caracteres, e o limite é %3. Nada foi salvo.</translation>
    </message>
    <message>
        <source>image:</source>
        <translation>imagem:</translation>
    </message>
    <message>
        <source>Today</source>
        <translation>Hoje</translation>
    </message>
    <message>
        <source>Yesterday</source>
        <translation>Ontem</translation>
    </message>
    <message>
        <source>Never</source>
        <translation>Nunca</translation>
    </message>
    <message>
        <source>Just now</source>
        <translation>Agora mesmo</translation>
    </message>
    <message numerus="yes">
        <source>%Ln minute(s) ago</source>
        <translation>
            <numerusform>há %Ln minuto</numerusform>
            <numerusform>há %Ln minutos</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln hour(s) ago</source>
        <translation>
            <numerusform>há %Ln hora</numerusform>
            <numerusform>há %Ln horas</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln day(s) ago</source>
        <translation>
            <numerusform>há %Ln dia</numerusform>
            <numerusform>há %Ln dias</numerusform>
        </translation>
    </message>
    <message>
        <source>Wiki</source>
        <translation>Wiki</translation>
    </message>
    <message>
        <source>profile %1</source>
        <translation>perfil %1</translation>
    </message>
    <message>
        <source>Broken</source>
        <translation>Com defeito</translation>
    </message>
    <message>
        <source>For %1</source>
        <translation>Para %1</translation>
    </message>
    <message>
        <source>cold</source>
        <translation>frio</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>Tarefa</translation>
    </message>
    <message>
        <source>Decision</source>
        <translation>Decisão</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>Revisão</translation>
    </message>
    <message>
        <source>Resolution</source>
        <translation>Resolução</translation>
    </message>
    <message>
        <source>Research</source>
        <translation>Pesquisa</translation>
    </message>
    <message>
        <source>Code session</source>
        <translation>Sessão de código</translation>
    </message>
    <message>
        <source>Session</source>
        <translation>Sessão</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Nota</translation>
    </message>
    <message>
        <source>Open</source>
        <comment>status</comment>
        <translation>Aberto</translation>
    </message>
    <message>
        <source>Completed</source>
        <translation>Concluído</translation>
    </message>
    <message>
        <source>Blocked</source>
        <translation>Bloqueado</translation>
    </message>
    <message>
        <source>Superseded</source>
        <translation>Substituído</translation>
    </message>
    <message>
        <source>High</source>
        <translation>Alto</translation>
    </message>
    <message>
        <source>Normal</source>
        <translation>Normal</translation>
    </message>
    <message>
        <source>Low</source>
        <translation>Baixo</translation>
    </message>
    <message>
        <source>Not set</source>
        <translation>Não definido</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>Desconhecido</translation>
    </message>
    <message>
        <source>The fact</source>
        <translation>O fato</translation>
    </message>
    <message>
        <source>One statement that stands alone, such as “I prefer metric units”.</source>
        <translation>Uma afirmação que faça sentido sozinha, como “Prefiro unidades métricas”.</translation>
    </message>
    <message>
        <source>A fact can have %L1 characters at most.</source>
        <translation>Um fato pode ter no máximo %L1 caracteres.</translation>
    </message>
    <message>
        <source>found by the chat model</source>
        <translation>encontrado pelo modelo de chat</translation>
    </message>
    <message>
        <source>stored with its tool</source>
        <translation>armazenado com a ferramenta dele</translation>
    </message>
    <message>
        <source>entered here</source>
        <translation>inserido aqui</translation>
    </message>
    <message>
        <source>Not injected</source>
        <translation>Não injetado</translation>
    </message>
    <message>
        <source>Held for review</source>
        <translation>Retido para revisão</translation>
    </message>
    <message>
        <source>Deleted</source>
        <translation>Excluído</translation>
    </message>
    <message>
        <source>Archived</source>
        <translation>Arquivado</translation>
    </message>
    <message>
        <source>Merged</source>
        <translation>Mesclado</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>Fixado</translation>
    </message>
    <message>
        <source>Workspace</source>
        <translation>Espaço de trabalho</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>Configurações</translation>
    </message>
    <message>
        <source>Forget</source>
        <translation>Esquecer</translation>
    </message>
    <message>
        <source>All that has this &amp;text</source>
        <translation>Tudo o que contém este &amp;texto</translation>
    </message>
    <message>
        <source>All from and about this &amp;person, by name or sender id</source>
        <translation>Tudo desta &amp;pessoa e sobre ela, por nome ou ID de remetente</translation>
    </message>
    <message>
        <source>What to forget</source>
        <translation>O que esquecer</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>Prévia</translation>
    </message>
    <message>
        <source>In every profile. You see what would go before anything does.</source>
        <translation>Em todos os perfis. Você vê o que será removido antes de confirmar.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln hit(s)</source>
        <translation>
            <numerusform>%Ln ocorrência</numerusform>
            <numerusform>%Ln ocorrências</numerusform>
        </translation>
    </message>
    <message>
        <source>Traces</source>
        <translation>Rastros</translation>
    </message>
    <message>
        <source>Candidates</source>
        <translation>Candidatos</translation>
    </message>
    <message numerus="yes">
        <source>%Ln injected</source>
        <translation>
            <numerusform>%Ln injetado</numerusform>
            <numerusform>%Ln injetados</numerusform>
        </translation>
    </message>
    <message>
        <source>None</source>
        <translation>Nenhum</translation>
    </message>
    <message>
        <source>Concept</source>
        <translation>Conceito</translation>
    </message>
    <message>
        <source>Entity</source>
        <translation>Entidade</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>Comparação</translation>
    </message>
    <message>
        <source>New Page</source>
        <translation>Nova página</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>Título</translation>
    </message>
    <message>
        <source>Template</source>
        <translation>Modelo</translation>
    </message>
    <message>
        <source>Create</source>
        <translation>Criar</translation>
    </message>
    <message>
        <source>A slash moves it to a folder. The links to it are mended.</source>
        <translation>Uma barra a move para uma pasta. Os links para ela são corrigidos.</translation>
    </message>
    <message>
        <source>Rename Page</source>
        <translation>Renomear página</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Nome</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>Renomear</translation>
    </message>
    <message>
        <source>Files That Are Not Indexed</source>
        <translation>Arquivos não indexados</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>sim</translation>
    </message>
    <message>
        <source>no</source>
        <translation>não</translation>
    </message>
    <message>
        <source>imported</source>
        <translation>importado</translation>
    </message>
    <message>
        <source>If another serve runs, take over when it ends, instead of exiting.</source>
        <translation>Se outro serve estiver em execução, assumir quando ele terminar, em vez de sair.</translation>
    </message>
    <message>
        <source>The original&apos;s plugin is still on in %1, so Hermes would be told things twice. To turn it off: hermes plugins disable icarus</source>
        <translation>O plugin do original ainda está ativo em %1, então o Hermes receberia as informações em dobro. Para desativá-lo: hermes plugins disable icarus</translation>
    </message>
    <message>
        <source>It now uses the memory in %1, and would stop.</source>
        <translation>Ele usa agora a memória em %1, e deixaria de usá-la.</translation>
    </message>
    <message numerus="yes">
        <source>The %Ln page(s) of the present wiki would stay on disk, but no longer be shown or recalled.</source>
        <translation>
            <numerusform>%Ln página da wiki atual continuaria no disco, mas não seria mais exibida nem lembrada.</numerusform>
            <numerusform>As %Ln páginas da wiki atual continuariam no disco, mas não seriam mais exibidas nem lembradas.</numerusform>
        </translation>
    </message>
    <message>
        <source>Ground truth</source>
        <translation>Fonte da verdade</translation>
    </message>
    <message>
        <source>It is superseded, merged, deleted or held for review.</source>
        <translation>Foi substituído, mesclado, excluído ou retido para revisão.</translation>
    </message>
    <message>
        <source>Suggestion</source>
        <translation>Sugestão</translation>
    </message>
    <message>
        <source>Much of what you write is not English, which is all that this model knows. For one that knows about 50 languages (%L1 MB), run: memoryctl config set embedding.model %2</source>
        <translation>Muito do que você escreve não está em inglês, o único idioma que este modelo conhece. Para um que conhece cerca de 50 idiomas (%L1 MB), execute: memoryctl config set embedding.model %2</translation>
    </message>
    <message>
        <source>Only from that day on, such as 2025-03-14.</source>
        <translation>Só a partir desse dia, como 2025-03-14.</translation>
    </message>
    <message>
        <source>Only up to and including that day.</source>
        <translation>Só até esse dia, inclusive.</translation>
    </message>
    <message>
        <source>Its chance of being needed was %1.</source>
        <translation>A chance de ser necessário era de %1.</translation>
    </message>
    <message>
        <source>Other items answer the prompt better.</source>
        <translation>Outros itens respondem melhor ao prompt.</translation>
    </message>
    <message>
        <source>Not a summary of that time</source>
        <translation>Não resume aquele período</translation>
    </message>
    <message>
        <source>The prompt asks about a time, and gets a line or two of each session from then.</source>
        <translation>O prompt pergunta sobre um período e recebe uma ou duas linhas de cada sessão de então.</translation>
    </message>
    <message>
        <source>It would go in today</source>
        <translation>Hoje entraria</translation>
    </message>
    <message>
        <source>The memory, or its search, has changed since that prompt.</source>
        <translation>A memória, ou a busca, mudou desde aquele prompt.</translation>
    </message>
    <message>
        <source>It stands in the system prompt.</source>
        <translation>Está no prompt do sistema.</translation>
    </message>
    <message>
        <source>It quotes a turn that was given.</source>
        <translation>Cita um turno que já foi fornecido.</translation>
    </message>
    <message>
        <source>It is quoted in a note that was given.</source>
        <translation>É citado em uma nota que já foi fornecida.</translation>
    </message>
    <message>
        <source>It shares %1 with the conversation so far.</source>
        <translation>Tem %1 em comum com a conversa até aqui.</translation>
    </message>
    <message>
        <source>It shares %1 with the prompt.</source>
        <translation>Tem %1 em comum com o prompt.</translation>
    </message>
    <message>
        <source>It shares only %1 with the prompt.</source>
        <translation>Só tem %1 em comum com o prompt.</translation>
    </message>
    <message>
        <source>It is a lasting preference, rule or personal detail, but seems not to bear on this.</source>
        <translation>É uma preferência, regra ou informação pessoal duradoura, mas não parece vir ao caso.</translation>
    </message>
    <message>
        <source>It is a lasting preference, rule or personal detail that bears on this.</source>
        <translation>É uma preferência, regra ou informação pessoal duradoura que vem ao caso.</translation>
    </message>
    <message>
        <source>It is about the same subject.</source>
        <translation>Trata do mesmo assunto.</translation>
    </message>
    <message>
        <source>It is about something else.</source>
        <translation>Trata de outro assunto.</translation>
    </message>
    <message>
        <source>It is from the time asked about.</source>
        <translation>É do período sobre o qual se perguntou.</translation>
    </message>
    <message>
        <source>The words around it match the prompt.</source>
        <translation>As palavras ao redor correspondem ao prompt.</translation>
    </message>
    <message>
        <source>Its subject is loosely related.</source>
        <translation>O assunto tem uma relação distante.</translation>
    </message>
    <message>
        <source>It has no word of the prompt.</source>
        <translation>Não tem nenhuma palavra do prompt.</translation>
    </message>
    <message>
        <source>It is general advice, which the model can give again.</source>
        <translation>É um conselho genérico, que o modelo pode dar de novo.</translation>
    </message>
    <message>
        <source>The prompt seems to need no memory.</source>
        <translation>O prompt não parece precisar de memória.</translation>
    </message>
    <message>
        <source>Its trust is %1.</source>
        <translation>A confiança é de %1.</translation>
    </message>
    <message>
        <source>It corrects something that matches the prompt.</source>
        <translation>Corrige algo que corresponde ao prompt.</translation>
    </message>
    <message>
        <source>It was learned from words that bear on the prompt.</source>
        <translation>Foi aprendido de palavras que têm a ver com o prompt.</translation>
    </message>
    <message>
        <source>It is the question that another item answers.</source>
        <translation>É a pergunta a que outro item responde.</translation>
    </message>
    <message>
        <source>It answers the question in another item.</source>
        <translation>Responde à pergunta de outro item.</translation>
    </message>
    <message>
        <source>%1 must be a date such as 2025-03-14, with a time if you like.</source>
        <translation>%1 deve ser uma data como 2025-03-14, com hora se quiser.</translation>
    </message>
    <message>
        <source>until must not be before since.</source>
        <translation>until não pode ser anterior a since.</translation>
    </message>
    <message>
        <source>The project that is worked on, or for search the one to search in.</source>
        <translation>O projeto em que se trabalha ou, na busca, aquele em que buscar.</translation>
    </message>
    <message>
        <source>Show the rules and details that a session opens with, and change which.</source>
        <translation>Mostra as regras e os detalhes com que uma sessão começa, e muda quais são.</translation>
    </message>
    <message>
        <source>List the projects, rename or merge them, or move a fact to one.</source>
        <translation>Lista, renomeia ou mescla os projetos, ou move um fato para um deles.</translation>
    </message>
    <message>
        <source>fact %1</source>
        <translation>fato %1</translation>
    </message>
    <message>
        <source>session %1</source>
        <translation>sessão %1</translation>
    </message>
    <message>
        <source>entered in the window</source>
        <translation>inserido na janela</translation>
    </message>
    <message>
        <source>from no session</source>
        <translation>de nenhuma sessão</translation>
    </message>
    <message>
        <source>a later fact disagrees</source>
        <translation>um fato posterior discorda</translation>
    </message>
    <message>
        <source>Standing rules:</source>
        <translation>Regras permanentes:</translation>
    </message>
    <message>
        <source>Never to be missed:</source>
        <translation>Nunca pode faltar:</translation>
    </message>
    <message>
        <source>Pinned:</source>
        <translation>Fixados:</translation>
    </message>
    <message>
        <source>Rules in %1:</source>
        <translation>Regras em %1:</translation>
    </message>
    <message>
        <source>Facts in %1:</source>
        <translation>Fatos em %1:</translation>
    </message>
    <message>
        <source>The profile is empty. Tell an agent a rule, such as “From now on, answer briefly”, or pin a fact.</source>
        <translation>O perfil está vazio. Diga uma regra a um agente, como “De agora em diante, responda de forma breve”, ou fixe um fato.</translation>
    </message>
    <message>
        <source>%L1 of %L2 characters.</source>
        <translation>%L1 de %L2 caracteres.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln more fact(s) had no room, and come when a prompt needs them.</source>
        <translation>
            <numerusform>Mais %Ln fato não coube, e entra quando um prompt precisar dele.</numerusform>
            <numerusform>Mais %Ln fatos não couberam, e entram quando um prompt precisar deles.</numerusform>
        </translation>
    </message>
    <message>
        <source>also called %1</source>
        <translation>também chamado %1</translation>
    </message>
    <message>
        <source>There are no projects yet. Each folder that an agent works in becomes one.</source>
        <translation>Ainda não há projetos. Cada pasta em que um agente trabalha se torna um.</translation>
    </message>
    <message>
        <source>It is out of the profile. A prompt can still recall it.</source>
        <translation>Está fora do perfil. Um prompt ainda pode trazê-lo.</translation>
    </message>
    <message>
        <source>It is pinned.</source>
        <translation>Está fixado.</translation>
    </message>
    <message>
        <source>It is no longer hidden.</source>
        <translation>Não está mais oculto.</translation>
    </message>
    <message>
        <source>Give nothing, or pin, unpin, hide or show with a fact&apos;s id.</source>
        <translation>Não informe nada, ou informe pin, unpin, hide ou show com o id de um fato.</translation>
    </message>
    <message>
        <source>It is renamed.</source>
        <translation>Foi renomeado.</translation>
    </message>
    <message>
        <source>They are one project. To take that back: memoryctl project split %1</source>
        <translation>Agora são um só projeto. Para desfazer: memoryctl project split %1</translation>
    </message>
    <message>
        <source>It is a project of its own again.</source>
        <translation>Voltou a ser um projeto à parte.</translation>
    </message>
    <message>
        <source>It is moved.</source>
        <translation>Foi movido.</translation>
    </message>
    <message>
        <source>Give list, rename or merge with two names, split with one, or move with a fact&apos;s id and a name or none.</source>
        <translation>Informe list, rename ou merge com dois nomes, split com um, ou move com o id de um fato e um nome ou nenhum.</translation>
    </message>
    <message>
        <source>Budget for the profile</source>
        <translation>Orçamento do perfil</translation>
    </message>
    <message>
        <source>The most characters of rules and vital details that a session opens with. 0 turns it off.</source>
        <translation>O máximo de caracteres de regras e detalhes vitais com que uma sessão começa. 0 desativa.</translation>
    </message>
    <message>
        <source>%1 spent all its room on reasoning, and gave no answer.</source>
        <translation>%1 gastou todo o espaço raciocinando e não deu resposta.</translation>
    </message>
    <message>
        <source>Another project&apos;s rules and values go in only when the prompt names that project.</source>
        <translation>As regras e os valores de outro projeto só entram quando o prompt cita esse projeto.</translation>
    </message>
    <message>
        <source>It is from this project.</source>
        <translation>É deste projeto.</translation>
    </message>
    <message>
        <source>It says what came of another item.</source>
        <translation>Diz no que resultou outro item.</translation>
    </message>
    <message>
        <source>It shows where the work was left.</source>
        <translation>Mostra onde o trabalho parou.</translation>
    </message>
    <message>
        <source>Another project&apos;s</source>
        <translation>De outro projeto</translation>
    </message>
    <message>
        <source>hidden from the profile</source>
        <translation>oculto do perfil</translation>
    </message>
    <message>
        <source>no longer hidden</source>
        <translation>não mais oculto</translation>
    </message>
    <message>
        <source>moved out of its project</source>
        <translation>retirado do seu projeto</translation>
    </message>
    <message>
        <source>moved to %1</source>
        <translation>movido para %1</translation>
    </message>
    <message>
        <source>%1 gave an empty answer.</source>
        <translation>%1 deu uma resposta vazia.</translation>
    </message>
    <message>
        <source>There is no project &quot;%1&quot;.</source>
        <translation>Não existe o projeto &quot;%1&quot;.</translation>
    </message>
    <message>
        <source>The new name is empty.</source>
        <translation>O novo nome está vazio.</translation>
    </message>
    <message>
        <source>There is a project &quot;%1&quot; already. Merge the two if they are one.</source>
        <translation>Já existe um projeto &quot;%1&quot;. Mescle os dois se forem o mesmo.</translation>
    </message>
    <message>
        <source>No project has been renamed or merged from &quot;%1&quot;.</source>
        <translation>Nenhum projeto foi renomeado ou mesclado a partir de &quot;%1&quot;.</translation>
    </message>
    <message>
        <source>learned from the talk</source>
        <translation>aprendido na conversa</translation>
    </message>
    <message>
        <source>proposed by the agent and agreed to</source>
        <translation>proposto pelo agente e aceito</translation>
    </message>
    <message>
        <source>Hidden</source>
        <translation>Oculto</translation>
    </message>
    <message>
        <source>A copy may remain in the backup %1 until a running host has scrubbed it. A damaged one must be deleted.</source>
        <translation>Pode restar uma cópia no backup %1 até que um host em execução o limpe. Um backup danificado precisa ser excluído.</translation>
    </message>
    <message>
        <source>Its vectors may remain on the disk of %1 until that server compacts its data. If it is away, a running host deletes them later.</source>
        <translation>Os vetores podem ficar no disco de %1 até que esse servidor compacte seus dados. Se ele estiver fora do ar, um host em execução os exclui depois.</translation>
    </message>
    <message>
        <source>Leave out of the wiki</source>
        <translation>Deixar fora da wiki</translation>
    </message>
    <message>
        <source>Patterns as in a .gitignore, with commas between, such as Journal/, *.private.md.</source>
        <translation>Padrões como os de um .gitignore, separados por vírgulas, como Diário/, *.privado.md.</translation>
    </message>
    <message>
        <source>(set for %1)</source>
        <translation>(definida para %1)</translation>
    </message>
    <message>
        <source>%1 was stored for %2, so it is not sent to %3. Set it again for that server, or empty it.</source>
        <translation>%1 foi guardada para %2, por isso não é enviada a %3. Defina-a de novo para esse servidor ou deixe-a vazia.</translation>
    </message>
    <message>
        <source>It is not text: line %1 has a NUL byte.</source>
        <translation>Não é texto: a linha %1 tem um byte NUL.</translation>
    </message>
    <message>
        <source>Its encoding cannot be told: line %1 has bytes that are not UTF-8. Mend them, or save it as UTF-8.</source>
        <translation>Não é possível identificar a codificação: a linha %1 tem bytes que não são UTF-8. Corrija-os ou salve o arquivo como UTF-8.</translation>
    </message>
    <message>
        <source>%1 cannot be read. %2</source>
        <translation>Não é possível ler %1. %2</translation>
    </message>
    <message>
        <source>Give one of: text, fact_id, message_id.</source>
        <translation>Informe um destes: text, fact_id, message_id.</translation>
    </message>
    <message>
        <source>That is in %1 records, and an agent may forget %2 at once. Name it more closely, or ask the user to run `memoryctl forget`.</source>
        <translation>Isso está em %1 registros, e um agente pode esquecer %2 de uma vez. Seja mais específico ou peça ao usuário que execute `memoryctl forget`.</translation>
    </message>
    <message>
        <source>Until then it is left as it is, and no agent is given it.</source>
        <translation>Até lá, ele fica como está, e nenhum agente o recebe.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln page(s) of the wiki cannot be read.</source>
        <translation>
            <numerusform>%Ln página da wiki não pode ser lida.</numerusform>
            <numerusform>%Ln páginas da wiki não podem ser lidas.</numerusform>
        </translation>
    </message>
    <message>
        <source>The user has asked for this not to be remembered, so nothing was stored.</source>
        <translation>O usuário pediu que isto não fosse lembrado, por isso nada foi guardado.</translation>
    </message>
    <message>
        <source>%1 was moved, replaced or deleted while it was open, so nothing more is stored. Restart Memory OS.</source>
        <translation>%1 foi movido, substituído ou excluído enquanto estava aberto, por isso nada mais é guardado. Reinicie o Memory OS.</translation>
    </message>
    <message>
        <source>another program has written over it (%1)</source>
        <translation>outro programa gravou por cima dele (%1)</translation>
    </message>
    <message>
        <source>its encoding cannot be told; save the file as UTF-8</source>
        <translation>não é possível identificar a codificação; salve o arquivo como UTF-8</translation>
    </message>
    <message>
        <source>Nothing is hidden under %1.</source>
        <translation>Não há nada oculto com o número %1.</translation>
    </message>
    <message>
        <source>Several people have that name: %1. Give the full name of the one you mean.</source>
        <translation>Várias pessoas têm esse nome: %1. Informe o nome completo da pessoa desejada.</translation>
    </message>
    <message>
        <source>The setting wiki.exclude leaves it out.</source>
        <translation>A configuração wiki.exclude o deixa de fora.</translation>
    </message>
    <message>
        <source>%1 cannot be read, so it is not known which notes are private.</source>
        <translation>Não é possível ler %1, por isso não se sabe quais notas são privadas.</translation>
    </message>
    <message>
        <source>It is among Obsidian&apos;s excluded files.</source>
        <translation>Está entre os arquivos excluídos do Obsidian.</translation>
    </message>
    <message>
        <source>A .gitignore leaves it out.</source>
        <translation>Um .gitignore o deixa de fora.</translation>
    </message>
    <message>
        <source>It is a copy or a package that a tool has left.</source>
        <translation>É uma cópia ou um pacote deixado por uma ferramenta.</translation>
    </message>
    <message>
        <source>What has only the name %1 stays, since it may be somebody else&apos;s. You can forget it as a text.</source>
        <translation>O que tem apenas o nome %1 permanece, pois pode ser de outra pessoa. Você pode esquecê-lo como texto.</translation>
    </message>
    <message>
        <source>No model of %1 can be used: it needs an address and, if it is hosted, an API key.</source>
        <translation>Nenhum modelo do %1 pode ser usado: é preciso um endereço e, se for hospedado, uma chave de API.</translation>
    </message>
    <message>
        <source>No agent is connected.</source>
        <translation>Nenhum agente está conectado.</translation>
    </message>
    <message>
        <source>Mend the database or the disk. The agent keeps its turns and sends them again.</source>
        <translation>Repare o banco de dados ou o disco. O agente guarda os turnos e os envia de novo.</translation>
    </message>
    <message>
        <source>Check the free space and permissions of %1. The agent keeps its turns and sends them again.</source>
        <translation>Verifique o espaço livre e as permissões de %1. O agente guarda os turnos e os envia de novo.</translation>
    </message>
    <message>
        <source>%1 is neither an export of Memory OS nor a fabric.</source>
        <translation>%1 não é uma exportação do Memory OS nem um fabric.</translation>
    </message>
    <message>
        <source>This program cannot read that agent&apos;s history.</source>
        <translation>Este programa não consegue ler o histórico desse agente.</translation>
    </message>
    <message>
        <source>The training tools are off, because they upload private data, cost money and change the agent&apos;s model. The user can turn them on in Settings, or with `memoryctl config set %1 true`.</source>
        <translation>As ferramentas de treinamento estão desativadas, pois enviam dados privados, custam dinheiro e mudam o modelo do agente. O usuário pode ativá-las em Configurações ou com `memoryctl config set %1 true`.</translation>
    </message>
    <message>
        <source>Nothing more is written to it, and the agent keeps its new turns until this is mended.</source>
        <translation>Nada mais é gravado nele, e o agente guarda os novos turnos até que isso seja corrigido.</translation>
    </message>
    <message>
        <source>There is no good backup here. Give `memoryctl restore` one from elsewhere, or move the memory.db files away and import the agent&apos;s history again.</source>
        <translation>Não há backup íntegro aqui. Passe a `memoryctl restore` um de outro local, ou mova os arquivos memory.db para outro lugar e importe de novo o histórico do agente.</translation>
    </message>
    <message>
        <source>There is no record %1 of %2 in this scope.</source>
        <translation>Não há item %1 de %2 neste escopo.</translation>
    </message>
    <message>
        <source>Lets agents upload your entries for fine-tuning, which costs money, and switch their own model.</source>
        <translation>Permite que agentes enviem seus registros para ajuste fino, o que custa dinheiro, e troquem o próprio modelo.</translation>
    </message>
    <message>
        <source>That turn was undone in the agent.</source>
        <translation>Esse turno foi desfeito no agente.</translation>
    </message>
    <message>
        <source>That file is the agent&apos;s, and no agent is connected to the profile %1.</source>
        <translation>Esse arquivo é do agente, e nenhum agente está conectado ao perfil %1.</translation>
    </message>
    <message>
        <source>it has no text</source>
        <translation>não tem texto</translation>
    </message>
    <message>
        <source>the server has fallen silent</source>
        <translation>o servidor parou de responder</translation>
    </message>
    <message>
        <source>the server hung up without an answer</source>
        <translation>o servidor encerrou a conexão sem responder</translation>
    </message>
    <message>
        <source>what it sent could not be kept</source>
        <translation>o que ele enviou não pôde ser guardado</translation>
    </message>
    <message>
        <source>it could not be reached in time</source>
        <translation>não foi possível alcançá-lo a tempo</translation>
    </message>
    <message>
        <source>Its turn was undone in the agent.</source>
        <translation>O turno dele foi desfeito no agente.</translation>
    </message>
    <message>
        <source>source must be %1 or %2.</source>
        <translation>source deve ser %1 ou %2.</translation>
    </message>
    <message>
        <source>Too many values for %1.</source>
        <translation>Valores demais para %1.</translation>
    </message>
    <message>
        <source>Qt&apos;s SQLite driver is not installed</source>
        <translation>O driver SQLite do Qt não está instalado</translation>
    </message>
    <message>
        <source>Qt&apos;s SQLite driver does not use the system&apos;s SQLite</source>
        <translation>O driver SQLite do Qt não usa o SQLite do sistema</translation>
    </message>
    <message>
        <source>No agent is connected to the profile %1: run `memoryctl connect %2`.</source>
        <translation>Nenhum agente está conectado ao perfil %1: execute `memoryctl connect %2`.</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not an agent that we know. They are: %2.</source>
        <translation>&quot;%1&quot; não é um agente que conhecemos. São eles: %2.</translation>
    </message>
    <message>
        <source>--%1 is only for Hermes.</source>
        <translation>--%1 vale apenas para o Hermes.</translation>
    </message>
    <message>
        <source>In %1:</source>
        <translation>Em %1:</translation>
    </message>
    <message numerus="yes">
        <source>Import the %Ln session(s) that %1 already has?</source>
        <translation>
            <numerusform>Importar a %Ln sessão que o %1 já tem?</numerusform>
            <numerusform>Importar as %Ln sessões que o %1 já tem?</numerusform>
        </translation>
    </message>
    <message>
        <source>This replaces the hooks that run %1.</source>
        <translation>Isto substitui os hooks que executam %1.</translation>
    </message>
    <message>
        <source>Connect %1?</source>
        <translation>Conectar o %1?</translation>
    </message>
    <message>
        <source>%1 is connected, with the profile %2.</source>
        <translation>O %1 está conectado, com o perfil %2.</translation>
    </message>
    <message>
        <source>With --json, name an agent.</source>
        <translation>Com --json, indique um agente.</translation>
    </message>
    <message>
        <source>No Hermes, Claude Code, Codex or Gemini CLI was found. Run yours once.</source>
        <translation>Nenhum Hermes, Claude Code, Codex ou Gemini CLI foi encontrado. Execute o seu uma vez.</translation>
    </message>
    <message>
        <source>%1 is disconnected. What Memory OS stored is kept.</source>
        <translation>O %1 foi desconectado. O que o Memory OS guardou permanece.</translation>
    </message>
    <message>
        <source>One is running now.</source>
        <translation>Há um em execução agora.</translation>
    </message>
    <message>
        <source>It did not answer. %1 may say why.</source>
        <translation>Ele não respondeu. %1 pode dizer por quê.</translation>
    </message>
    <message>
        <source>It is larger than %1 MiB.</source>
        <translation>Tem mais de %1 MiB.</translation>
    </message>
    <message>
        <source>It is not a JSON object.</source>
        <translation>Não é um objeto JSON.</translation>
    </message>
    <message>
        <source>Memory OS could not use this event. %1</source>
        <translation>O Memory OS não pôde usar este evento. %1</translation>
    </message>
    <message>
        <source>Usage: memoryctl hook claude-code|codex|gemini-cli</source>
        <translation>Uso: memoryctl hook claude-code|codex|gemini-cli</translation>
    </message>
    <message>
        <source>Memory OS took too long, and may not keep this turn.</source>
        <translation>O Memory OS demorou demais e talvez não guarde este turno.</translation>
    </message>
    <message>
        <source>Hermes is on this server, such as me@example.org.</source>
        <translation>O Hermes está neste servidor, como eu@example.org.</translation>
    </message>
    <message>
        <source>Hermes is in a container, so leave a host running for it.</source>
        <translation>O Hermes está em um contêiner; deixe um host em execução para ele.</translation>
    </message>
    <message>
        <source>The client also calls `memoryctl hook`, and works in this folder.</source>
        <translation>O cliente também chama `memoryctl hook` e trabalha nesta pasta.</translation>
    </message>
    <message>
        <source>Leave the agent&apos;s history where it is.</source>
        <translation>Deixa o histórico do agente onde está.</translation>
    </message>
    <message>
        <source>Make an agent use this memory. With none named, offer all that are on this machine.</source>
        <translation>Faz um agente usar esta memória. Sem nome, oferece todos os desta máquina.</translation>
    </message>
    <message>
        <source>Take back what connecting changed in that agent&apos;s settings.</source>
        <translation>Desfaz o que a conexão mudou nas configurações desse agente.</translation>
    </message>
    <message>
        <source>Import an agent&apos;s history, ChatGPT&apos;s or Claude&apos;s export, a memory_store.db, a fabric folder or an export of ours. Safe to repeat.</source>
        <translation>Importa o histórico de um agente, a exportação do ChatGPT ou do Claude, um memory_store.db, uma pasta de fabric ou uma exportação nossa. Pode ser repetido.</translation>
    </message>
    <message>
        <source>Serve that agent&apos;s event on standard input. It always exits 0.</source>
        <translation>Atende ao evento desse agente na entrada padrão. Sempre termina com 0.</translation>
    </message>
    <message>
        <source>Usage: memoryctl [--home DIR] COMMAND

Long-term memory for Hermes and your other agents.

Commands:</source>
        <translation>Uso: memoryctl [--home PASTA] COMANDO

Memória de longo prazo para o Hermes e seus outros agentes.

Comandos:</translation>
    </message>
    <message>
        <source>Long-term memory for Hermes and your other agents.</source>
        <translation>Memória de longo prazo para o Hermes e seus outros agentes.</translation>
    </message>
    <message>
        <source>Cannot change %1: %2. Nothing was changed.</source>
        <translation>Não é possível alterar %1: %2. Nada foi alterado.</translation>
    </message>
    <message>
        <source>its %1 is not of the kind that it should be</source>
        <translation>seu %1 não é do tipo esperado</translation>
    </message>
    <message>
        <source>%1 cannot be read: %2.</source>
        <translation>%1 não pode ser lido: %2.</translation>
    </message>
    <message>
        <source>Our hooks are no longer in %1.</source>
        <translation>Nossos hooks não estão mais em %1.</translation>
    </message>
    <message>
        <source>Its hooks run %1, which is no longer there.</source>
        <translation>Os hooks dele executam %1, que não existe mais.</translation>
    </message>
    <message>
        <source>Hooks are turned off in %1.</source>
        <translation>Os hooks estão desativados em %1.</translation>
    </message>
    <message>
        <source>Codex runs no hook until you have trusted it: start Codex, and review them with /hooks.</source>
        <translation>O Codex só executa um hook depois que você confia nele: inicie o Codex e revise-os com /hooks.</translation>
    </message>
    <message>
        <source>Start a new session of Gemini CLI. It runs hooks only in folders that you trust.</source>
        <translation>Inicie uma nova sessão do Gemini CLI. Ele só executa hooks em pastas em que você confia.</translation>
    </message>
    <message>
        <source>Start a new session of %1.</source>
        <translation>Inicie uma nova sessão do %1.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln request(s) of hooks wait in %1, since no host answered them.</source>
        <translation>
            <numerusform>%Ln pedido de hook aguarda em %1, pois nenhum host respondeu.</numerusform>
            <numerusform>%Ln pedidos de hooks aguardam em %1, pois nenhum host respondeu.</numerusform>
        </translation>
    </message>
    <message>
        <source>The window or `memoryctl serve` takes them in. If neither starts, %1 may say why.</source>
        <translation>A janela ou `memoryctl serve` os recebe. Se nenhum iniciar, %1 pode dizer por quê.</translation>
    </message>
    <message>
        <source>Import the agent&apos;s own history to get them, then delete %1.</source>
        <translation>Importe o histórico do próprio agente para obtê-los e depois exclua %1.</translation>
    </message>
    <message>
        <source>%1 is not using this memory. %2</source>
        <translation>O %1 não está usando esta memória. %2</translation>
    </message>
    <message>
        <source>%1 has no transcripts of %2.</source>
        <translation>%1 não tem transcrições do %2.</translation>
    </message>
    <message>
        <source>Its session_id is empty.</source>
        <translation>O session_id está vazio.</translation>
    </message>
    <message>
        <source>Memory OS did not keep this turn. %1</source>
        <translation>O Memory OS não guardou este turno. %1</translation>
    </message>
    <message>
        <source>Memory OS may not keep this turn. %1</source>
        <translation>O Memory OS talvez não guarde este turno. %1</translation>
    </message>
    <message>
        <source>Memory OS is not working. Turns are kept, and stored once it is back. `memoryctl doctor` says more. %1</source>
        <translation>O Memory OS não está funcionando. Os turnos são mantidos e serão guardados quando ele voltar. `memoryctl doctor` diz mais. %1</translation>
    </message>
    <message>
        <source>it is not valid JSON at line %1 (%2)</source>
        <translation>não é JSON válido na linha %1 (%2)</translation>
    </message>
    <message>
        <source>its %1 is not written as tables, one for each; change it by hand</source>
        <translation>seu %1 não está escrito como tabelas, uma para cada; altere-o à mão</translation>
    </message>
    <message>
        <source>it is not valid TOML at line %1 (%2)</source>
        <translation>não é TOML válido na linha %1 (%2)</translation>
    </message>
    <message>
        <source>Left out line %1 of %2: %3.</source>
        <translation>A linha %1 de %2 ficou de fora: %3.</translation>
    </message>
    <message>
        <source>Left out the rest of %1: %2.</source>
        <translation>O restante de %1 ficou de fora: %2.</translation>
    </message>
    <message>
        <source>its conversations unpack to more than the limit of %1 GiB</source>
        <translation>suas conversas, descompactadas, passam do limite de %1 GiB</translation>
    </message>
    <message>
        <source>Cannot import %1: %2.</source>
        <translation>Não é possível importar %1: %2.</translation>
    </message>
    <message>
        <source>%1 only lists the parts of Claude&apos;s export. Download the one named conversations from the link in it, and import that zip.</source>
        <translation>%1 apenas lista as partes da exportação do Claude. Baixe a chamada conversations pelo link que há nele e importe esse zip.</translation>
    </message>
    <message>
        <source>it has no conversations.json, so it is not ChatGPT&apos;s or Claude&apos;s export</source>
        <translation>não tem conversations.json, portanto não é uma exportação do ChatGPT nem do Claude</translation>
    </message>
    <message>
        <source>Left out conversation %1 of %2: %3.</source>
        <translation>A conversa %1 de %2 ficou de fora: %3.</translation>
    </message>
    <message>
        <source>it is not a conversation of ChatGPT or Claude</source>
        <translation>não é uma conversa do ChatGPT nem do Claude</translation>
    </message>
    <message>
        <source>it has no id</source>
        <translation>não tem id</translation>
    </message>
    <message>
        <source>it has no date</source>
        <translation>não tem data</translation>
    </message>
    <message>
        <source>You may not write to %1. If Hermes runs in Docker, start it with -e HERMES_UID=$(id -u) -e HERMES_GID=$(id -g), and make that folder yours again.</source>
        <translation>Você não pode gravar em %1. Se o Hermes roda no Docker, inicie-o com -e HERMES_UID=$(id -u) -e HERMES_GID=$(id -g) e torne essa pasta sua de novo.</translation>
    </message>
    <message>
        <source>The Hermes in %1 lists memoryos under plugins.disabled. Releases after 0.19 then neither recall nor store anything.</source>
        <translation>O Hermes em %1 lista memoryos em plugins.disabled. As versões posteriores à 0.19 então não recuperam nem guardam nada.</translation>
    </message>
    <message>
        <source>Take it out of that list in config.yaml, or run `hermes plugins enable memoryos`.</source>
        <translation>Tire-o dessa lista no config.yaml ou execute `hermes plugins enable memoryos`.</translation>
    </message>
    <message>
        <source>That Hermes cannot start Memory OS, so keep the window or `memoryctl serve` running.</source>
        <translation>Esse Hermes não pode iniciar o Memory OS; mantenha a janela ou `memoryctl serve` em execução.</translation>
    </message>
    <message>
        <source>The tunnel to the Hermes in %1 is down. %2</source>
        <translation>O túnel para o Hermes em %1 caiu. %2</translation>
    </message>
    <message>
        <source>Until it is up, nothing is recalled there, and its turns wait.</source>
        <translation>Até que volte, nada é recuperado lá, e os turnos dele aguardam.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln turn(s) of the Hermes in %1 did not reach this memory.</source>
        <translation>
            <numerusform>%Ln turno do Hermes em %1 não chegou a esta memória.</numerusform>
            <numerusform>%Ln turnos do Hermes em %1 não chegaram a esta memória.</numerusform>
        </translation>
    </message>
    <message>
        <source>They are kept, and Hermes sends them with its next turn.</source>
        <translation>Eles são mantidos, e o Hermes os envia com o próximo turno.</translation>
    </message>
    <message>
        <source>The tunnel is closed, but the plugin is still there. %1</source>
        <translation>O túnel foi fechado, mas o plugin continua lá. %1</translation>
    </message>
    <message>
        <source>Cannot start ssh. Install the OpenSSH client.</source>
        <translation>Não é possível iniciar o ssh. Instale o cliente OpenSSH.</translation>
    </message>
    <message>
        <source>`ssh %1` must work without asking for anything.</source>
        <translation>`ssh %1` precisa funcionar sem perguntar nada.</translation>
    </message>
    <message>
        <source>The connection ended.</source>
        <translation>A conexão terminou.</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a server as ssh takes it, such as me@example.org.</source>
        <translation>&quot;%1&quot; não é um servidor como o ssh o aceita, como eu@example.org.</translation>
    </message>
    <message>
        <source>There is no Hermes home at %1. Run Hermes once, or name it with --hermes-home.</source>
        <translation>Não há pasta do Hermes em %1. Execute o Hermes uma vez ou indique-a com --hermes-home.</translation>
    </message>
    <message>
        <source>Cannot pack the plugin with tar.</source>
        <translation>Não é possível empacotar o plugin com o tar.</translation>
    </message>
    <message>
        <source>The spool, %1, is full.</source>
        <translation>A fila, %1, está cheia.</translation>
    </message>
    <message>
        <source>The spool is being replayed.</source>
        <translation>A fila está sendo reenviada.</translation>
    </message>
    <message>
        <source>it is damaged or cut short (%1)</source>
        <translation>está danificado ou incompleto (%1)</translation>
    </message>
    <message>
        <source>it unpacks to more than it says</source>
        <translation>descompactado, é maior do que declara</translation>
    </message>
    <message>
        <source>it is not a JSON list of objects</source>
        <translation>não é uma lista JSON de objetos</translation>
    </message>
    <message>
        <source>it is not UTF-8 text</source>
        <translation>não é texto UTF-8</translation>
    </message>
    <message>
        <source>It is not a hook&apos;s request.</source>
        <translation>Não é um pedido de hook.</translation>
    </message>
    <message>
        <source>This socket serves only hooks and tools.</source>
        <translation>Este socket atende apenas a hooks e ferramentas.</translation>
    </message>
    <message>
        <source>Agents</source>
        <translation>Agentes</translation>
    </message>
    <message>
        <source>Connect one in the window, or with `memoryctl connect`.</source>
        <translation>Conecte um na janela ou com `memoryctl connect`.</translation>
    </message>
    <message>
        <source>Tools for agents</source>
        <translation>Ferramentas para os agentes</translation>
    </message>
    <message>
        <source>Whoever uses the web front end</source>
        <translation>Quem usa a interface web</translation>
    </message>
    <message>
        <source>it has comments, so that %1 ignores all of it</source>
        <translation>tem comentários, e por isso %1 o ignora por inteiro</translation>
    </message>
    <message>
        <source>The demo opens in a window of its own in a moment.</source>
        <translation>A demonstração abre em uma janela própria em instantes.</translation>
    </message>
    <message>
        <source>The demo could not be started.</source>
        <translation>Não foi possível iniciar a demonstração.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln file(s) among the work notes cannot be read as an entry.</source>
        <translation>
            <numerusform>%Ln arquivo das notas de trabalho não pode ser lido como registro.</numerusform>
            <numerusform>%Ln arquivos das notas de trabalho não podem ser lidos como registros.</numerusform>
        </translation>
    </message>
    <message>
        <source>Such files are left as they are, and text is still found. The Work Notes page&apos;s report lists them.</source>
        <translation>Esses arquivos ficam como estão, e o texto ainda é encontrado. O relatório da página Notas de trabalho os lista.</translation>
    </message>
    <message>
        <source>No prompt of that profile or person can be given this item as it is now.</source>
        <translation>Nenhum prompt desse perfil ou dessa pessoa pode receber este item como ele está agora.</translation>
    </message>
    <message>
        <source>That lesson has gone with something that was forgotten.</source>
        <translation>Essa lição se foi junto com algo que foi esquecido.</translation>
    </message>
    <message>
        <source>Missing properties</source>
        <translation>Propriedades ausentes</translation>
    </message>
    <message>
        <source>Folder of work notes</source>
        <translation>Pasta das notas de trabalho</translation>
    </message>
    <message>
        <source>Write what a session decided and solved into the work notes.</source>
        <translation>Escreve nas notas de trabalho o que uma sessão decidiu e resolveu.</translation>
    </message>
    <message>
        <source>Lets automation write its own pages and lists. A folder that you choose is never curated until you turn that on for it.</source>
        <translation>Deixa a automação escrever as próprias páginas e listas. Uma pasta escolhida por você só tem curadoria depois que você a liga para ela.</translation>
    </message>
    <message>
        <source>Each costs room in every request. Left automatic, those for work notes come once they are in use, and a connection of version 0.1 keeps all.</source>
        <translation>Cada uma ocupa espaço em toda solicitação. No automático, as das notas de trabalho entram quando elas estão em uso, e uma conexão da versão 0.1 mantém todas.</translation>
    </message>
    <message>
        <source>%1 leads out of the folder of work notes, so it is not written to.</source>
        <translation>%1 leva para fora da pasta das notas de trabalho, por isso não é gravado.</translation>
    </message>
    <message>
        <source>The folder of work notes, %1, is missing or cannot be read.</source>
        <translation>A pasta das notas de trabalho, %1, não existe ou não pode ser lida.</translation>
    </message>
    <message>
        <source>%1 has those words already.</source>
        <translation>%1 já tem essas palavras.</translation>
    </message>
    <message>
        <source>The vault&apos;s folder for attachments, %1, is hidden or outside it.</source>
        <translation>A pasta de anexos do cofre, %1, está oculta ou fora dele.</translation>
    </message>
    <message>
        <source>Left out by you</source>
        <translation>Deixado de fora por você</translation>
    </message>
    <message>
        <source>Irrelevant here</source>
        <translation>Irrelevante aqui</translation>
    </message>
    <message>
        <source>Wrong</source>
        <translation>Errado</translation>
    </message>
    <message>
        <source>Outdated</source>
        <translation>Desatualizado</translation>
    </message>
    <message>
        <source>Should go in</source>
        <translation>Deve entrar</translation>
    </message>
    <message>
        <source>Always included</source>
        <translation>Sempre incluído</translation>
    </message>
    <message>
        <source>its kind, source or text is missing</source>
        <translation>falta o tipo, a origem ou o texto</translation>
    </message>
    <message>
        <source>You asked for it.</source>
        <translation>Você o pediu.</translation>
    </message>
    <message>
        <source>You marked it irrelevant to such a prompt.</source>
        <translation>Você o marcou como irrelevante para um prompt assim.</translation>
    </message>
    <message>
        <source>You marked it wrong.</source>
        <translation>Você o marcou como errado.</translation>
    </message>
    <message>
        <source>You marked it outdated.</source>
        <translation>Você o marcou como desatualizado.</translation>
    </message>
    <message>
        <source>You asked for it always.</source>
        <translation>Você o pediu para sempre.</translation>
    </message>
    <message>
        <source>You asked for it with such a prompt.</source>
        <translation>Você o pediu para um prompt assim.</translation>
    </message>
    <message>
        <source>for “%1”</source>
        <translation>para “%1”</translation>
    </message>
    <message>
        <source>against “%1”</source>
        <translation>contra “%1”</translation>
    </message>
    <message>
        <source>in place of “%1”</source>
        <translation>no lugar de “%1”</translation>
    </message>
    <message>
        <source>Work notes</source>
        <translation>Notas de trabalho</translation>
    </message>
    <message>
        <source>[image: %1]</source>
        <translation>[imagem: %1]</translation>
    </message>
    <message>
        <source>Read on…</source>
        <translation>Continuar lendo…</translation>
    </message>
    <message>
        <source>[%1 is not in the vault]</source>
        <translation>[%1 não está no cofre]</translation>
    </message>
    <message>
        <source>[%1 is not shown]</source>
        <translation>[%1 não é exibido]</translation>
    </message>
    <message>
        <source>Clippings</source>
        <translation>Recortes</translation>
    </message>
    <message>
        <source>The words are added at its end, with their source. A new name makes a new page.</source>
        <translation>As palavras são acrescentadas ao fim dela, com a origem. Um nome novo cria uma página nova.</translation>
    </message>
    <message>
        <source>Save to Wiki</source>
        <translation>Salvar na wiki</translation>
    </message>
    <message>
        <source>Page</source>
        <translation>Página</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Salvar</translation>
    </message>
    <message>
        <source>Saved it to the page %1</source>
        <translation>Salvo na página %1</translation>
    </message>
    <message>
        <source>Best matches first</source>
        <translation>Melhores resultados primeiro</translation>
    </message>
    <message>
        <source>It now stays out of prompts like this one</source>
        <translation>Agora fica fora de prompts como este</translation>
    </message>
    <message>
        <source>Marked it wrong; it is no longer injected</source>
        <translation>Marcado como errado; não é mais injetado</translation>
    </message>
    <message>
        <source>Marked it outdated; it is no longer injected</source>
        <translation>Marcado como desatualizado; não é mais injetado</translation>
    </message>
    <message>
        <source>It now goes with prompts like this one</source>
        <translation>Agora acompanha prompts como este</translation>
    </message>
    <message>
        <source>It now goes into every session</source>
        <translation>Agora entra em todas as sessões</translation>
    </message>
    <message>
        <source>Took the lesson back</source>
        <translation>Lição retirada</translation>
    </message>
    <message>
        <source>That is another person&apos;s conversation, so it stays out of the wiki.</source>
        <translation>Essa conversa é de outra pessoa, por isso fica fora da wiki.</translation>
    </message>
    <message>
        <source>It now goes into every session of this project</source>
        <translation>Agora entra em todas as sessões deste projeto</translation>
    </message>
    <message>
        <source>%1 is not a Hermes home or any history that can be imported: %2.</source>
        <translation>%1 não é uma pasta do Hermes nem um histórico que possa ser importado: %2.</translation>
    </message>
    <message numerus="yes">
        <source>It begins by writing %Ln page(s) of its own.</source>
        <translation>
            <numerusform>Começa escrevendo %Ln página própria.</numerusform>
            <numerusform>Começa escrevendo %Ln páginas próprias.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>For your pages it makes %Ln proposal(s), and changes nothing until you accept.</source>
        <translation>
            <numerusform>Para as suas páginas faz %Ln proposta, e não muda nada até você aceitar.</numerusform>
            <numerusform>Para as suas páginas faz %Ln propostas, e não muda nada até você aceitar.</numerusform>
        </translation>
    </message>
    <message>
        <source>The chat model then makes further pages from sessions and from raw/.</source>
        <translation>Depois, o modelo de chat faz outras páginas a partir das sessões e de raw/.</translation>
    </message>
    <message>
        <source>Proposes for %1: %2</source>
        <translation>Propõe para %1: %2</translation>
    </message>
    <message>
        <source>Writes %1: %2</source>
        <translation>Escreve %1: %2</translation>
    </message>
</context>
<context>
    <name>mos::AboutMePage</name>
    <message>
        <source>About Me</source>
        <translation>Sobre mim</translation>
    </message>
    <message>
        <source>View</source>
        <translation>Exibição</translation>
    </message>
    <message>
        <source>What Agents Know</source>
        <translation>O que os agentes sabem</translation>
    </message>
    <message>
        <source>Suggestions</source>
        <translation>Sugestões</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Perfil</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>Projeto</translation>
    </message>
    <message>
        <source>Agent</source>
        <translation>Agente</translation>
    </message>
    <message>
        <source>Add a Line…</source>
        <translation>Adicionar uma linha…</translation>
    </message>
    <message>
        <source>Outside any project</source>
        <translation>Fora de qualquer projeto</translation>
    </message>
    <message>
        <source>For Hermes</source>
        <translation>Para o Hermes</translation>
    </message>
    <message>
        <source>For other agents</source>
        <translation>Para outros agentes</translation>
    </message>
    <message>
        <source>What a new session is told</source>
        <translation>O que uma sessão nova recebe</translation>
    </message>
    <message>
        <source>A new session is told</source>
        <translation>Uma sessão nova recebe</translation>
    </message>
    <message>
        <source>Suggestions (%L1)</source>
        <translation>Sugestões (%L1)</translation>
    </message>
    <message>
        <source>Rules and details: %L1 of %L2 characters</source>
        <translation>Regras e detalhes: %L1 de %L2 caracteres</translation>
    </message>
    <message>
        <source>Add a Line</source>
        <translation>Adicionar uma linha</translation>
    </message>
    <message>
        <source>Added the line</source>
        <translation>Linha adicionada</translation>
    </message>
</context>
<context>
    <name>mos::ActivityChart</name>
    <message numerus="yes">
        <source>%Ln turn(s) captured</source>
        <translation>
            <numerusform>%Ln turno capturado</numerusform>
            <numerusform>%Ln turnos capturados</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln injection(s)</source>
        <translation>
            <numerusform>%Ln injeção</numerusform>
            <numerusform>%Ln injeções</numerusform>
        </translation>
    </message>
    <message>
        <source>Turns and injections</source>
        <translation>Turnos e injeções</translation>
    </message>
    <message>
        <source>Nothing in this period</source>
        <translation>Nada neste período</translation>
    </message>
</context>
<context>
    <name>mos::ActivityPage</name>
    <message>
        <source>Activity</source>
        <translation>Atividade</translation>
    </message>
    <message>
        <source>View</source>
        <translation>Exibição</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>Tarefas</translation>
    </message>
    <message>
        <source>Upkeep</source>
        <translation>Manutenção</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>Alterações</translation>
    </message>
    <message>
        <source>Archive</source>
        <translation>Arquivados</translation>
    </message>
    <message>
        <source>Backups</source>
        <translation>Backups</translation>
    </message>
    <message>
        <source>Model Use</source>
        <translation>Uso do modelo</translation>
    </message>
</context>
<context>
    <name>mos::AgentsCard</name>
    <message>
        <source>Agents</source>
        <translation>Agentes</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>Outro</translation>
    </message>
    <message>
        <source>Connected</source>
        <translation>Conectado</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>Não conectado</translation>
    </message>
    <message numerus="yes">
        <source>%Ln session(s)</source>
        <translation>
            <numerusform>%Ln sessão</numerusform>
            <numerusform>%Ln sessões</numerusform>
        </translation>
    </message>
    <message>
        <source>None has a session there.</source>
        <translation>Nenhum tem sessão aí.</translation>
    </message>
</context>
<context>
    <name>mos::AgentsDialog</name>
    <message>
        <source>%1 is disconnected. What Memory OS stored is kept.</source>
        <translation>O %1 foi desconectado. O que o Memory OS guardou permanece.</translation>
    </message>
    <message>
        <source>%1 is connected.</source>
        <translation>O %1 está conectado.</translation>
    </message>
    <message>
        <source>What will change</source>
        <translation>O que vai mudar</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>Aplicar</translation>
    </message>
    <message>
        <source>Connect Agents</source>
        <translation>Conectar agentes</translation>
    </message>
    <message>
        <source>The agents that you tick share one memory: what you tell one of them, the others know.</source>
        <translation>Os agentes que você marcar compartilham uma memória: o que você diz a um, os outros sabem.</translation>
    </message>
    <message>
        <source>Not found on this machine</source>
        <translation>Não encontrado nesta máquina</translation>
    </message>
    <message>
        <source>Connected, in %1</source>
        <translation>Conectado, em %1</translation>
    </message>
    <message>
        <source>Set Up &amp;Hermes…</source>
        <translation>Configurar o &amp;Hermes…</translation>
    </message>
    <message>
        <source>It uses another memory: %1</source>
        <translation>Usa outra memória: %1</translation>
    </message>
    <message numerus="yes">
        <source>Import its %Ln session(s)</source>
        <translation>
            <numerusform>Importar %Ln sessão</numerusform>
            <numerusform>Importar %Ln sessões</numerusform>
        </translation>
    </message>
    <message>
        <source>The changes for Hermes are shown in the next step.</source>
        <translation>As mudanças para o Hermes aparecem na próxima etapa.</translation>
    </message>
    <message>
        <source>Nothing.</source>
        <translation>Nada.</translation>
    </message>
</context>
<context>
    <name>mos::ArchiveView</name>
    <message>
        <source>Archive</source>
        <translation>Arquivados</translation>
    </message>
    <message>
        <source>These are no longer injected. A search still finds them.</source>
        <translation>Estes itens não são mais injetados. A busca ainda os encontra.</translation>
    </message>
    <message>
        <source>Nothing has been archived.</source>
        <translation>Nada foi arquivado.</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>Mostrar</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>Restaurar</translation>
    </message>
    <message>
        <source>Took it out of the archive</source>
        <translation>Item desarquivado</translation>
    </message>
</context>
<context>
    <name>mos::BackupsView</name>
    <message>
        <source>Backups</source>
        <translation>Backups</translation>
    </message>
    <message>
        <source>There is no backup yet.</source>
        <translation>Ainda não há backup.</translation>
    </message>
    <message>
        <source>Back Up Now</source>
        <translation>Fazer backup</translation>
    </message>
    <message>
        <source>Backed up to %1.</source>
        <translation>Backup feito em %1.</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>Exportar…</translation>
    </message>
    <message>
        <source>Restore…</source>
        <translation>Restaurar…</translation>
    </message>
    <message>
        <source>This takes the memory back to %1. Its present state is set aside first. What has been forgotten since then stays forgotten.</source>
        <translation>Isto faz a memória voltar a %1. Antes, o estado atual é guardado à parte. O que foi esquecido desde então continua esquecido.</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>Restaurar</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>Excluir…</translation>
    </message>
    <message>
        <source>Delete the backup of %1? It cannot be undone.</source>
        <translation>Excluir o backup de %1? Isto não pode ser desfeito.</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Excluir</translation>
    </message>
    <message>
        <source>On request</source>
        <translation>Solicitado</translation>
    </message>
    <message>
        <source>Scheduled</source>
        <translation>Agendado</translation>
    </message>
    <message>
        <source>Before an upgrade</source>
        <translation>Antes de uma atualização</translation>
    </message>
    <message>
        <source>Set aside by a restore</source>
        <translation>Guardado por uma restauração</translation>
    </message>
    <message>
        <source>Export into a New Folder in…</source>
        <translation>Exportar para uma nova pasta em…</translation>
    </message>
    <message>
        <source>Exported to %1.</source>
        <translation>Exportado para %1.</translation>
    </message>
    <message>
        <source>Copies of the memory&apos;s own folder, verified when they are made. A wiki or work notes that you keep in another folder are not in them.</source>
        <translation>Cópias da pasta da própria memória, verificadas ao serem feitas. Uma wiki ou notas de trabalho guardadas em outra pasta não estão nelas.</translation>
    </message>
</context>
<context>
    <name>mos::Banner</name>
    <message>
        <source>Progress</source>
        <translation>Progresso</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>Dispensar</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Cancelar</translation>
    </message>
</context>
<context>
    <name>mos::CandidateModel</name>
    <message>
        <source>Closeness in meaning: %1, where 0 is unrelated and 1 a typical match.</source>
        <translation>Proximidade de significado: %1, sendo 0 sem relação e 1 uma correspondência típica.</translation>
    </message>
    <message>
        <source>Its own keywords score %1, and %2 with its meaning, neighbours, speaker and date. With no rival, its chance of being needed would be %3.</source>
        <translation>Suas palavras-chave pontuam %1, e %2 com significado, vizinhos, falante e data. Sem rivais, a chance de ser necessário seria de %3.</translation>
    </message>
</context>
<context>
    <name>mos::ChangeList</name>
    <message numerus="yes">
        <source>%1, and %Ln more</source>
        <translation>
            <numerusform>%1 e mais %Ln</numerusform>
            <numerusform>%1 e mais %Ln</numerusform>
        </translation>
    </message>
    <message>
        <source>Added</source>
        <translation>Adicionado</translation>
    </message>
    <message>
        <source>Edited</source>
        <translation>Editado</translation>
    </message>
    <message>
        <source>Deleted</source>
        <translation>Excluído</translation>
    </message>
    <message>
        <source>Restored</source>
        <translation>Restaurado</translation>
    </message>
    <message>
        <source>Rated</source>
        <translation>Avaliado</translation>
    </message>
    <message>
        <source>Reviewed</source>
        <translation>Revisado</translation>
    </message>
    <message>
        <source>Superseded</source>
        <translation>Substituído</translation>
    </message>
    <message>
        <source>Merged</source>
        <translation>Mesclado</translation>
    </message>
    <message>
        <source>Split</source>
        <translation>Separado</translation>
    </message>
    <message>
        <source>Archived</source>
        <translation>Arquivado</translation>
    </message>
    <message>
        <source>Reflected</source>
        <translation>Analisado</translation>
    </message>
    <message>
        <source>by you</source>
        <translation>por você</translation>
    </message>
    <message>
        <source>by the agent</source>
        <translation>pelo agente</translation>
    </message>
    <message>
        <source>automatically</source>
        <translation>automaticamente</translation>
    </message>
    <message>
        <source>by upkeep</source>
        <translation>pela manutenção</translation>
    </message>
    <message>
        <source>%1, undone</source>
        <translation>%1, desfeito</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>Alterações</translation>
    </message>
    <message>
        <source>Show Fact</source>
        <translation>Mostrar fato</translation>
    </message>
    <message>
        <source>Nothing has been changed yet.</source>
        <translation>Nada foi alterado ainda.</translation>
    </message>
    <message>
        <source>What was done to the memory, by you, the agent, learning or upkeep.</source>
        <translation>O que foi feito na memória por você, pelo agente, pelo aprendizado ou pela manutenção.</translation>
    </message>
    <message>
        <source>Redo This</source>
        <translation>Refazer</translation>
    </message>
    <message>
        <source>Undo This</source>
        <translation>Desfazer</translation>
    </message>
    <message>
        <source>Made the change again</source>
        <translation>Alteração refeita</translation>
    </message>
    <message>
        <source>Took the change back</source>
        <translation>Alteração desfeita</translation>
    </message>
    <message>
        <source>Learned from history again</source>
        <translation>Histórico reaprendido</translation>
    </message>
</context>
<context>
    <name>mos::ChatOfferBox</name>
    <message>
        <source>Learn facts</source>
        <translation>Aprender fatos</translation>
    </message>
    <message>
        <source>&amp;Learn facts:</source>
        <translation>&amp;Aprender fatos:</translation>
    </message>
    <message>
        <source>A chat model is sent new turns, within a daily budget. Settings has more providers.</source>
        <translation>Um modelo de chat recebe os novos turnos, dentro de um orçamento diário. Há mais provedores em Configurações.</translation>
    </message>
    <message>
        <source>By rules only; nothing leaves this machine</source>
        <translation>Só por regras; nada sai desta máquina</translation>
    </message>
    <message>
        <source>With Hermes&apos;s model, %1 at %2</source>
        <translation>Com o modelo do Hermes, %1 em %2</translation>
    </message>
    <message>
        <source>With %1 in your Ollama</source>
        <translation>Com %1 no seu Ollama</translation>
    </message>
    <message>
        <source>%1 (may charge)</source>
        <translation>%1 (pode cobrar)</translation>
    </message>
</context>
<context>
    <name>mos::ChecksCard</name>
    <message>
        <source>Passed</source>
        <translation>OK</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>Aviso</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Falhou</translation>
    </message>
    <message>
        <source>Run Checks</source>
        <translation>Verificar</translation>
    </message>
    <message>
        <source>Close the checks</source>
        <translation>Fechar as verificações</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>Verificações</translation>
    </message>
    <message>
        <source>Reading the whole database, and trying each part…</source>
        <translation>Lendo todo o banco de dados e testando cada parte…</translation>
    </message>
</context>
<context>
    <name>mos::ConflictView</name>
    <message>
        <source>The version on disk</source>
        <translation>A versão no disco</translation>
    </message>
    <message>
        <source>Use Mine</source>
        <translation>Usar a minha</translation>
    </message>
    <message>
        <source>Use This One</source>
        <translation>Usar esta</translation>
    </message>
</context>
<context>
    <name>mos::ConnectDialog</name>
    <message>
        <source>The plugin goes in %1.</source>
        <translation>O plugin ficará em %1.</translation>
    </message>
    <message>
        <source>In config.yaml only memory.provider changes; your comments stay.</source>
        <translation>No config.yaml, só memory.provider muda; seus comentários são mantidos.</translation>
    </message>
    <message>
        <source>The provider “%1” is switched off, as Hermes has room for one. Its data is not touched, and disconnecting brings it back.</source>
        <translation>O provedor “%1” é desativado, pois o Hermes só comporta um. Os dados dele ficam intactos, e desconectar o traz de volta.</translation>
    </message>
    <message>
        <source>The plugin is in %1.</source>
        <translation>O plugin está em %1.</translation>
    </message>
    <message>
        <source>Its memories are kept in the profile “%1”.</source>
        <translation>As memórias dele ficam no perfil “%1”.</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>Conectar</translation>
    </message>
    <message>
        <source>Disconnect</source>
        <translation>Desconectar</translation>
    </message>
    <message>
        <source>Connect Hermes</source>
        <translation>Conectar o Hermes</translation>
    </message>
    <message>
        <source>Hermes &amp;home:</source>
        <translation>Pasta do &amp;Hermes:</translation>
    </message>
    <message>
        <source>Hermes home</source>
        <translation>Pasta do Hermes</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>Procurar…</translation>
    </message>
    <message>
        <source>These people have written to Hermes through its gateway. Tick the ones who are you: they will share your memory, and everyone else keeps their own.</source>
        <translation>Estas pessoas escreveram ao Hermes pelo gateway. Marque as que são você: elas compartilharão sua memória, e as demais mantêm cada uma a sua.</translation>
    </message>
    <message>
        <source>Gateway senders who are you</source>
        <translation>Remetentes do gateway que são você</translation>
    </message>
    <message>
        <source>Choose a Hermes home</source>
        <translation>Escolha uma pasta do Hermes</translation>
    </message>
    <message>
        <source>This Hermes is connected</source>
        <translation>Este Hermes está conectado</translation>
    </message>
    <message>
        <source>What will change</source>
        <translation>O que vai mudar</translation>
    </message>
    <message>
        <source>&amp;Import the %1 that Hermes already has</source>
        <translation>&amp;Importar o que o Hermes já tem (%1)</translation>
    </message>
    <message numerus="yes">
        <source>%Ln session(s)</source>
        <translation>
            <numerusform>%Ln sessão</numerusform>
            <numerusform>%Ln sessões</numerusform>
        </translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>Aplicar</translation>
    </message>
    <message>
        <source>Hermes is connected.</source>
        <translation>O Hermes está conectado.</translation>
    </message>
    <message>
        <source>Hermes is disconnected. What Memory OS stored is kept.</source>
        <translation>O Hermes está desconectado. O que o Memory OS armazenou é mantido.</translation>
    </message>
</context>
<context>
    <name>mos::ConnectionCheck</name>
    <message>
        <source>Test Connection</source>
        <translation>Testar conexão</translation>
    </message>
    <message>
        <source>Testing…</source>
        <translation>Testando…</translation>
    </message>
</context>
<context>
    <name>mos::ConversationModel</name>
    <message>
        <source>Assistant</source>
        <translation>Assistente</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>Tarefa</translation>
    </message>
    <message>
        <source>You</source>
        <translation>Você</translation>
    </message>
    <message>
        <source>Call</source>
        <translation>Chamada</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>Saída</translation>
    </message>
</context>
<context>
    <name>mos::ConversationPane</name>
    <message>
        <source>New messages</source>
        <translation>Novas mensagens</translation>
    </message>
    <message>
        <source>Pause Capture for This Session</source>
        <translation>Pausar a captura nesta sessão</translation>
    </message>
    <message>
        <source>&amp;Export Session as Markdown…</source>
        <translation>E&amp;xportar sessão como Markdown…</translation>
    </message>
    <message>
        <source>Ctrl+E</source>
        <translation>Ctrl+E</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Pausar</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Exportar</translation>
    </message>
    <message numerus="yes">
        <source>%Ln hit(s)</source>
        <translation>
            <numerusform>%Ln ocorrência</numerusform>
            <numerusform>%Ln ocorrências</numerusform>
        </translation>
    </message>
    <message>
        <source>%L1 of %L2</source>
        <translation>%L1 de %L2</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>&amp;Copiar</translation>
    </message>
    <message>
        <source>Copy &amp;Message</source>
        <translation>Copiar &amp;mensagem</translation>
    </message>
    <message>
        <source>Show &amp;Trace</source>
        <translation>Mostrar &amp;rastro</translation>
    </message>
    <message>
        <source>Export Session</source>
        <translation>Exportar sessão</translation>
    </message>
    <message>
        <source>Markdown (*.md)</source>
        <translation>Markdown (*.md)</translation>
    </message>
    <message>
        <source>Exported to %1.</source>
        <translation>Exportado para %1.</translation>
    </message>
    <message>
        <source>&amp;Forget Session for Good…</source>
        <translation>&amp;Esquecer a sessão para sempre…</translation>
    </message>
    <message>
        <source>Forget…</source>
        <translation>Esquecer…</translation>
    </message>
    <message>
        <source>&amp;Remember This</source>
        <translation>&amp;Lembrar disto</translation>
    </message>
    <message>
        <source>It is a fact now</source>
        <translation>Agora é um fato</translation>
    </message>
    <message>
        <source>Save to &amp;Wiki…</source>
        <translation>Salvar na &amp;wiki…</translation>
    </message>
    <message>
        <source>&amp;Forget This Turn for Good…</source>
        <translation>&amp;Esquecer este turno para sempre…</translation>
    </message>
</context>
<context>
    <name>mos::ConversationView</name>
    <message>
        <source>Conversation</source>
        <translation>Conversa</translation>
    </message>
</context>
<context>
    <name>mos::CurationPreviewDialog</name>
    <message>
        <source>Turn Curation On?</source>
        <translation>Ligar a curadoria?</translation>
    </message>
    <message>
        <source>Working out what it would do…</source>
        <translation>Calculando o que ela faria…</translation>
    </message>
    <message>
        <source>What curation would do</source>
        <translation>O que a curadoria faria</translation>
    </message>
    <message>
        <source>Turn On</source>
        <translation>Ligar</translation>
    </message>
</context>
<context>
    <name>mos::CurationView</name>
    <message>
        <source>Curation is off, so nothing is written to this vault but what you write, fix or accept. Turned on, it makes pages, an index, maps and a log, and proposes any change to your own text.</source>
        <translation>A curadoria está desativada, então só é gravado neste cofre o que você escreve, corrige ou aceita. Ativada, ela cria páginas, um índice, mapas e um log, e apresenta como proposta qualquer alteração no seu texto.</translation>
    </message>
    <message>
        <source>Files in raw/, sessions and facts become pages.</source>
        <translation>Arquivos em raw/, sessões e fatos viram páginas.</translation>
    </message>
    <message>
        <source>Facts become pages. With a chat model, files in raw/ and sessions do too.</source>
        <translation>Fatos viram páginas. Com um modelo de chat, arquivos em raw/ e sessões também.</translation>
    </message>
    <message>
        <source>Curating…</source>
        <translation>Fazendo curadoria…</translation>
    </message>
    <message>
        <source>Curation is on.</source>
        <translation>A curadoria está ativada.</translation>
    </message>
    <message>
        <source>Last run: %1.</source>
        <translation>Última execução: %1.</translation>
    </message>
    <message>
        <source>Curate Now</source>
        <translation>Fazer curadoria</translation>
    </message>
    <message>
        <source>Problems in the vault</source>
        <translation>Problemas no cofre</translation>
    </message>
    <message>
        <source>Curation</source>
        <translation>Curadoria</translation>
    </message>
    <message>
        <source>Show Page</source>
        <translation>Mostrar página</translation>
    </message>
    <message>
        <source>%1 gave no pages. %2</source>
        <translation>%1 não gerou páginas. %2</translation>
    </message>
    <message>
        <source>Turn Curation Off</source>
        <translation>Desativar curadoria</translation>
    </message>
    <message>
        <source>Turn Curation On</source>
        <translation>Ativar curadoria</translation>
    </message>
    <message numerus="yes">
        <source>Review %Ln Proposal(s)</source>
        <translation>
            <numerusform>Revisar %Ln proposta</numerusform>
            <numerusform>Revisar %Ln propostas</numerusform>
        </translation>
    </message>
    <message>
        <source>No broken links, orphans, stray tags or bad frontmatter.</source>
        <translation>Sem links quebrados, páginas órfãs, tags avulsas ou frontmatter inválido.</translation>
    </message>
    <message>
        <source>Fixed %1</source>
        <translation>Corrigido: %1</translation>
    </message>
</context>
<context>
    <name>mos::DiffView</name>
    <message>
        <source>The change</source>
        <translation>A alteração</translation>
    </message>
    <message numerus="yes">
        <source>%Ln more line(s)</source>
        <translation>
            <numerusform>mais %Ln linha</numerusform>
            <numerusform>mais %Ln linhas</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::EmbeddingProgress</name>
    <message>
        <source>Until it is there, recall is by keyword.</source>
        <translation>Até que esteja pronto, a recuperação é por palavra-chave.</translation>
    </message>
    <message numerus="yes">
        <source>%1 is in use, with vectors for %Ln passage(s).</source>
        <translation>
            <numerusform>%1 está em uso, com vetores para %Ln trecho.</numerusform>
            <numerusform>%1 está em uso, com vetores para %Ln trechos.</numerusform>
        </translation>
    </message>
    <message>
        <source>Embedding progress</source>
        <translation>Progresso dos embeddings</translation>
    </message>
</context>
<context>
    <name>mos::EntityView</name>
    <message>
        <source>Show Facts</source>
        <translation>Mostrar fatos</translation>
    </message>
    <message>
        <source>Show Page</source>
        <translation>Mostrar página</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>Mesclar</translation>
    </message>
    <message>
        <source>Split Off</source>
        <translation>Separar</translation>
    </message>
    <message>
        <source>Entity list</source>
        <translation>Lista de entidades</translation>
    </message>
    <message>
        <source>Entity</source>
        <translation>Entidade</translation>
    </message>
    <message>
        <source>Also called</source>
        <translation>Outros nomes</translation>
    </message>
    <message>
        <source>Facts</source>
        <translation>Fatos</translation>
    </message>
    <message>
        <source>Whose</source>
        <translation>De quem</translation>
    </message>
    <message>
        <source>No entities. They are the names in facts.</source>
        <translation>Nenhuma entidade. Entidades são os nomes que aparecem nos fatos.</translation>
    </message>
    <message>
        <source>Select two or more that are one thing, and merge them.</source>
        <translation>Selecione duas ou mais que sejam a mesma coisa e mescle-as.</translation>
    </message>
    <message>
        <source>These are the %L1 with the most facts. Search for others.</source>
        <translation>Estas são as %L1 com mais fatos. Use a busca para ver outras.</translation>
    </message>
    <message>
        <source>Merged into %1</source>
        <translation>Mescladas em %1</translation>
    </message>
    <message>
        <source>%1 is an entity of its own</source>
        <translation>%1 agora é uma entidade própria</translation>
    </message>
    <message>
        <source>May be the same as</source>
        <translation>Pode ser o mesmo que</translation>
    </message>
</context>
<context>
    <name>mos::EntryDialog</name>
    <message>
        <source>The entry&apos;s file</source>
        <translation>O arquivo do registro</translation>
    </message>
    <message>
        <source>Your changes are not saved.</source>
        <translation>Suas alterações não foram salvas.</translation>
    </message>
    <message>
        <source>Discard Them</source>
        <translation>Descartar</translation>
    </message>
    <message>
        <source>If you replace it, Undo brings that version back.</source>
        <translation>Se você o substituir, Desfazer traz aquela versão de volta.</translation>
    </message>
    <message>
        <source>Replace It</source>
        <translation>Substituir</translation>
    </message>
    <message>
        <source>Saved the entry</source>
        <translation>Registro salvo</translation>
    </message>
</context>
<context>
    <name>mos::EntryFilterBar</name>
    <message>
        <source>Type</source>
        <translation>Tipo</translation>
    </message>
    <message>
        <source>Agent</source>
        <translation>Agente</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>Projeto</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Any type</source>
        <translation>Qualquer tipo</translation>
    </message>
    <message>
        <source>Any agent</source>
        <translation>Qualquer agente</translation>
    </message>
    <message>
        <source>Any project</source>
        <translation>Qualquer projeto</translation>
    </message>
    <message>
        <source>Any status</source>
        <translation>Qualquer status</translation>
    </message>
</context>
<context>
    <name>mos::EntryPane</name>
    <message>
        <source>Outcome: %1</source>
        <translation>Resultado: %1</translation>
    </message>
    <message>
        <source>Evidence: %1</source>
        <translation>Evidência: %1</translation>
    </message>
    <message>
        <source>Customer: %1</source>
        <translation>Cliente: %1</translation>
    </message>
    <message>
        <source>Tags: %1</source>
        <translation>Tags: %1</translation>
    </message>
    <message>
        <source>Files: %1</source>
        <translation>Arquivos: %1</translation>
    </message>
    <message>
        <source>Revised by %1</source>
        <translation>Reformulado por %1</translation>
    </message>
    <message>
        <source>Reviewed by %1</source>
        <translation>Revisado por %1</translation>
    </message>
    <message>
        <source>Written by %1</source>
        <translation>Escrito por %1</translation>
    </message>
    <message>
        <source>Status of the entry</source>
        <translation>Status do registro</translation>
    </message>
    <message>
        <source>Training value</source>
        <translation>Valor de treinamento</translation>
    </message>
    <message>
        <source>Chain</source>
        <translation>Cadeia</translation>
    </message>
    <message>
        <source>Assigned to</source>
        <translation>Atribuído a</translation>
    </message>
    <message>
        <source>Nobody</source>
        <translation>Ninguém</translation>
    </message>
    <message>
        <source>Not set</source>
        <translation>Não definido</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Changed the status</source>
        <translation>Status alterado</translation>
    </message>
    <message>
        <source>Changed the training value</source>
        <translation>Valor de treinamento alterado</translation>
    </message>
    <message>
        <source>verified</source>
        <translation>verificado</translation>
    </message>
    <message>
        <source>shared by all your profiles</source>
        <translation>compartilhado por todos os seus perfis</translation>
    </message>
    <message>
        <source>It is searched as plain text until you mend it.</source>
        <translation>É buscado como texto simples até você corrigi-lo.</translation>
    </message>
    <message>
        <source>Waits for %1.</source>
        <translation>Aguarda %1.</translation>
    </message>
    <message>
        <source>Taken from the session %1</source>
        <translation>Extraído da sessão %1</translation>
    </message>
    <message>
        <source>this entry</source>
        <translation>este registro</translation>
    </message>
    <message>
        <source>Changed who it is assigned to</source>
        <translation>Atribuição alterada</translation>
    </message>
</context>
<context>
    <name>mos::FabricPage</name>
    <message>
        <source>Timeline</source>
        <translation>Linha do tempo</translation>
    </message>
    <message>
        <source>Hand-offs</source>
        <translation>Repasses</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>Relatório</translation>
    </message>
    <message>
        <source>Search entries</source>
        <translation>Buscar registros</translation>
    </message>
    <message>
        <source>Show All Entries</source>
        <translation>Mostrar todos os registros</translation>
    </message>
    <message>
        <source>No entries yet</source>
        <translation>Ainda não há registros</translation>
    </message>
    <message>
        <source>Share a Folder…</source>
        <translation>Compartilhar pasta…</translation>
    </message>
    <message>
        <source>Edit Entry…</source>
        <translation>Editar registro…</translation>
    </message>
    <message>
        <source>Delete Entry</source>
        <translation>Excluir registro</translation>
    </message>
    <message>
        <source>Hand-offs (%L1)</source>
        <translation>Repasses (%L1)</translation>
    </message>
    <message>
        <source>Nothing is waiting</source>
        <translation>Nada pendente</translation>
    </message>
    <message>
        <source>Open work that is assigned to an agent shows here until that agent answers it, and so do reviews.</source>
        <translation>O trabalho em aberto atribuído a um agente aparece aqui até que ele responda, assim como as revisões.</translation>
    </message>
    <message>
        <source>No entry passes the filters</source>
        <translation>Nenhum registro corresponde aos filtros</translation>
    </message>
    <message>
        <source>The search looks for the text exactly as you type it, in any case.</source>
        <translation>A busca procura o texto exato que você digita, sem diferenciar maiúsculas de minúsculas.</translation>
    </message>
    <message>
        <source>Moved the entry to .trash in its folder</source>
        <translation>Registro movido para .trash na pasta dele</translation>
    </message>
    <message>
        <source>Work Notes</source>
        <translation>Notas de trabalho</translation>
    </message>
    <message>
        <source>Part of the work notes</source>
        <translation>Parte das notas de trabalho</translation>
    </message>
    <message>
        <source>Sessions leave notes here, and agents write down decisions and hand work to each other. If you have a folder of such notes already (a “fabric”), share it or import it.</source>
        <translation>As sessões deixam notas aqui, e os agentes anotam decisões e passam trabalho uns aos outros. Se você já tem uma pasta de notas assim (um “fabric”), compartilhe-a ou importe-a.</translation>
    </message>
    <message>
        <source>Forget Entry for Good…</source>
        <translation>Esquecer o registro para sempre…</translation>
    </message>
</context>
<context>
    <name>mos::FactFilterBar</name>
    <message>
        <source>State</source>
        <translation>Estado</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>Categoria</translation>
    </message>
    <message>
        <source>Trust level</source>
        <translation>Nível de confiança</translation>
    </message>
    <message>
        <source>Said by</source>
        <translation>Dito por</translation>
    </message>
    <message>
        <source>Whose</source>
        <translation>De quem</translation>
    </message>
    <message>
        <source>Current</source>
        <translation>Atual</translation>
    </message>
    <message>
        <source>Held for review</source>
        <translation>Retido para revisão</translation>
    </message>
    <message>
        <source>Superseded</source>
        <translation>Substituído</translation>
    </message>
    <message>
        <source>Deleted</source>
        <translation>Excluído</translation>
    </message>
    <message>
        <source>Archived</source>
        <translation>Arquivado</translation>
    </message>
    <message>
        <source>Merged</source>
        <translation>Mesclado</translation>
    </message>
    <message>
        <source>Any state</source>
        <translation>Qualquer estado</translation>
    </message>
    <message>
        <source>Any category</source>
        <translation>Qualquer categoria</translation>
    </message>
    <message>
        <source>Any trust</source>
        <translation>Qualquer confiança</translation>
    </message>
    <message>
        <source>Above 0.5</source>
        <translation>Acima de 0,5</translation>
    </message>
    <message>
        <source>Above 0.3</source>
        <translation>Acima de 0,3</translation>
    </message>
    <message>
        <source>Not injected</source>
        <translation>Não injetado</translation>
    </message>
    <message>
        <source>Anyone</source>
        <translation>Qualquer um</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>Desconhecido</translation>
    </message>
    <message>
        <source>The user</source>
        <translation>O usuário</translation>
    </message>
    <message>
        <source>The agent</source>
        <translation>O agente</translation>
    </message>
    <message>
        <source>Everyone&apos;s</source>
        <translation>De todos</translation>
    </message>
    <message>
        <source>Yours</source>
        <translation>Seus</translation>
    </message>
    <message numerus="yes">
        <source>%Ln fact(s)</source>
        <translation>
            <numerusform>%Ln fato</numerusform>
            <numerusform>%Ln fatos</numerusform>
        </translation>
    </message>
    <message>
        <source>About %1</source>
        <translation>Sobre %1</translation>
    </message>
    <message>
        <source>Drop this filter</source>
        <translation>Remover este filtro</translation>
    </message>
    <message>
        <source>In %1</source>
        <translation>Em %1</translation>
    </message>
</context>
<context>
    <name>mos::FactPane</name>
    <message>
        <source>Category of the selection</source>
        <translation>Categoria da seleção</translation>
    </message>
    <message>
        <source>Trust</source>
        <translation>Confiança</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>Tags</translation>
    </message>
    <message>
        <source>Entities</source>
        <translation>Entidades</translation>
    </message>
    <message>
        <source>Names, with commas between</source>
        <translation>Nomes, separados por vírgulas</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>Categoria</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Origem</translation>
    </message>
    <message>
        <source>Changed the category</source>
        <translation>Categoria alterada</translation>
    </message>
    <message>
        <source>Changed the category of %1</source>
        <translation>Categoria de %1 alterada</translation>
    </message>
    <message>
        <source>Words, with commas between</source>
        <translation>Palavras, separadas por vírgulas</translation>
    </message>
    <message>
        <source>Add tags to all</source>
        <translation>Adicionar tags a todos</translation>
    </message>
    <message>
        <source>Fact %1</source>
        <translation>Fato %1</translation>
    </message>
    <message numerus="yes">
        <source>Injected %Ln time(s)</source>
        <translation>
            <numerusform>Injetado %Ln vez</numerusform>
            <numerusform>Injetado %Ln vezes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>helpful %Ln time(s)</source>
        <translation>
            <numerusform>útil %Ln vez</numerusform>
            <numerusform>útil %Ln vezes</numerusform>
        </translation>
    </message>
    <message>
        <source>Its trust has not moved yet.</source>
        <translation>A confiança ainda não mudou.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln fact(s)</source>
        <translation>
            <numerusform>%Ln fato</numerusform>
            <numerusform>%Ln fatos</numerusform>
        </translation>
    </message>
    <message>
        <source>A change here applies to all of them.</source>
        <translation>Uma alteração aqui vale para todos.</translation>
    </message>
    <message>
        <source>As they are</source>
        <translation>Como estão</translation>
    </message>
    <message>
        <source>Set the trust to %1</source>
        <translation>Confiança definida como %1</translation>
    </message>
    <message>
        <source>Set the trust of %2 to %1</source>
        <translation>Confiança de %2 definida como %1</translation>
    </message>
    <message>
        <source>Changed the tags</source>
        <translation>Tags alteradas</translation>
    </message>
    <message>
        <source>Tagged %1</source>
        <translation>Tags adicionadas a %1</translation>
    </message>
    <message>
        <source>Changed the entities</source>
        <translation>Entidades alteradas</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>Projeto</translation>
    </message>
    <message>
        <source>None: it holds everywhere</source>
        <translation>Nenhum: vale em todo lugar</translation>
    </message>
    <message>
        <source>Move all to a project</source>
        <translation>Mover todos para um projeto</translation>
    </message>
    <message>
        <source>Moved the fact</source>
        <translation>Fato movido</translation>
    </message>
    <message>
        <source>Moved %1</source>
        <translation>Movidos: %1</translation>
    </message>
    <message>
        <source>Forget…</source>
        <translation>Esquecer…</translation>
    </message>
</context>
<context>
    <name>mos::FactStory</name>
    <message>
        <source>Show the turn</source>
        <translation>Mostrar o turno</translation>
    </message>
    <message>
        <source>Stored by the agent in session %1.</source>
        <translation>Armazenado pelo agente na sessão %1.</translation>
    </message>
    <message>
        <source>Replaced by fact %1</source>
        <translation>Substituído pelo fato %1</translation>
    </message>
    <message>
        <source>Merged into fact %1</source>
        <translation>Mesclado ao fato %1</translation>
    </message>
    <message>
        <source>Replaces fact %1</source>
        <translation>Substitui o fato %1</translation>
    </message>
    <message>
        <source>It does not come from a conversation that is stored here.</source>
        <translation>Não vem de uma conversa armazenada aqui.</translation>
    </message>
    <message>
        <source>Show the wiki page on %1</source>
        <translation>Mostrar a página da wiki sobre %1</translation>
    </message>
</context>
<context>
    <name>mos::FactTable</name>
    <message>
        <source>Facts</source>
        <translation>Fatos</translation>
    </message>
</context>
<context>
    <name>mos::FactTableModel</name>
    <message>
        <source>Preference</source>
        <translation>Preferência</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>Projeto</translation>
    </message>
    <message>
        <source>Tool</source>
        <translation>Ferramenta</translation>
    </message>
    <message>
        <source>General</source>
        <translation>Geral</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>Desconhecido</translation>
    </message>
    <message>
        <source>User</source>
        <translation>Usuário</translation>
    </message>
    <message>
        <source>Agent</source>
        <translation>Agente</translation>
    </message>
    <message>
        <source>Fact</source>
        <translation>Fato</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>Categoria</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>Tags</translation>
    </message>
    <message>
        <source>Trust</source>
        <translation>Confiança</translation>
    </message>
    <message>
        <source>Uses</source>
        <translation>Usos</translation>
    </message>
    <message>
        <source>Said by</source>
        <translation>Dito por</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>Data</translation>
    </message>
</context>
<context>
    <name>mos::FactsPage</name>
    <message>
        <source>Facts</source>
        <translation>Fatos</translation>
    </message>
    <message>
        <source>&amp;Add a Fact…</source>
        <translation>&amp;Adicionar fato…</translation>
    </message>
    <message>
        <source>&amp;Edit…</source>
        <translation>&amp;Editar…</translation>
    </message>
    <message>
        <source>&amp;Make Current</source>
        <translation>&amp;Tornar atual</translation>
    </message>
    <message>
        <source>&amp;Delete</source>
        <translation>E&amp;xcluir</translation>
    </message>
    <message>
        <source>&amp;Forget for Good…</source>
        <translation>Es&amp;quecer de vez…</translation>
    </message>
    <message>
        <source>View</source>
        <translation>Exibição</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabela</translation>
    </message>
    <message>
        <source>Entities</source>
        <translation>Entidades</translation>
    </message>
    <message>
        <source>Search facts</source>
        <translation>Buscar fatos</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Busca</translation>
    </message>
    <message>
        <source>No facts yet</source>
        <translation>Ainda não há fatos</translation>
    </message>
    <message>
        <source>No fact passes the search and the filters.</source>
        <translation>Nenhum fato corresponde à busca e aos filtros.</translation>
    </message>
    <message>
        <source>Edited fact %1</source>
        <translation>Fato %1 editado</translation>
    </message>
    <message>
        <source>Add a Fact</source>
        <translation>Adicionar fato</translation>
    </message>
    <message>
        <source>Added a fact</source>
        <translation>Fato adicionado</translation>
    </message>
    <message>
        <source>Edit Fact %1</source>
        <translation>Editar fato %1</translation>
    </message>
    <message>
        <source>Pinned fact %1</source>
        <translation>Fato %1 fixado</translation>
    </message>
    <message>
        <source>Unpinned fact %1</source>
        <translation>Fato %1 desafixado</translation>
    </message>
    <message numerus="yes">
        <source>Deleted %Ln fact(s)</source>
        <translation>
            <numerusform>%Ln fato excluído</numerusform>
            <numerusform>%Ln fatos excluídos</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Made %Ln fact(s) current</source>
        <translation>
            <numerusform>%Ln fato tornado atual</numerusform>
            <numerusform>%Ln fatos tornados atuais</numerusform>
        </translation>
    </message>
    <message>
        <source>&amp;Pin to the Profile</source>
        <translation>&amp;Fixar no perfil</translation>
    </message>
    <message>
        <source>&amp;Hide from the Profile</source>
        <translation>&amp;Ocultar do perfil</translation>
    </message>
    <message>
        <source>Projects</source>
        <translation>Projetos</translation>
    </message>
    <message>
        <source>Hid fact %1 from the profile</source>
        <translation>Fato %1 ocultado do perfil</translation>
    </message>
    <message>
        <source>Fact %1 is no longer hidden</source>
        <translation>O fato %1 não está mais oculto</translation>
    </message>
    <message>
        <source>Tell your agent something that lasts, such as “Remember that I prefer metric units”. It is learned when the session ends or pauses.</source>
        <translation>Diga ao seu agente algo duradouro, como “Lembre que prefiro unidades métricas”. Isso é aprendido quando a sessão termina ou faz uma pausa.</translation>
    </message>
    <message>
        <source>Delete: it can be brought back</source>
        <translation>Excluir: pode ser trazido de volta</translation>
    </message>
</context>
<context>
    <name>mos::FindBar</name>
    <message>
        <source>Find in the page</source>
        <translation>Localizar na página</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>Localizar</translation>
    </message>
    <message>
        <source>Replace with</source>
        <translation>Substituir por</translation>
    </message>
    <message>
        <source>Previous</source>
        <translation>Anterior</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>Próximo</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>Substituir</translation>
    </message>
    <message>
        <source>Replace All</source>
        <translation>Substituir tudo</translation>
    </message>
    <message>
        <source>Close Find</source>
        <translation>Fechar a busca</translation>
    </message>
    <message numerus="yes">
        <source>%Ln hit(s)</source>
        <translation>
            <numerusform>%Ln ocorrência</numerusform>
            <numerusform>%Ln ocorrências</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::ForgetDialog</name>
    <message>
        <source>Forget all that has this text?</source>
        <translation>Esquecer tudo o que contém este texto?</translation>
    </message>
    <message>
        <source>Forget this person?</source>
        <translation>Esquecer esta pessoa?</translation>
    </message>
    <message>
        <source>Forget this page?</source>
        <translation>Esquecer esta página?</translation>
    </message>
    <message>
        <source>Forget this fact?</source>
        <translation>Esquecer este fato?</translation>
    </message>
    <message>
        <source>Forget this entry?</source>
        <translation>Esquecer este registro?</translation>
    </message>
    <message>
        <source>Forget this turn?</source>
        <translation>Esquecer este turno?</translation>
    </message>
    <message>
        <source>Forget this session?</source>
        <translation>Esquecer esta sessão?</translation>
    </message>
    <message numerus="yes">
        <source>%Ln fact(s)</source>
        <translation>
            <numerusform>%Ln fato</numerusform>
            <numerusform>%Ln fatos</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln entry(s)</source>
        <translation>
            <numerusform>%Ln registro</numerusform>
            <numerusform>%Ln registros</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>what is recalled of %Ln page(s)</source>
        <translation>
            <numerusform>o que é recuperado de %Ln página</numerusform>
            <numerusform>o que é recuperado de %Ln páginas</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s)</source>
        <translation>
            <numerusform>%Ln mensagem</numerusform>
            <numerusform>%Ln mensagens</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln trace(s)</source>
        <translation>
            <numerusform>%Ln rastro</numerusform>
            <numerusform>%Ln rastros</numerusform>
        </translation>
    </message>
    <message>
        <source>User</source>
        <translation>Usuário</translation>
    </message>
    <message>
        <source>Tool call</source>
        <translation>Chamada de ferramenta</translation>
    </message>
    <message>
        <source>Tool output</source>
        <translation>Saída de ferramenta</translation>
    </message>
    <message>
        <source>Fact: %1</source>
        <translation>Fato: %1</translation>
    </message>
    <message>
        <source>Entry: %1</source>
        <translation>Registro: %1</translation>
    </message>
    <message numerus="yes">
        <source>… and %Ln more</source>
        <translation>
            <numerusform>… e mais %Ln</numerusform>
            <numerusform>… e mais %Ln</numerusform>
        </translation>
    </message>
    <message>
        <source>Page: %1</source>
        <translation>Página: %1</translation>
    </message>
    <message>
        <source>Looking for all that would go…</source>
        <translation>Procurando tudo o que seria removido…</translation>
    </message>
    <message>
        <source>Messages to forget</source>
        <translation>Mensagens a esquecer</translation>
    </message>
    <message>
        <source>This destroys %1. It cannot be undone.</source>
        <translation>Isto destrói %1. Não é possível desfazer.</translation>
    </message>
    <message>
        <source>Forgetting…</source>
        <translation>Esquecendo…</translation>
    </message>
    <message>
        <source>Forgetting did not finish.</source>
        <translation>Não foi possível terminar de esquecer.</translation>
    </message>
    <message>
        <source>Forgot %1.</source>
        <translation>Esquecido: %1.</translation>
    </message>
    <message>
        <source>A copy may remain in: %1</source>
        <translation>Pode restar uma cópia em: %1</translation>
    </message>
    <message numerus="yes">
        <source>%Ln other record(s)</source>
        <translation>
            <numerusform>%Ln outro item</numerusform>
            <numerusform>%Ln outros itens</numerusform>
        </translation>
    </message>
    <message>
        <source>Your agent keeps its own history, which is not ours to change.</source>
        <translation>Seu agente mantém o próprio histórico, que não nos cabe alterar.</translation>
    </message>
    <message>
        <source>Agent</source>
        <translation>Agente</translation>
    </message>
    <message>
        <source>Forget for Good</source>
        <translation>Esquecer para sempre</translation>
    </message>
</context>
<context>
    <name>mos::FurtherChoices</name>
    <message>
        <source>Connect “%1” too</source>
        <translation>Conectar também “%1”</translation>
    </message>
    <message>
        <source>imports %1</source>
        <translation>importa %1</translation>
    </message>
    <message>
        <source>switches “%1” off</source>
        <translation>desativa “%1”</translation>
    </message>
    <message>
        <source>%1: new entries go there too.</source>
        <translation>%1: os novos registros também vão para lá.</translation>
    </message>
    <message>
        <source>Carry on with the original&apos;s &amp;wiki</source>
        <translation>Continuar com a &amp;wiki do original</translation>
    </message>
    <message>
        <source>%1: nothing is written there until you turn curation on.</source>
        <translation>%1: nada é gravado lá até você ativar a curadoria.</translation>
    </message>
    <message>
        <source>Carry on with the original&apos;s work &amp;notes (its fabric)</source>
        <translation>Continuar com as &amp;notas de trabalho do original (o fabric dele)</translation>
    </message>
</context>
<context>
    <name>mos::GraphPane</name>
    <message>
        <source>Pages in the graph</source>
        <translation>Páginas no grafo</translation>
    </message>
    <message>
        <source>Filter the graph</source>
        <translation>Filtrar o grafo</translation>
    </message>
    <message>
        <source>Name, folder, #tag or -word</source>
        <translation>Nome, pasta, #etiqueta ou -palavra</translation>
    </message>
    <message>
        <source>Colours</source>
        <translation>Cores</translation>
    </message>
    <message>
        <source>Unlinked</source>
        <translation>Sem links</translation>
    </message>
    <message>
        <source>The whole vault</source>
        <translation>O cofre inteiro</translation>
    </message>
    <message>
        <source>Around this page</source>
        <translation>Ao redor desta página</translation>
    </message>
    <message>
        <source>Colour by folder</source>
        <translation>Colorir por pasta</translation>
    </message>
    <message>
        <source>Colour by tag</source>
        <translation>Colorir por etiqueta</translation>
    </message>
    <message>
        <source>One colour</source>
        <translation>Uma só cor</translation>
    </message>
    <message>
        <source>Show the pages that have no links</source>
        <translation>Mostrar as páginas que não têm links</translation>
    </message>
</context>
<context>
    <name>mos::GraphView</name>
    <message>
        <source>Graph of the pages</source>
        <translation>Grafo das páginas</translation>
    </message>
</context>
<context>
    <name>mos::HiddenView</name>
    <message>
        <source>Hidden</source>
        <translation>Ocultos</translation>
    </message>
    <message>
        <source>An agent was asked to forget these. No agent can reach them.</source>
        <translation>Pediram a um agente que esquecesse estes itens. Nenhum agente tem acesso a eles.</translation>
    </message>
    <message>
        <source>When you ask an agent to forget something, it waits here for a week.</source>
        <translation>Quando você pede a um agente que esqueça algo, o item fica aqui por uma semana.</translation>
    </message>
    <message>
        <source>Bring Back</source>
        <translation>Trazer de volta</translation>
    </message>
    <message>
        <source>Destroy Now…</source>
        <translation>Destruir agora…</translation>
    </message>
    <message>
        <source>Destroy Now</source>
        <translation>Destruir agora</translation>
    </message>
    <message>
        <source>Destroy it now, also in the backups? This cannot be undone.</source>
        <translation>Destruir agora, também nos backups? Isso não pode ser desfeito.</translation>
    </message>
    <message>
        <source>Destroyed on %1</source>
        <translation>Será destruído em %1</translation>
    </message>
</context>
<context>
    <name>mos::ImportBanner</name>
    <message>
        <source>%1 Trying again.</source>
        <translation>%1 Tentando de novo.</translation>
    </message>
    <message>
        <source>Importing %1: %2</source>
        <translation>Importando %1: %2</translation>
    </message>
    <message>
        <source>Importing %1 failed. %2</source>
        <translation>A importação de %1 falhou. %2</translation>
    </message>
    <message>
        <source>Importing %1 was cancelled. What was read is kept; import it again to go on.</source>
        <translation>A importação de %1 foi cancelada. O que foi lido é mantido; importe de novo para continuar.</translation>
    </message>
    <message>
        <source>Imported %1: %2</source>
        <translation>Importação de %1 concluída: %2</translation>
    </message>
    <message numerus="yes">
        <source>… and %Ln more</source>
        <translation>
            <numerusform>… e mais %Ln</numerusform>
            <numerusform>… e mais %Ln</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::InjectionCard</name>
    <message numerus="yes">
        <source>%Ln injected</source>
        <translation>
            <numerusform>%Ln injetado</numerusform>
            <numerusform>%Ln injetados</numerusform>
        </translation>
    </message>
    <message>
        <source>Open the trace</source>
        <translation>Abrir o rastro</translation>
    </message>
</context>
<context>
    <name>mos::JobsView</name>
    <message>
        <source>Under way</source>
        <translation>Em andamento</translation>
    </message>
    <message>
        <source>Will be tried again</source>
        <translation>Haverá nova tentativa</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Concluída</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Falhou</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>Cancelada</translation>
    </message>
    <message>
        <source>Back up</source>
        <translation>Fazer backup</translation>
    </message>
    <message>
        <source>Archive what has faded</source>
        <translation>Arquivar o que decaiu</translation>
    </message>
    <message>
        <source>Merge duplicates</source>
        <translation>Mesclar duplicatas</translation>
    </message>
    <message>
        <source>Look for contradictions</source>
        <translation>Procurar contradições</translation>
    </message>
    <message>
        <source>Learn by rules</source>
        <translation>Aprender por regras</translation>
    </message>
    <message>
        <source>Learn with the chat model</source>
        <translation>Aprender com o modelo de chat</translation>
    </message>
    <message>
        <source>Import</source>
        <translation>Importar</translation>
    </message>
    <message>
        <source>Rebuild the index</source>
        <translation>Reconstruir o índice</translation>
    </message>
    <message>
        <source>Wipe forgotten bytes</source>
        <translation>Apagar bytes esquecidos</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>Tarefas</translation>
    </message>
    <message>
        <source>Work in the background. What has failed for good stays at the top.</source>
        <translation>Trabalho em segundo plano. O que falhou de vez fica no topo.</translation>
    </message>
    <message>
        <source>No job has run yet.</source>
        <translation>Nenhuma tarefa foi executada ainda.</translation>
    </message>
    <message>
        <source>Show the Error</source>
        <translation>Mostrar o erro</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>Tentar de novo</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>Dispensar</translation>
    </message>
    <message>
        <source>Bring the index up to date</source>
        <translation>Atualizar o índice</translation>
    </message>
</context>
<context>
    <name>mos::LearningCard</name>
    <message>
        <source>Learning is off</source>
        <translation>O aprendizado está desativado</translation>
    </message>
    <message>
        <source>Learning is by rules only</source>
        <translation>Aprendizado só por regras</translation>
    </message>
    <message>
        <source>Learning with %1 is paused</source>
        <translation>O aprendizado com %1 está pausado</translation>
    </message>
    <message>
        <source>Learning with %1</source>
        <translation>Aprendendo com %1</translation>
    </message>
    <message>
        <source>Rules catch plain statements; a chat model finds more</source>
        <translation>As regras captam afirmações simples; um modelo de chat encontra mais</translation>
    </message>
    <message>
        <source>Last learned: %1</source>
        <translation>Último aprendizado: %1</translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) waiting</source>
        <translation>
            <numerusform>%Ln mensagem em espera</numerusform>
            <numerusform>%Ln mensagens em espera</numerusform>
        </translation>
    </message>
    <message>
        <source>%L1 of %L2 tokens today</source>
        <translation>%L1 de %L2 tokens hoje</translation>
    </message>
    <message numerus="yes">
        <source>%Ln request(s)</source>
        <translation>
            <numerusform>%Ln requisição</numerusform>
            <numerusform>%Ln requisições</numerusform>
        </translation>
    </message>
    <message>
        <source>Stop Reading History</source>
        <translation>Parar de ler o histórico</translation>
    </message>
    <message>
        <source>Learn from History…</source>
        <translation>Aprender com o histórico…</translation>
    </message>
    <message>
        <source>Choose a Chat Model</source>
        <translation>Escolher modelo de chat</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Alterar</translation>
    </message>
    <message>
        <source>Review %L1</source>
        <translation>Revisar %L1</translation>
    </message>
    <message>
        <source>Learn from History</source>
        <translation>Aprender com o histórico</translation>
    </message>
    <message>
        <source>There is no history that the chat model has not been given.</source>
        <translation>Não há histórico que o modelo de chat ainda não tenha recebido.</translation>
    </message>
    <message>
        <source>They are sent to %1, which may charge for it.</source>
        <translation>As mensagens são enviadas para %1, que pode cobrar por isso.</translation>
    </message>
    <message>
        <source>They are sent to %1.</source>
        <translation>As mensagens são enviadas para %1.</translation>
    </message>
    <message>
        <source>Send Them</source>
        <translation>Enviar</translation>
    </message>
</context>
<context>
    <name>mos::LessonsView</name>
    <message>
        <source>Lessons</source>
        <translation>Lições</translation>
    </message>
    <message>
        <source>What you have taught from traces. Each holds for the profile and person of its prompt.</source>
        <translation>O que você ensinou a partir dos rastros. Cada lição vale para o perfil e a pessoa do seu prompt.</translation>
    </message>
    <message>
        <source>Select an item of a trace, and say whether it belonged there.</source>
        <translation>Selecione um item de um rastro e diga se ele devia estar ali.</translation>
    </message>
    <message>
        <source>Try Again</source>
        <translation>Tentar de novo</translation>
    </message>
    <message>
        <source>Show Source</source>
        <translation>Mostrar a origem</translation>
    </message>
    <message>
        <source>Take Back</source>
        <translation>Retirar</translation>
    </message>
    <message>
        <source>For prompts like “%1”</source>
        <translation>Para prompts como “%1”</translation>
    </message>
    <message>
        <source>For every prompt</source>
        <translation>Para todo prompt</translation>
    </message>
</context>
<context>
    <name>mos::LineList</name>
    <message>
        <source>Your rules</source>
        <translation>Suas regras</translation>
    </message>
    <message>
        <source>Never to be missed</source>
        <translation>Nunca pode faltar</translation>
    </message>
    <message>
        <source>Pinned by you</source>
        <translation>Fixado por você</translation>
    </message>
    <message>
        <source>Your rules for this project</source>
        <translation>Suas regras para este projeto</translation>
    </message>
    <message>
        <source>Said or agreed in this project</source>
        <translation>Dito ou combinado neste projeto</translation>
    </message>
    <message>
        <source>Where the project was left</source>
        <translation>Onde o projeto parou</translation>
    </message>
    <message>
        <source>No room at the start: recalled when a prompt needs it</source>
        <translation>Sem espaço no início: lembrado quando um prompt precisar</translation>
    </message>
    <message>
        <source>Also known: recalled when a prompt needs it</source>
        <translation>Também se sabe: lembrado quando um prompt precisar</translation>
    </message>
    <message>
        <source>Hidden from the start: still recalled when a prompt needs it</source>
        <translation>Oculto no início: ainda é lembrado quando um prompt precisar</translation>
    </message>
    <message>
        <source>Your words</source>
        <translation>Suas palavras</translation>
    </message>
    <message>
        <source>Noted from earlier sessions</source>
        <translation>Anotado de sessões anteriores</translation>
    </message>
    <message>
        <source>Kept by the agent, or written by you</source>
        <translation>Guardado pelo agente ou escrito por você</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>Fixado</translation>
    </message>
    <message>
        <source>That line has changed meanwhile, or holds a secret. Edit it on the Workspace page.</source>
        <translation>Essa linha mudou nesse meio-tempo ou contém um segredo. Edite-a na página Espaço de trabalho.</translation>
    </message>
    <message>
        <source>Edited the line</source>
        <translation>Linha editada</translation>
    </message>
    <message>
        <source>What is known</source>
        <translation>O que se sabe</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>Editar</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>Fixar</translation>
    </message>
    <message>
        <source>P</source>
        <translation>P</translation>
    </message>
    <message>
        <source>Pinned the line</source>
        <translation>Linha fixada</translation>
    </message>
    <message>
        <source>Unpinned the line</source>
        <translation>Linha desafixada</translation>
    </message>
    <message>
        <source>Hide</source>
        <translation>Ocultar</translation>
    </message>
    <message>
        <source>H</source>
        <translation>H</translation>
    </message>
    <message>
        <source>Hid the line</source>
        <translation>Linha ocultada</translation>
    </message>
    <message>
        <source>The line is no longer hidden</source>
        <translation>A linha não está mais oculta</translation>
    </message>
    <message>
        <source>Move To…</source>
        <translation>Mover para…</translation>
    </message>
    <message>
        <source>M</source>
        <translation>M</translation>
    </message>
    <message>
        <source>Show Source</source>
        <translation>Mostrar a origem</translation>
    </message>
    <message>
        <source>S</source>
        <translation>S</translation>
    </message>
    <message>
        <source>Nothing is known yet. Tell your agent a rule, such as “Always answer in metric units”, or add a line.</source>
        <translation>Ainda não se sabe nada. Diga uma regra ao seu agente, como “Responda sempre em unidades métricas”, ou adicione uma linha.</translation>
    </message>
    <message>
        <source>The line</source>
        <translation>A linha</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>Desafixar</translation>
    </message>
    <message>
        <source>Show Again</source>
        <translation>Mostrar de novo</translation>
    </message>
    <message>
        <source>Me, in every project</source>
        <translation>Eu, em todos os projetos</translation>
    </message>
    <message>
        <source>The line now holds in every project</source>
        <translation>Agora a linha vale em todos os projetos</translation>
    </message>
    <message>
        <source>Moved the line to %1</source>
        <translation>Linha movida para %1</translation>
    </message>
</context>
<context>
    <name>mos::LinksPane</name>
    <message>
        <source>Backlinks</source>
        <translation>Backlinks</translation>
    </message>
    <message>
        <source>Related pages</source>
        <translation>Páginas relacionadas</translation>
    </message>
    <message>
        <source>Links that lead nowhere</source>
        <translation>Links sem destino</translation>
    </message>
    <message>
        <source>No page links here yet.</source>
        <translation>Nenhuma página aponta para esta ainda.</translation>
    </message>
</context>
<context>
    <name>mos::MainWindow</name>
    <message>
        <source>Memory OS (demo)</source>
        <translation>Memory OS (demonstração)</translation>
    </message>
    <message>
        <source>Memory OS</source>
        <translation>Memory OS</translation>
    </message>
    <message>
        <source>&amp;Import History…</source>
        <translation>&amp;Importar histórico…</translation>
    </message>
    <message>
        <source>Ctrl+I</source>
        <translation>Ctrl+I</translation>
    </message>
    <message>
        <source>Import a &amp;Folder…</source>
        <translation>Importar &amp;pasta…</translation>
    </message>
    <message>
        <source>&amp;Search Everything</source>
        <translation>&amp;Buscar em tudo</translation>
    </message>
    <message>
        <source>Ctrl+K</source>
        <translation>Ctrl+K</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>&amp;Sair</translation>
    </message>
    <message>
        <source>Ctrl+Q</source>
        <translation>Ctrl+Q</translation>
    </message>
    <message>
        <source>Pause Capture</source>
        <translation>Pausar captura</translation>
    </message>
    <message>
        <source>&amp;Memory</source>
        <translation>&amp;Memória</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>&amp;Editar</translation>
    </message>
    <message>
        <source>&amp;Undo:</source>
        <translation>&amp;Desfazer:</translation>
    </message>
    <message>
        <source>&amp;Redo:</source>
        <translation>&amp;Refazer:</translation>
    </message>
    <message>
        <source>Ctrl+Shift+Z</source>
        <translation>Ctrl+Shift+Z</translation>
    </message>
    <message>
        <source>Ctrl+Y</source>
        <translation>Ctrl+Y</translation>
    </message>
    <message>
        <source>&amp;Find</source>
        <translation>&amp;Localizar</translation>
    </message>
    <message>
        <source>&amp;Try a Prompt</source>
        <translation>&amp;Testar um prompt</translation>
    </message>
    <message>
        <source>Ctrl+T</source>
        <translation>Ctrl+T</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>Aj&amp;uda</translation>
    </message>
    <message>
        <source>&amp;About Memory OS</source>
        <translation>&amp;Sobre o Memory OS</translation>
    </message>
    <message>
        <source>About Memory OS</source>
        <translation>Sobre o Memory OS</translation>
    </message>
    <message>
        <source>Memory OS %1</source>
        <translation>Memory OS %1</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>E&amp;xibir</translation>
    </message>
    <message>
        <source>Go to %1</source>
        <translation>Ir para %1</translation>
    </message>
    <message>
        <source>Ctrl+%1</source>
        <translation>Ctrl+%1</translation>
    </message>
    <message>
        <source>&amp;System Colours</source>
        <translation>Cores do &amp;sistema</translation>
    </message>
    <message>
        <source>&amp;Light Colours</source>
        <translation>Cores &amp;claras</translation>
    </message>
    <message>
        <source>&amp;Dark Colours</source>
        <translation>Cores &amp;escuras</translation>
    </message>
    <message>
        <source>&amp;Reset Layout</source>
        <translation>&amp;Redefinir layout</translation>
    </message>
    <message>
        <source>Capture is paused: nothing that is said is stored.</source>
        <translation>A captura está pausada: nada do que for dito é armazenado.</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Retomar</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Desfazer</translation>
    </message>
    <message>
        <source>Undone: %1.</source>
        <translation>Desfeito: %1.</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>Refazer</translation>
    </message>
    <message>
        <source>Start at &amp;Login</source>
        <translation>Iniciar ao fazer lo&amp;gin</translation>
    </message>
    <message>
        <source>Memory OS will start when you log in.</source>
        <translation>O Memory OS será iniciado quando você fizer login.</translation>
    </message>
    <message>
        <source>Memory OS will no longer start when you log in.</source>
        <translation>O Memory OS não será mais iniciado quando você fizer login.</translation>
    </message>
    <message>
        <source>Import History</source>
        <translation>Importar histórico</translation>
    </message>
    <message>
        <source>Written in English.</source>
        <translation>Traduzido do inglês por um modelo de linguagem, sem revisão de um falante nativo.</translation>
    </message>
    <message>
        <source>&amp;Connect Agents…</source>
        <translation>&amp;Conectar agentes…</translation>
    </message>
    <message>
        <source>Connect &amp;Hermes…</source>
        <translation>Conectar o &amp;Hermes…</translation>
    </message>
    <message>
        <source>Long-term memory for Hermes and your other agents. MIT licence.
This memory is in %1.</source>
        <translation>Memória de longo prazo para o Hermes e seus outros agentes. Licença MIT.
Esta memória está em %1.</translation>
    </message>
    <message>
        <source>This memory is thrown away when you quit. To connect an agent, start Memory OS without --demo.</source>
        <translation>Esta memória é descartada quando você sai. Para conectar um agente, inicie o Memory OS sem --demo.</translation>
    </message>
    <message>
        <source>Histories and exports (*.db *.jsonl *.json *.zip *.zst);;All files (*)</source>
        <translation>Históricos e exportações (*.db *.jsonl *.json *.zip *.zst);;Todos os arquivos (*)</translation>
    </message>
    <message>
        <source>Look at the &amp;Demo</source>
        <translation>Ver a &amp;demonstração</translation>
    </message>
    <message>
        <source>Forget a Text or a Person for Good…</source>
        <translation>Esquecer um texto ou uma pessoa para sempre…</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>&amp;Manual</translation>
    </message>
    <message>
        <source>Ctrl+M</source>
        <translation>Ctrl+M</translation>
    </message>
    <message>
        <source>Import an Agent&apos;s Folder or Work Notes</source>
        <translation>Importar a pasta de um agente ou um fabric</translation>
    </message>
</context>
<context>
    <name>mos::ManualDialog</name>
    <message>
        <source>Manual</source>
        <translation>Manual</translation>
    </message>
    <message>
        <source>Chapters</source>
        <translation>Capítulos</translation>
    </message>
</context>
<context>
    <name>mos::MarkdownView</name>
    <message>
        <source>[image: %1]</source>
        <translation>[imagem: %1]</translation>
    </message>
</context>
<context>
    <name>mos::MessageWidget</name>
    <message>
        <source>Tool output</source>
        <translation>Saída de ferramenta</translation>
    </message>
    <message numerus="yes">
        <source>%Ln tool call(s)</source>
        <translation>
            <numerusform>%Ln chamada de ferramenta</numerusform>
            <numerusform>%Ln chamadas de ferramenta</numerusform>
        </translation>
    </message>
    <message>
        <source>Tool calls</source>
        <translation>Chamadas de ferramenta</translation>
    </message>
    <message>
        <source>Message from %1</source>
        <translation>Mensagem de %1</translation>
    </message>
    <message>
        <source>Message actions</source>
        <translation>Ações da mensagem</translation>
    </message>
</context>
<context>
    <name>mos::Navigator</name>
    <message>
        <source>&amp;Back</source>
        <translation>&amp;Voltar</translation>
    </message>
    <message>
        <source>&amp;Forward</source>
        <translation>&amp;Avançar</translation>
    </message>
</context>
<context>
    <name>mos::OriginFilter</name>
    <message>
        <source>Agent</source>
        <translation>Agente</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>Projeto</translation>
    </message>
    <message>
        <source>Any agent</source>
        <translation>Qualquer agente</translation>
    </message>
    <message>
        <source>Any project</source>
        <translation>Qualquer projeto</translation>
    </message>
</context>
<context>
    <name>mos::OverviewPage</name>
    <message>
        <source>Overview</source>
        <translation>Visão geral</translation>
    </message>
    <message>
        <source>Period</source>
        <translation>Período</translation>
    </message>
    <message>
        <source>30 days</source>
        <translation>30 dias</translation>
    </message>
    <message>
        <source>12 months</source>
        <translation>12 meses</translation>
    </message>
    <message>
        <source>All time</source>
        <translation>Tudo</translation>
    </message>
    <message>
        <source>Turns and injections</source>
        <translation>Turnos e injeções</translation>
    </message>
    <message>
        <source>Stored</source>
        <translation>Armazenado</translation>
    </message>
    <message>
        <source>Sessions</source>
        <translation>Sessões</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>Mensagens</translation>
    </message>
    <message>
        <source>Facts</source>
        <translation>Fatos</translation>
    </message>
    <message>
        <source>Wiki pages</source>
        <translation>Páginas da wiki</translation>
    </message>
    <message>
        <source>Searchable passages</source>
        <translation>Trechos pesquisáveis</translation>
    </message>
    <message>
        <source>Start a new session and tell it something. In the session after that, it will remember.</source>
        <translation>Inicie uma nova sessão e conte algo a ele. Na sessão seguinte, ele vai se lembrar.</translation>
    </message>
    <message>
        <source>Then it remembers what you tell it from one session to the next, and you can see why.</source>
        <translation>Assim ele se lembra do que você diz de uma sessão para outra, e você pode ver por quê.</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>Tentar de novo</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>Dispensar</translation>
    </message>
    <message>
        <source>Show the Backups</source>
        <translation>Mostrar backups</translation>
    </message>
    <message>
        <source>Open Settings</source>
        <translation>Abrir configurações</translation>
    </message>
    <message>
        <source>Much of what you write is not English</source>
        <translation>Muito do que você escreve não está em inglês</translation>
    </message>
    <message>
        <source>In other languages, a memory is now found only by its words. The multilingual model also finds it by meaning. It is a download of %L1 MB, and runs on this machine.</source>
        <translation>Em outros idiomas, hoje uma memória só é encontrada por suas palavras. O modelo multilíngue também a encontra pelo significado. É um download de %L1 MB e roda nesta máquina.</translation>
    </message>
    <message>
        <source>Use the Multilingual Model</source>
        <translation>Usar o modelo multilíngue</translation>
    </message>
    <message>
        <source>Next: talk to %1</source>
        <translation>A seguir: converse com o %1</translation>
    </message>
    <message>
        <source>Next: connect an agent</source>
        <translation>A seguir: conecte um agente</translation>
    </message>
    <message>
        <source>Work notes</source>
        <translation>Notas de trabalho</translation>
    </message>
    <message>
        <source>Open the Work Notes</source>
        <translation>Abrir as notas de trabalho</translation>
    </message>
</context>
<context>
    <name>mos::PageChangeView</name>
    <message>
        <source>%1, undone</source>
        <translation>%1, desfeito</translation>
    </message>
    <message>
        <source>Proposals</source>
        <translation>Propostas</translation>
    </message>
    <message>
        <source>Changes to pages</source>
        <translation>Alterações em páginas</translation>
    </message>
    <message>
        <source>Accept</source>
        <translation>Aceitar</translation>
    </message>
    <message>
        <source>A</source>
        <translation>A</translation>
    </message>
    <message>
        <source>Reject</source>
        <translation>Rejeitar</translation>
    </message>
    <message>
        <source>R</source>
        <translation>R</translation>
    </message>
    <message>
        <source>Undo This</source>
        <translation>Desfazer</translation>
    </message>
    <message>
        <source>Show Page</source>
        <translation>Mostrar página</translation>
    </message>
    <message>
        <source>No proposals</source>
        <translation>Nenhuma proposta</translation>
    </message>
    <message>
        <source>What the curator or an agent would change in your own text waits here for you.</source>
        <translation>O que o curador ou um agente mudaria no seu texto aguarda você aqui.</translation>
    </message>
    <message>
        <source>No changes yet</source>
        <translation>Ainda não há alterações</translation>
    </message>
    <message>
        <source>Whatever automation writes to the wiki is listed here, and can be undone.</source>
        <translation>Tudo o que a automação grava na wiki é listado aqui e pode ser desfeito.</translation>
    </message>
    <message>
        <source>Redo This</source>
        <translation>Refazer</translation>
    </message>
    <message>
        <source>the change to %1</source>
        <translation>a alteração em %1</translation>
    </message>
    <message>
        <source>Accepted %1</source>
        <translation>Você aceitou %1</translation>
    </message>
    <message>
        <source>Redid %1</source>
        <translation>Você refez %1</translation>
    </message>
    <message>
        <source>Took back %1</source>
        <translation>Você desfez %1</translation>
    </message>
    <message>
        <source>Rejected %1</source>
        <translation>Você rejeitou %1</translation>
    </message>
    <message>
        <source>Page</source>
        <translation>Página</translation>
    </message>
    <message>
        <source>Accept Only This</source>
        <translation>Aceitar só esta</translation>
    </message>
    <message>
        <source>Reject Only This</source>
        <translation>Rejeitar só esta</translation>
    </message>
</context>
<context>
    <name>mos::PageEditor</name>
    <message>
        <source>%1 had changed on disk, so your version is in %2.</source>
        <translation>%1 tinha mudado no disco, então sua versão está em %2.</translation>
    </message>
    <message>
        <source>Try Again</source>
        <translation>Tentar de novo</translation>
    </message>
    <message>
        <source>%1 changed on disk while you were writing. Your version, on the left, is saved as %2. Choose one, and the other goes to the archive; or leave both.</source>
        <translation>%1 mudou no disco enquanto você escrevia. Sua versão, à esquerda, foi salva como %2. Escolha uma, e a outra será arquivada; ou mantenha as duas.</translation>
    </message>
    <message>
        <source>Pasted image %1</source>
        <translation>Imagem colada %1</translation>
    </message>
    <message>
        <source>That image is empty.</source>
        <translation>Essa imagem está vazia.</translation>
    </message>
</context>
<context>
    <name>mos::PageReader</name>
    <message>
        <source>The page</source>
        <translation>A página</translation>
    </message>
</context>
<context>
    <name>mos::PageTree</name>
    <message>
        <source>Wiki pages</source>
        <translation>Páginas da wiki</translation>
    </message>
</context>
<context>
    <name>mos::ProjectList</name>
    <message>
        <source>Projects</source>
        <translation>Projetos</translation>
    </message>
    <message>
        <source>A project&apos;s rules and values stay with it.</source>
        <translation>As regras e os valores de um projeto ficam com ele.</translation>
    </message>
    <message>
        <source>No projects. Each folder that an agent works in becomes one.</source>
        <translation>Nenhum projeto. Cada pasta em que um agente trabalha se torna um.</translation>
    </message>
    <message>
        <source>Show Facts</source>
        <translation>Mostrar fatos</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>Renomear…</translation>
    </message>
    <message>
        <source>Merge…</source>
        <translation>Mesclar…</translation>
    </message>
    <message>
        <source>Split Off…</source>
        <translation>Separar…</translation>
    </message>
    <message numerus="yes">
        <source>%Ln fact(s)</source>
        <translation>
            <numerusform>%Ln fato</numerusform>
            <numerusform>%Ln fatos</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln session(s)</source>
        <translation>
            <numerusform>%Ln sessão</numerusform>
            <numerusform>%Ln sessões</numerusform>
        </translation>
    </message>
    <message>
        <source>also called %1</source>
        <translation>também chamado %1</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>Renomear</translation>
    </message>
    <message>
        <source>The new name of %1:</source>
        <translation>O novo nome de %1:</translation>
    </message>
    <message>
        <source>Renamed %1</source>
        <translation>%1 renomeado</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>Mesclar</translation>
    </message>
    <message>
        <source>%1 is the same project as:</source>
        <translation>%1 é o mesmo projeto que:</translation>
    </message>
    <message>
        <source>Merged into %1</source>
        <translation>Mesclado em %1</translation>
    </message>
    <message>
        <source>Split Off</source>
        <translation>Separar</translation>
    </message>
    <message>
        <source>This becomes a project of its own again:</source>
        <translation>Este volta a ser um projeto à parte:</translation>
    </message>
    <message>
        <source>%1 is a project of its own</source>
        <translation>%1 é um projeto à parte</translation>
    </message>
</context>
<context>
    <name>mos::QuitDialog</name>
    <message>
        <source>Quit Memory OS</source>
        <translation>Sair do Memory OS</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>&amp;Sair</translation>
    </message>
    <message>
        <source>Memory keeps running.</source>
        <translation>A memória continua em execução.</translation>
    </message>
    <message>
        <source>memoryctl serve is standing by, and takes over when the window has gone.</source>
        <translation>memoryctl serve está em espera e assume quando a janela fechar.</translation>
    </message>
    <message>
        <source>Memory stops with the window.</source>
        <translation>A memória para junto com a janela.</translation>
    </message>
    <message>
        <source>What is stored stays, and an unfinished import carries on next time.</source>
        <translation>O que está armazenado permanece, e uma importação inacabada continua da próxima vez.</translation>
    </message>
    <message>
        <source>Quit and &amp;Keep Running</source>
        <translation>Sair e &amp;manter em execução</translation>
    </message>
    <message>
        <source>Cannot start %1.</source>
        <translation>Não foi possível iniciar %1.</translation>
    </message>
    <message>
        <source>An agent on this machine starts it again in the background when it next needs it, so no turn is lost.</source>
        <translation>Um agente desta máquina o inicia de novo em segundo plano quando precisar, e nenhum turno se perde.</translation>
    </message>
</context>
<context>
    <name>mos::ReportView</name>
    <message numerus="yes">
        <source>Wrote %Ln pair(s), in three formats, to %1.</source>
        <translation>
            <numerusform>%Ln par gravado, em três formatos, em %1.</numerusform>
            <numerusform>%Ln pares gravados, em três formatos, em %1.</numerusform>
        </translation>
    </message>
    <message>
        <source>Obsidian can open %1 as a vault.</source>
        <translation>O Obsidian pode abrir %1 como um cofre.</translation>
    </message>
    <message numerus="yes">
        <source>Looking through %Ln session(s). Those of substance get a note.</source>
        <translation>
            <numerusform>Examinando %Ln sessão. Se for relevante, ganha uma nota.</numerusform>
            <numerusform>Examinando %Ln sessões. As relevantes ganham uma nota.</numerusform>
        </translation>
    </message>
    <message>
        <source>What to export</source>
        <translation>O que exportar</translation>
    </message>
    <message>
        <source>Files that need mending</source>
        <translation>Arquivos a corrigir</translation>
    </message>
    <message>
        <source>Entries</source>
        <translation>Registros</translation>
    </message>
    <message>
        <source>Verified</source>
        <translation>Verificados</translation>
    </message>
    <message>
        <source>Recalled</source>
        <translation>Recuperados</translation>
    </message>
    <message>
        <source>Then reviewed or revised</source>
        <translation>Depois revisados ou reformulados</translation>
    </message>
    <message>
        <source>By type</source>
        <translation>Por tipo</translation>
    </message>
    <message>
        <source>By training value</source>
        <translation>Por valor de treinamento</translation>
    </message>
    <message>
        <source>Training data</source>
        <translation>Dados de treinamento</translation>
    </message>
    <message>
        <source>Your own entries as pairs for OpenAI, Together and Hugging Face. The files stay on this machine.</source>
        <translation>Seus próprios registros como pares para OpenAI, Together e Hugging Face. Os arquivos ficam nesta máquina.</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Exportar</translation>
    </message>
    <message>
        <source>The folder</source>
        <translation>A pasta</translation>
    </message>
    <message>
        <source>A vault gets daily notes, and links between entries.</source>
        <translation>Um cofre ganha notas diárias e links entre os registros.</translation>
    </message>
    <message>
        <source>Make an Obsidian Vault</source>
        <translation>Criar cofre do Obsidian</translation>
    </message>
    <message>
        <source>Take Notes on Earlier Sessions</source>
        <translation>Fazer notas de sessões anteriores</translation>
    </message>
    <message>
        <source>%L1 (%L2%)</source>
        <translation>%L1 (%L2%)</translation>
    </message>
    <message>
        <source>%L1 (%L2 cold)</source>
        <translation>%L1 (frios: %L2)</translation>
    </message>
    <message>
        <source>High precision</source>
        <translation>Alta precisão</translation>
    </message>
    <message>
        <source>Normal</source>
        <translation>Normal</translation>
    </message>
    <message>
        <source>High volume</source>
        <translation>Alto volume</translation>
    </message>
    <message numerus="yes">
        <source>%1: %Ln pair(s)</source>
        <translation>
            <numerusform>%1: %Ln par</numerusform>
            <numerusform>%1: %Ln pares</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::ReviewInbox</name>
    <message>
        <source>Conflict</source>
        <translation>Conflito</translation>
    </message>
    <message>
        <source>Agent disagrees</source>
        <translation>O agente discorda</translation>
    </message>
    <message>
        <source>Unsure</source>
        <translation>Incerto</translation>
    </message>
    <message>
        <source>Is this true? It is not injected until you accept it.</source>
        <translation>Isto é verdade? Não será injetado até você aceitar.</translation>
    </message>
    <message>
        <source>These seem to disagree. The new one is not injected until you accept it.</source>
        <translation>Estes fatos parecem divergir. O novo não será injetado até você aceitá-lo.</translation>
    </message>
    <message>
        <source>trust %L1</source>
        <translation>confiança %L1</translation>
    </message>
    <message>
        <source>Waiting for review</source>
        <translation>Aguardando revisão</translation>
    </message>
    <message>
        <source>Known</source>
        <translation>Conhecido</translation>
    </message>
    <message>
        <source>New</source>
        <translation>Novo</translation>
    </message>
    <message>
        <source>Accept</source>
        <translation>Aceitar</translation>
    </message>
    <message>
        <source>A</source>
        <translation>A</translation>
    </message>
    <message>
        <source>Keep Both</source>
        <translation>Manter ambos</translation>
    </message>
    <message>
        <source>B</source>
        <translation>B</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>Editar</translation>
    </message>
    <message>
        <source>E</source>
        <translation>E</translation>
    </message>
    <message>
        <source>Reject</source>
        <translation>Rejeitar</translation>
    </message>
    <message>
        <source>R</source>
        <translation>R</translation>
    </message>
    <message>
        <source>Nothing to review</source>
        <translation>Nada a revisar</translation>
    </message>
    <message>
        <source>Accepting the new one supersedes the known one.</source>
        <translation>Aceitar o novo substitui o conhecido.</translation>
    </message>
    <message>
        <source>Accepted fact %1</source>
        <translation>Fato %1 aceito</translation>
    </message>
    <message>
        <source>Kept fact %1 beside the other</source>
        <translation>Fato %1 mantido junto com o outro</translation>
    </message>
    <message>
        <source>Rejected fact %1</source>
        <translation>Fato %1 rejeitado</translation>
    </message>
    <message>
        <source>Edit Fact %1</source>
        <translation>Editar fato %1</translation>
    </message>
    <message>
        <source>Edited fact %1</source>
        <translation>Fato %1 editado</translation>
    </message>
    <message>
        <source>Suggestion</source>
        <translation>Sugestão</translation>
    </message>
    <message>
        <source>Is this worth keeping? It is no fact until you accept it.</source>
        <translation>Vale a pena guardar isto? Só vira um fato quando você aceitar.</translation>
    </message>
    <message>
        <source>Does the new one replace the known one? Both are injected until you decide.</source>
        <translation>O novo substitui o conhecido? Os dois são injetados até você decidir.</translation>
    </message>
    <message>
        <source>These seem to disagree. Until you decide, the older one is marked as earlier.</source>
        <translation>Estes parecem discordar. Até você decidir, o mais antigo é marcado como anterior.</translation>
    </message>
    <message>
        <source>Facts that seem to disagree, and statements that may be worth keeping, wait here for you.</source>
        <translation>Fatos que parecem discordar e afirmações que talvez valha guardar esperam por você aqui.</translation>
    </message>
</context>
<context>
    <name>mos::ReviewPage</name>
    <message>
        <source>Review</source>
        <translation>Revisão</translation>
    </message>
    <message>
        <source>View</source>
        <translation>Exibição</translation>
    </message>
    <message>
        <source>Inbox</source>
        <translation>Entrada</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>Alterações</translation>
    </message>
    <message>
        <source>Wiki Proposals</source>
        <translation>Propostas da wiki</translation>
    </message>
    <message>
        <source>Wiki Changes</source>
        <translation>Alterações da wiki</translation>
    </message>
    <message>
        <source>Wiki Proposals (%L1)</source>
        <translation>Propostas da wiki (%L1)</translation>
    </message>
    <message>
        <source>Hidden</source>
        <translation>Ocultos</translation>
    </message>
    <message>
        <source>Hidden (%L1)</source>
        <translation>Ocultos (%L1)</translation>
    </message>
</context>
<context>
    <name>mos::SearchDialog</name>
    <message>
        <source>Search</source>
        <translation>Busca</translation>
    </message>
    <message>
        <source>Search memory and commands</source>
        <translation>Buscar na memória e nos comandos</translation>
    </message>
</context>
<context>
    <name>mos::SearchPanel</name>
    <message>
        <source>Commands</source>
        <translation>Comandos</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>Resultados</translation>
    </message>
    <message>
        <source>Type a few of its words.</source>
        <translation>Digite algumas palavras do item.</translation>
    </message>
    <message>
        <source>Nothing found.</source>
        <translation>Nada encontrado.</translation>
    </message>
</context>
<context>
    <name>mos::SendersCard</name>
    <message>
        <source>Gateway senders</source>
        <translation>Remetentes do gateway</translation>
    </message>
    <message>
        <source>Owner</source>
        <translation>Dono</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Nome</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>Sessions</source>
        <translation>Sessões</translation>
    </message>
    <message>
        <source>%1 now shares your memory</source>
        <translation>%1 agora compartilha sua memória</translation>
    </message>
    <message>
        <source>%1 no longer shares your memory</source>
        <translation>%1 não compartilha mais sua memória</translation>
    </message>
    <message>
        <source>Nobody has written through Hermes&apos;s gateway. People who do will be listed here, each with a memory of their own.</source>
        <translation>Ninguém escreveu pelo gateway do Hermes. Quem escrever será listado aqui, cada um com a própria memória.</translation>
    </message>
    <message>
        <source>Each has a memory of their own. Tick the ones who are you, and they share yours.</source>
        <translation>Cada um tem a própria memória. Marque os que são você, e eles compartilharão a sua.</translation>
    </message>
    <message>
        <source>This is me</source>
        <translation>Sou eu</translation>
    </message>
    <message>
        <source>%1 (a group)</source>
        <translation>%1 (grupo)</translation>
    </message>
</context>
<context>
    <name>mos::SessionFilterBar</name>
    <message>
        <source>Date</source>
        <translation>Data</translation>
    </message>
    <message>
        <source>Platform</source>
        <translation>Plataforma</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Perfil</translation>
    </message>
    <message>
        <source>Person</source>
        <translation>Pessoa</translation>
    </message>
    <message>
        <source>From</source>
        <translation>De</translation>
    </message>
    <message>
        <source>Until</source>
        <translation>Até</translation>
    </message>
    <message>
        <source>Any time</source>
        <translation>Qualquer data</translation>
    </message>
    <message>
        <source>Today</source>
        <translation>Hoje</translation>
    </message>
    <message>
        <source>Last 7 days</source>
        <translation>Últimos 7 dias</translation>
    </message>
    <message>
        <source>Last 30 days</source>
        <translation>Últimos 30 dias</translation>
    </message>
    <message>
        <source>Between…</source>
        <translation>Entre…</translation>
    </message>
    <message>
        <source>All chats</source>
        <translation>Todos os chats</translation>
    </message>
    <message>
        <source>Chats and jobs</source>
        <translation>Chats e tarefas</translation>
    </message>
    <message>
        <source>Any profile</source>
        <translation>Qualquer perfil</translation>
    </message>
    <message>
        <source>Anyone</source>
        <translation>Qualquer um</translation>
    </message>
    <message>
        <source>Me</source>
        <translation>Eu</translation>
    </message>
</context>
<context>
    <name>mos::SessionsPage</name>
    <message>
        <source>Sessions</source>
        <translation>Sessões</translation>
    </message>
    <message>
        <source>Search sessions</source>
        <translation>Buscar sessões</translation>
    </message>
    <message>
        <source>Search conversations</source>
        <translation>Buscar conversas</translation>
    </message>
    <message>
        <source>&amp;Next Hit</source>
        <translation>&amp;Próxima ocorrência</translation>
    </message>
    <message>
        <source>&amp;Previous Hit</source>
        <translation>Ocorrência &amp;anterior</translation>
    </message>
    <message>
        <source>Ctrl+G</source>
        <translation>Ctrl+G</translation>
    </message>
    <message>
        <source>Ctrl+Shift+G</source>
        <translation>Ctrl+Shift+G</translation>
    </message>
    <message>
        <source>Show All Sessions</source>
        <translation>Mostrar todas as sessões</translation>
    </message>
    <message>
        <source>No conversations yet</source>
        <translation>Ainda não há conversas</translation>
    </message>
    <message>
        <source>No conversation has these words</source>
        <translation>Nenhuma conversa contém estas palavras</translation>
    </message>
    <message>
        <source>No conversation passes the filters</source>
        <translation>Nenhuma conversa corresponde aos filtros</translation>
    </message>
    <message>
        <source>Scheduled jobs and subagents are left out unless the platform filter takes them in.</source>
        <translation>Tarefas agendadas e subagentes ficam de fora, a menos que o filtro de plataforma os inclua.</translation>
    </message>
    <message>
        <source>Connect an agent and they appear here as they happen, or import the ones that it already has.</source>
        <translation>Conecte um agente e elas aparecem aqui conforme acontecem, ou importe as que ele já tem.</translation>
    </message>
</context>
<context>
    <name>mos::SettingEditor</name>
    <message>
        <source>Remove</source>
        <translation>Remover</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>Padrão</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>Procurar…</translation>
    </message>
    <message>
        <source>Browse for %1</source>
        <translation>Procurar %1</translation>
    </message>
    <message>
        <source>Reset %1</source>
        <translation>Redefinir %1</translation>
    </message>
    <message>
        <source>on</source>
        <translation>ligado</translation>
    </message>
    <message>
        <source>off</source>
        <translation>desligado</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Nenhum</translation>
    </message>
    <message>
        <source>Built in</source>
        <translation>Embutido</translation>
    </message>
    <message>
        <source>OpenAI or compatible</source>
        <translation>OpenAI ou compatível</translation>
    </message>
    <message>
        <source>Only the built-in wiki</source>
        <translation>Só a wiki embutida</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>Automático</translation>
    </message>
    <message>
        <source>On</source>
        <translation>Ligado</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>Desligado</translation>
    </message>
    <message>
        <source>The everyday ones</source>
        <translation>As do dia a dia</translation>
    </message>
    <message>
        <source>Also for work notes</source>
        <translation>Também para notas de trabalho</translation>
    </message>
    <message>
        <source>Also for writing the wiki</source>
        <translation>Também para escrever a wiki</translation>
    </message>
    <message>
        <source>All</source>
        <translation>Todas</translation>
    </message>
    <message>
        <source>In the settings file and on the command line: %1</source>
        <translation>No arquivo de configurações e na linha de comando: %1</translation>
    </message>
</context>
<context>
    <name>mos::SettingsPage</name>
    <message>
        <source>Recall</source>
        <translation>Recuperação</translation>
    </message>
    <message>
        <source>Learning</source>
        <translation>Aprendizado</translation>
    </message>
    <message>
        <source>Chat model</source>
        <translation>Modelo de chat</translation>
    </message>
    <message>
        <source>Wiki</source>
        <translation>Wiki</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>Treinamento</translation>
    </message>
    <message>
        <source>Upkeep and backups</source>
        <translation>Manutenção e backups</translation>
    </message>
    <message>
        <source>%1 is cleared</source>
        <translation>%1: valor removido</translation>
    </message>
    <message>
        <source>%1 is set</source>
        <translation>%1: valor definido</translation>
    </message>
    <message>
        <source>%1 is now %2</source>
        <translation>%1 agora é %2</translation>
    </message>
    <message>
        <source>%1 works: %2 dimensions, %L3 ms for a prompt.</source>
        <translation>%1 funciona: %2 dimensões, %L3 ms por prompt.</translation>
    </message>
    <message>
        <source>It hardly tells related texts from others, though.</source>
        <translation>Porém, mal distingue textos relacionados dos demais.</translation>
    </message>
    <message>
        <source>It is multilingual.</source>
        <translation>É multilíngue.</translation>
    </message>
    <message>
        <source>Other languages than English are recalled by keyword.</source>
        <translation>Em outros idiomas que não o inglês, a recuperação é por palavra-chave.</translation>
    </message>
    <message>
        <source>%1 answered in %L2 ms.</source>
        <translation>%1 respondeu em %L2 ms.</translation>
    </message>
    <message>
        <source>Qdrant %1 answered in %L2 ms.</source>
        <translation>O Qdrant %1 respondeu em %L2 ms.</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>Configurações</translation>
    </message>
    <message>
        <source>Changes apply at once, and are kept in %1</source>
        <translation>As alterações valem na hora e ficam salvas em %1</translation>
    </message>
    <message>
        <source>Test the embedding model</source>
        <translation>Testar o modelo de embeddings</translation>
    </message>
    <message>
        <source>Test Qdrant</source>
        <translation>Testar o Qdrant</translation>
    </message>
    <message>
        <source>Test the chat model</source>
        <translation>Testar o modelo de chat</translation>
    </message>
    <message>
        <source>Search by meaning</source>
        <translation>Busca por significado</translation>
    </message>
    <message>
        <source>Work notes</source>
        <translation>Notas de trabalho</translation>
    </message>
    <message>
        <source>Categories</source>
        <translation>Categorias</translation>
    </message>
</context>
<context>
    <name>mos::Sidebar</name>
    <message>
        <source>Pages</source>
        <translation>Páginas</translation>
    </message>
    <message numerus="yes">
        <source>%Ln waiting</source>
        <translation>
            <numerusform>%Ln pendente</numerusform>
            <numerusform>%Ln pendentes</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::SourceEdit</name>
    <message>
        <source>The page&apos;s text</source>
        <translation>O texto da página</translation>
    </message>
</context>
<context>
    <name>mos::StatusTiles</name>
    <message>
        <source>Agent</source>
        <translation>Agente</translation>
    </message>
    <message>
        <source>Last capture</source>
        <translation>Última captura</translation>
    </message>
    <message>
        <source>Last injection</source>
        <translation>Última injeção</translation>
    </message>
    <message>
        <source>Backlog</source>
        <translation>Pendências</translation>
    </message>
    <message>
        <source>No call yet</source>
        <translation>Nenhuma chamada ainda</translation>
    </message>
    <message>
        <source>Last call: %1</source>
        <translation>Última chamada: %1</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>Não conectado</translation>
    </message>
    <message>
        <source>Connected</source>
        <translation>Conectado</translation>
    </message>
    <message>
        <source>%L1 connected</source>
        <translation>%L1 conectados</translation>
    </message>
    <message>
        <source>By keyword and meaning</source>
        <translation>Por palavra-chave e significado</translation>
    </message>
    <message numerus="yes">
        <source>%Ln job(s)</source>
        <translation>
            <numerusform>%Ln tarefa</numerusform>
            <numerusform>%Ln tarefas</numerusform>
        </translation>
    </message>
    <message>
        <source>%L1 to embed</source>
        <translation>%L1 a vetorizar</translation>
    </message>
    <message>
        <source>%L1 for the chat model</source>
        <translation>%L1 para o modelo de chat</translation>
    </message>
    <message numerus="yes">
        <source>%Ln spooled turn(s)</source>
        <translation>
            <numerusform>%Ln turno na fila em disco</numerusform>
            <numerusform>%Ln turnos na fila em disco</numerusform>
        </translation>
    </message>
    <message>
        <source>%L1 failed</source>
        <translation>%L1 com falha</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Nenhuma</translation>
    </message>
    <message>
        <source>%L1 waiting</source>
        <translation>%L1 em espera</translation>
    </message>
    <message>
        <source>All work is done</source>
        <translation>Tudo concluído</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Busca</translation>
    </message>
    <message>
        <source>Full</source>
        <translation>Completa</translation>
    </message>
    <message>
        <source>By meaning</source>
        <translation>Por significado</translation>
    </message>
    <message>
        <source>By keyword</source>
        <translation>Por palavra-chave</translation>
    </message>
    <message>
        <source>Basic</source>
        <translation>Básica</translation>
    </message>
    <message>
        <source>As it is set</source>
        <translation>Como está configurado</translation>
    </message>
</context>
<context>
    <name>mos::SuggestionList</name>
    <message>
        <source>Suggestions</source>
        <translation>Sugestões</translation>
    </message>
    <message>
        <source>Nothing is suggested. Statements from your conversations that may be worth keeping wait here.</source>
        <translation>Nada foi sugerido. As afirmações das suas conversas que talvez valha guardar esperam aqui.</translation>
    </message>
    <message>
        <source>Accept (A)</source>
        <translation>Aceitar (A)</translation>
    </message>
    <message>
        <source>A</source>
        <translation>A</translation>
    </message>
    <message>
        <source>Reject (R)</source>
        <translation>Rejeitar (R)</translation>
    </message>
    <message>
        <source>R</source>
        <translation>R</translation>
    </message>
    <message>
        <source>Select All</source>
        <translation>Selecionar tudo</translation>
    </message>
    <message>
        <source>Show Source</source>
        <translation>Mostrar a origem</translation>
    </message>
    <message>
        <source>S</source>
        <translation>S</translation>
    </message>
    <message>
        <source>Shift and the arrow keys select several, and Ctrl+A all.</source>
        <translation>Shift e as setas selecionam várias, e Ctrl+A, todas.</translation>
    </message>
    <message numerus="yes">
        <source>Accepted %Ln suggestion(s)</source>
        <translation>
            <numerusform>%Ln sugestão aceita</numerusform>
            <numerusform>%Ln sugestões aceitas</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Rejected %Ln suggestion(s)</source>
        <translation>
            <numerusform>%Ln sugestão rejeitada</numerusform>
            <numerusform>%Ln sugestões rejeitadas</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::TodayCard</name>
    <message>
        <source>Today</source>
        <translation>Hoje</translation>
    </message>
    <message>
        <source>Learned</source>
        <translation>Aprendido</translation>
    </message>
    <message>
        <source>Used</source>
        <translation>Usado</translation>
    </message>
    <message>
        <source>Replaced</source>
        <translation>Substituído</translation>
    </message>
    <message>
        <source>Doubted</source>
        <translation>Em dúvida</translation>
    </message>
    <message>
        <source>Nothing has been learned or used yet today.</source>
        <translation>Nada foi aprendido nem usado hoje ainda.</translation>
    </message>
    <message>
        <source>Show more</source>
        <translation>Mostrar mais</translation>
    </message>
    <message>
        <source>Show fewer</source>
        <translation>Mostrar menos</translation>
    </message>
    <message>
        <source>Kept</source>
        <translation>Mantido</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>Manter</translation>
    </message>
    <message>
        <source>Keep: %1</source>
        <translation>Manter: %1</translation>
    </message>
    <message>
        <source>Fix…</source>
        <translation>Corrigir…</translation>
    </message>
    <message>
        <source>Fix: %1</source>
        <translation>Corrigir: %1</translation>
    </message>
    <message>
        <source>Kept it</source>
        <translation>Mantido</translation>
    </message>
    <message>
        <source>&amp;Irrelevant There</source>
        <translation>&amp;Irrelevante ali</translation>
    </message>
    <message>
        <source>&amp;Wrong</source>
        <translation>E&amp;rrado</translation>
    </message>
    <message>
        <source>&amp;Outdated</source>
        <translation>&amp;Desatualizado</translation>
    </message>
    <message>
        <source>&amp;Edit…</source>
        <translation>&amp;Editar…</translation>
    </message>
    <message>
        <source>Edit Fact %1</source>
        <translation>Editar o fato %1</translation>
    </message>
    <message>
        <source>Corrected it</source>
        <translation>Corrigido</translation>
    </message>
    <message>
        <source>&amp;Delete</source>
        <translation>E&amp;xcluir</translation>
    </message>
    <message>
        <source>Deleted the fact</source>
        <translation>Fato excluído</translation>
    </message>
    <message>
        <source>&amp;Bring the Old One Back Instead</source>
        <translation>&amp;Trazer o antigo de volta</translation>
    </message>
    <message>
        <source>Brought the old fact back</source>
        <translation>O fato antigo voltou</translation>
    </message>
    <message>
        <source>&amp;Keep Both</source>
        <translation>Manter os d&amp;ois</translation>
    </message>
    <message>
        <source>Kept both</source>
        <translation>Os dois foram mantidos</translation>
    </message>
    <message>
        <source>&amp;Reject</source>
        <translation>Re&amp;jeitar</translation>
    </message>
    <message>
        <source>Rejected it</source>
        <translation>Rejeitado</translation>
    </message>
    <message>
        <source>&amp;Show the Trace</source>
        <translation>&amp;Mostrar o rastro</translation>
    </message>
    <message>
        <source>&amp;Show the Fact</source>
        <translation>&amp;Mostrar o fato</translation>
    </message>
</context>
<context>
    <name>mos::TraceListModel</name>
    <message>
        <source>(no words of the user&apos;s)</source>
        <translation>(sem palavras do usuário)</translation>
    </message>
</context>
<context>
    <name>mos::TraceView</name>
    <message>
        <source>Nothing: greetings, thanks and bare steering need no memory.</source>
        <translation>Nada: saudações, agradecimentos e meros direcionamentos não precisam de memória.</translation>
    </message>
    <message>
        <source>Nothing: the session already has everything that is relevant.</source>
        <translation>Nada: a sessão já tem tudo o que é relevante.</translation>
    </message>
    <message>
        <source>Nothing: what was relevant did not fit the budget or the session&apos;s cap.</source>
        <translation>Nada: o que era relevante não coube no orçamento ou no limite da sessão.</translation>
    </message>
    <message>
        <source>Nothing: the answer came after the agent&apos;s deadline.</source>
        <translation>Nada: a resposta veio depois do prazo do agente.</translation>
    </message>
    <message>
        <source>Nothing: no memory was relevant enough.</source>
        <translation>Nada: nenhuma memória era relevante o bastante.</translation>
    </message>
    <message>
        <source>analyze %1</source>
        <translation>análise %1</translation>
    </message>
    <message>
        <source>meaning %1</source>
        <translation>significado %1</translation>
    </message>
    <message>
        <source>search %1</source>
        <translation>nível de busca: %1</translation>
    </message>
    <message>
        <source>select %1</source>
        <translation>seleção %1</translation>
    </message>
    <message>
        <source>%1 ms (%2)</source>
        <translation>%1 ms (%2)</translation>
    </message>
    <message>
        <source>Only This Session</source>
        <translation>Só esta sessão</translation>
    </message>
    <message>
        <source>Show Source</source>
        <translation>Mostrar origem</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>Prompt</translation>
    </message>
    <message>
        <source>Injected block</source>
        <translation>Bloco injetado</translation>
    </message>
    <message>
        <source>Candidates</source>
        <translation>Candidatos</translation>
    </message>
    <message>
        <source>A try: nothing was stored or counted</source>
        <translation>Um teste: nada foi armazenado nem contado</translation>
    </message>
    <message>
        <source>session %1</source>
        <translation>sessão %1</translation>
    </message>
    <message>
        <source>%L1 of %L2 characters</source>
        <translation>%L1 de %L2 caracteres</translation>
    </message>
    <message>
        <source>No search was made.</source>
        <translation>Nenhuma busca foi feita.</translation>
    </message>
    <message>
        <source>Nothing stored resembles this prompt.</source>
        <translation>Nada armazenado se parece com este prompt.</translation>
    </message>
    <message>
        <source>by keyword and meaning</source>
        <translation>por palavra-chave e significado</translation>
    </message>
    <message>
        <source>by meaning</source>
        <translation>por significado</translation>
    </message>
    <message>
        <source>by keyword</source>
        <translation>por palavra-chave</translation>
    </message>
    <message>
        <source>by keyword, on disk</source>
        <translation>por palavra-chave, no disco</translation>
    </message>
    <message>
        <source>Try Again</source>
        <translation>Tentar de novo</translation>
    </message>
    <message>
        <source>Irrelevant Here</source>
        <translation>Irrelevante aqui</translation>
    </message>
    <message>
        <source>I</source>
        <translation>I</translation>
    </message>
    <message>
        <source>Wrong</source>
        <translation>Errado</translation>
    </message>
    <message>
        <source>W</source>
        <translation>W</translation>
    </message>
    <message>
        <source>Outdated</source>
        <translation>Desatualizado</translation>
    </message>
    <message>
        <source>O</source>
        <translation>O</translation>
    </message>
    <message>
        <source>Should Have Gone In</source>
        <translation>Devia ter entrado</translation>
    </message>
    <message>
        <source>S</source>
        <translation>S</translation>
    </message>
    <message>
        <source>Always Include</source>
        <translation>Incluir sempre</translation>
    </message>
    <message>
        <source>A</source>
        <translation>A</translation>
    </message>
    <message>
        <source>Take Back</source>
        <translation>Retirar</translation>
    </message>
    <message>
        <source>T</source>
        <translation>T</translation>
    </message>
    <message>
        <source>Helpful</source>
        <translation>Útil</translation>
    </message>
    <message>
        <source>H</source>
        <translation>H</translation>
    </message>
    <message>
        <source>Marked it helpful</source>
        <translation>Marcado como útil</translation>
    </message>
    <message>
        <source>Correct…</source>
        <translation>Corrigir…</translation>
    </message>
    <message>
        <source>C</source>
        <translation>C</translation>
    </message>
    <message>
        <source>Tried again: this is what it would get now</source>
        <translation>Nova tentativa: é isto que ele receberia agora</translation>
    </message>
</context>
<context>
    <name>mos::TracesPage</name>
    <message>
        <source>Traces</source>
        <translation>Rastros</translation>
    </message>
    <message>
        <source>&amp;Why Not This?</source>
        <translation>&amp;Por que não isto?</translation>
    </message>
    <message>
        <source>Try a prompt</source>
        <translation>Testar um prompt</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Origem</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>Resultado</translation>
    </message>
    <message>
        <source>Try</source>
        <translation>Testar</translation>
    </message>
    <message>
        <source>No trace to show</source>
        <translation>Nenhum rastro a mostrar</translation>
    </message>
    <message>
        <source>None passes the filters, or none is selected.</source>
        <translation>Nenhum corresponde aos filtros, ou nenhum está selecionado.</translation>
    </message>
    <message>
        <source>Session</source>
        <translation>Sessão</translation>
    </message>
    <message>
        <source>Any session</source>
        <translation>Qualquer sessão</translation>
    </message>
    <message>
        <source>Any source</source>
        <translation>Qualquer origem</translation>
    </message>
    <message>
        <source>Any outcome</source>
        <translation>Qualquer resultado</translation>
    </message>
    <message>
        <source>No traces yet</source>
        <translation>Ainda não há rastros</translation>
    </message>
    <message>
        <source>Edit Fact %1</source>
        <translation>Editar fato %1</translation>
    </message>
    <message>
        <source>Correct This with a Fact</source>
        <translation>Corrigir com um fato</translation>
    </message>
    <message>
        <source>Corrected it</source>
        <translation>Corrigido</translation>
    </message>
    <message>
        <source>Try a prompt to see what an agent would be given</source>
        <translation>Teste um prompt para ver o que um agente receberia</translation>
    </message>
    <message>
        <source>Waiting for a prompt</source>
        <translation>Aguardando um prompt</translation>
    </message>
    <message>
        <source>Tell your agent something, then ask about it in a new session. Each prompt shows up here with what was recalled for it, and why.</source>
        <translation>Diga algo ao seu agente e depois pergunte sobre isso em uma nova sessão. Cada prompt aparece aqui com o que foi recuperado para ele, e por quê.</translation>
    </message>
    <message>
        <source>Once an agent is connected, each of its prompts shows up here with what was recalled for it, and why.</source>
        <translation>Quando um agente estiver conectado, cada prompt dele aparece aqui com o que foi recuperado, e por quê.</translation>
    </message>
    <message>
        <source>Your agents&apos; prompts will appear here.</source>
        <translation>Os prompts dos seus agentes aparecerão aqui.</translation>
    </message>
    <message>
        <source>View</source>
        <translation>Exibição</translation>
    </message>
    <message>
        <source>Prompts</source>
        <translation>Prompts</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>Lições</translation>
    </message>
    <message>
        <source>Lessons (%L1)</source>
        <translation>Lições (%L1)</translation>
    </message>
</context>
<context>
    <name>mos::TrayIcon</name>
    <message>
        <source>&amp;Open Memory OS</source>
        <translation>&amp;Abrir o Memory OS</translation>
    </message>
    <message>
        <source>Memory OS: capture is paused</source>
        <translation>Memory OS: captura pausada</translation>
    </message>
    <message>
        <source>Memory OS is running</source>
        <translation>O Memory OS está em execução</translation>
    </message>
</context>
<context>
    <name>mos::TrustChart</name>
    <message>
        <source>Trust over time</source>
        <translation>Confiança ao longo do tempo</translation>
    </message>
    <message numerus="yes">
        <source>%Ln move(s)</source>
        <translation>
            <numerusform>%Ln mudança</numerusform>
            <numerusform>%Ln mudanças</numerusform>
        </translation>
    </message>
    <message>
        <source>Now</source>
        <translation>Agora</translation>
    </message>
</context>
<context>
    <name>mos::UpkeepView</name>
    <message>
        <source>To archive</source>
        <translation>A arquivar</translation>
    </message>
    <message>
        <source>Faded, but trusted: it stays</source>
        <translation>Decaiu, mas é confiável: permanece</translation>
    </message>
    <message>
        <source>To merge into</source>
        <translation>A mesclar com</translation>
    </message>
    <message>
        <source>To compare with</source>
        <translation>A comparar com</translation>
    </message>
    <message>
        <source>Contradicts</source>
        <translation>Contradiz</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>Desativada</translation>
    </message>
    <message>
        <source>Due</source>
        <translation>Pendente</translation>
    </message>
    <message>
        <source>Next: %1</source>
        <translation>Próxima: %1</translation>
    </message>
    <message>
        <source>Upkeep</source>
        <translation>Manutenção</translation>
    </message>
    <message>
        <source>What you wrote or pinned, and every conversation, stays as it is. Each run can be undone.</source>
        <translation>O que você escreveu ou fixou e todas as conversas ficam como estão. Cada execução pode ser desfeita.</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>Prévia</translation>
    </message>
    <message>
        <source>Run Now</source>
        <translation>Executar agora</translation>
    </message>
    <message>
        <source>Weekly: learned facts and notes that have long gone unused</source>
        <translation>Semanal: fatos aprendidos e notas sem uso há muito tempo</translation>
    </message>
    <message>
        <source>Monthly: facts that say the same</source>
        <translation>Mensal: fatos que dizem o mesmo</translation>
    </message>
    <message>
        <source>When no agent is at work, with the chat model: what it finds goes to Review</source>
        <translation>Quando nenhum agente está trabalhando, com o modelo de chat: o que for encontrado vai para Revisão</translation>
    </message>
    <message>
        <source>Last run: %1</source>
        <translation>Última execução: %1</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>Resultados</translation>
    </message>
    <message>
        <source>%L1 examined, %L2 found. Nothing has been changed.</source>
        <translation>Examinados: %L1, encontrados: %L2. Nada foi alterado.</translation>
    </message>
    <message>
        <source>There is nothing to do.</source>
        <translation>Não há nada a fazer.</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Fechar</translation>
    </message>
    <message>
        <source>Nothing needed to be changed.</source>
        <translation>Nada precisou ser alterado.</translation>
    </message>
    <message>
        <source>Archived what had faded</source>
        <translation>O que decaiu foi arquivado</translation>
    </message>
    <message>
        <source>Merged the duplicates</source>
        <translation>Duplicatas mescladas</translation>
    </message>
    <message>
        <source>Sent the contradictions to Review</source>
        <translation>Contradições enviadas para Revisão</translation>
    </message>
    <message>
        <source>To move to cold/</source>
        <translation>A mover para cold/</translation>
    </message>
</context>
<context>
    <name>mos::UsageView</name>
    <message>
        <source>Model Use</source>
        <translation>Uso do modelo</translation>
    </message>
    <message>
        <source>Learning, the wiki and upkeep share one daily budget of tokens.</source>
        <translation>O aprendizado, a wiki e a manutenção dividem um único orçamento diário de tokens.</translation>
    </message>
    <message>
        <source>No chat model has been used.</source>
        <translation>Nenhum modelo de chat foi usado.</translation>
    </message>
    <message>
        <source>Change the Budget</source>
        <translation>Alterar o orçamento</translation>
    </message>
    <message>
        <source>%L1 tokens</source>
        <translation>%L1 tokens</translation>
    </message>
    <message numerus="yes">
        <source>%Ln request(s)</source>
        <translation>
            <numerusform>%Ln requisição</numerusform>
            <numerusform>%Ln requisições</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>mos::WhyNotDialog</name>
    <message>
        <source>Kind</source>
        <translation>Tipo</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Tempo</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>Prompt</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Busca</translation>
    </message>
    <message>
        <source>Why not this?</source>
        <translation>Por que não isto?</translation>
    </message>
    <message>
        <source>For the prompt “%1”</source>
        <translation>Para o prompt “%1”</translation>
    </message>
    <message>
        <source>Find the memory that you expected</source>
        <translation>Encontre a memória que você esperava</translation>
    </message>
    <message>
        <source>Pick a memory</source>
        <translation>Escolha uma memória</translation>
    </message>
    <message>
        <source>This shows the step at which it fell out, and why.</source>
        <translation>Aqui aparece a etapa em que ela ficou de fora e o motivo.</translation>
    </message>
    <message>
        <source>No answer</source>
        <translation>Sem resposta</translation>
    </message>
    <message>
        <source>Whose it is</source>
        <translation>De quem é</translation>
    </message>
    <message>
        <source>Relevance</source>
        <translation>Relevância</translation>
    </message>
    <message>
        <source>Room</source>
        <translation>Espaço</translation>
    </message>
    <message>
        <source>&amp;Should Have Gone In</source>
        <translation>&amp;Devia ter entrado</translation>
    </message>
    <message>
        <source>&amp;Always Include</source>
        <translation>Incluir &amp;sempre</translation>
    </message>
</context>
<context>
    <name>mos::WikiPage</name>
    <message>
        <source>Wiki</source>
        <translation>Wiki</translation>
    </message>
    <message>
        <source>View of the page</source>
        <translation>Exibição da página</translation>
    </message>
    <message>
        <source>Read</source>
        <translation>Ler</translation>
    </message>
    <message>
        <source>Both</source>
        <translation>Ambos</translation>
    </message>
    <message>
        <source>Write</source>
        <translation>Escrever</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>Grafo</translation>
    </message>
    <message>
        <source>Curation</source>
        <translation>Curadoria</translation>
    </message>
    <message>
        <source>Search pages</source>
        <translation>Buscar páginas</translation>
    </message>
    <message>
        <source>No pages yet</source>
        <translation>Ainda não há páginas</translation>
    </message>
    <message>
        <source>What you write here is recalled like the rest of the memory. Start a page, or open a vault that you have: reading it changes no file.</source>
        <translation>O que você escreve aqui é recuperado como o resto da memória. Comece uma página ou abra um cofre seu: a leitura não altera nenhum arquivo.</translation>
    </message>
    <message>
        <source>Open a Vault…</source>
        <translation>Abrir cofre…</translation>
    </message>
    <message>
        <source>New &amp;Page…</source>
        <translation>&amp;Nova página…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+N</source>
        <translation>Ctrl+Shift+N</translation>
    </message>
    <message>
        <source>Find and Replace</source>
        <translation>Localizar e substituir</translation>
    </message>
    <message>
        <source>Ctrl+H</source>
        <translation>Ctrl+H</translation>
    </message>
    <message>
        <source>Rename Page…</source>
        <translation>Renomear página…</translation>
    </message>
    <message>
        <source>Renamed the page and mended the links to it</source>
        <translation>Página renomeada e links para ela corrigidos</translation>
    </message>
    <message>
        <source>Archive Page</source>
        <translation>Arquivar página</translation>
    </message>
    <message>
        <source>Moved the page to _archive</source>
        <translation>Página movida para _archive</translation>
    </message>
    <message>
        <source>Pages found</source>
        <translation>Páginas encontradas</translation>
    </message>
    <message>
        <source>No page has these words.</source>
        <translation>Nenhuma página contém estas palavras.</translation>
    </message>
    <message>
        <source>Moved the other version to _archive</source>
        <translation>A outra versão foi movida para _archive</translation>
    </message>
    <message numerus="yes">
        <source>%Ln file(s) not indexed</source>
        <translation>
            <numerusform>%Ln arquivo não indexado</numerusform>
            <numerusform>%Ln arquivos não indexados</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 is not a page.</source>
        <translation>%1 não é uma página.</translation>
    </message>
    <message>
        <source>Added %1 to the wiki. Pages are made from it once you choose a chat model.</source>
        <translation>%1 foi adicionado à wiki. Ele vai gerar páginas quando você escolher um modelo de chat.</translation>
    </message>
    <message>
        <source>Added %1 to the wiki. Pages are made from it once you turn curation on.</source>
        <translation>%1 foi adicionado à wiki. Ele vai gerar páginas quando você ativar a curadoria.</translation>
    </message>
    <message>
        <source>Added %1 to the wiki. Pages are being made from it.</source>
        <translation>%1 foi adicionado à wiki. As páginas estão sendo geradas a partir dele.</translation>
    </message>
    <message>
        <source>Forget Page for Good…</source>
        <translation>Esquecer a página para sempre…</translation>
    </message>
    <message>
        <source>Outline</source>
        <translation>Sumário</translation>
    </message>
    <message>
        <source>&amp;New Page Here…</source>
        <translation>&amp;Nova página aqui…</translation>
    </message>
    <message>
        <source>Copy &amp;Link</source>
        <translation>Copiar o &amp;link</translation>
    </message>
    <message>
        <source>Open Another &amp;Vault…</source>
        <translation>Abrir outro &amp;cofre…</translation>
    </message>
    <message>
        <source>Open a Vault</source>
        <translation>Abrir um cofre</translation>
    </message>
    <message>
        <source>Opened the vault %1</source>
        <translation>Cofre %1 aberto</translation>
    </message>
</context>
<context>
    <name>mos::WorkspaceEditor</name>
    <message>
        <source>Use Our Text</source>
        <translation>Usar nosso texto</translation>
    </message>
    <message>
        <source>Add an Entry</source>
        <translation>Adicionar registro</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>Descartar</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Salvar</translation>
    </message>
    <message>
        <source>This file is Hermes&apos;s. Connect Hermes to see it here.</source>
        <translation>Este arquivo é do Hermes. Conecte o Hermes para vê-lo aqui.</translation>
    </message>
    <message>
        <source>Nothing yet.</source>
        <translation>Nada ainda.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln character(s) too many</source>
        <translation>
            <numerusform>%Ln caractere a mais</numerusform>
            <numerusform>%Ln caracteres a mais</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln character(s) left</source>
        <translation>
            <numerusform>%Ln caractere restante</numerusform>
            <numerusform>%Ln caracteres restantes</numerusform>
        </translation>
    </message>
    <message>
        <source>Saved %1; new sessions will have it</source>
        <translation>%1: salvo; valerá nas novas sessões</translation>
    </message>
</context>
<context>
    <name>mos::WorkspacePage</name>
    <message>
        <source>Workspace</source>
        <translation>Espaço de trabalho</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Perfil</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Arquivo</translation>
    </message>
    <message>
        <source>Hermes&apos;s own notes. A line with only § separates the entries. What Hermes writes while you edit is kept.</source>
        <translation>As notas do próprio Hermes. Uma linha só com § separa os registros. O que o Hermes escrever enquanto você edita é mantido.</translation>
    </message>
    <message>
        <source>What Hermes knows about you. A line with only § separates the entries. What Hermes writes while you edit is kept.</source>
        <translation>O que o Hermes sabe sobre você. Uma linha só com § separa os registros. O que o Hermes escrever enquanto você edita é mantido.</translation>
    </message>
    <message>
        <source>The last five open questions and learnings. Memory OS keeps it up to date, and leaves your other lines alone.</source>
        <translation>As últimas cinco questões em aberto e lições aprendidas. O Memory OS mantém o arquivo atualizado e não mexe nas suas outras linhas.</translation>
    </message>
    <message>
        <source>Tells the agent which source to believe when they disagree. Every profile and every person gets it.</source>
        <translation>Diz ao agente em qual fonte acreditar quando elas divergem. Vale para todos os perfis e todas as pessoas.</translation>
    </message>
</context>
</TS>
