## Menus

language-name = Português
play = Jogar
play-detail = neste aparelho
online = Online
online-detail = entre numa sala
host = Hospedar
host-detail = nesta rede
records = Recordes e replays
settings = Configurações
quit = Sair
main-menu = Menu principal
back = Voltar
title-hint = Setas movem · Enter escolhe · Esc volta
on = Ligado
off = Desligado
optional = opcional
loading = Carregando...
name = Nome
player = Jogador
player-number = Jogador { $number }
name-note = Os outros jogadores verão este nome. Você pode mudá-lo depois.
name-ideas = Lontra Falcão Texugo Lince Garça Panda Tatu Bisão Coala Tucano Anta Morsa Lêmure Alce Corvo Onça

## A new game

start = Começar
open-room = Abrir a sala
setup-mode = Modo
setup-map = Mapa
setup-speed = Velocidade
setup-bots = Bots
setup-skill = Nível dos bots
setup-listed = Sala
setup-autopilot = Piloto auto
setup-players = Jogadores aqui
no-map = O do modo
room-public = Pública
room-private = Só com convite
room-name = Nome da sala
skill-easy = Fácil
skill-normal = Normal
skill-hard = Difícil
host-note = Amigos na sua rede entram com o convite da próxima tela.
no-preview = É do próprio servidor, por isso não há prévia.
arrows = setas
steer-keys = Controle com { $first } ou { $second }
steer-touch = Deslize o dedo para virar
steer-pad = Use o direcional ou o analógico esquerdo

## Modes and maps

mode-classic = Clássico
mode-endless = Sem fim
mode-puzzle = Quebra-cabeça
mode-levels = Níveis
mode-pocket = De bolso
mode-arena = Arena
mode-survival = Sobrevivência
mode-teams = Equipes
mode-trail = Rastro
mode-crowd = Multidão
mode-battlesnake-standard = Battlesnake
mode-battlesnake-wrapped = BS Wrapped
mode-battlesnake-constrictor = BS Constrictor
mode-battlesnake-royale = BS Royale
about-classic = Coma, cresça e não se morda. As bordas dão a volta.
about-endless = Bateu, um novo jogo começa sozinho. Supere o seu maior tamanho.
about-puzzle = Um passo por tecla, e a cauda nunca sai do lugar. Pegue toda a comida sem passar do par.
about-levels = Cada comida é um nível, e a cada três o jogo acelera. Coma doze para vencer.
about-pocket = Começa devagar, e cada comida vale mais que a anterior. Até a ponta da cauda é sólida.
about-arena = Entre, cresça e feche os rivais. Depois de bater, você volta em segundos.
about-survival = A última cobra viva leva a rodada, e três rodadas levam a partida. As paredes se fecham.
about-teams = Sobrevivência com duas equipes. A última com uma cobra viva leva a rodada.
about-trail = Sem comida, e nenhuma cauda sai do lugar. Encurrale os outros.
about-crowd = A arena num tabuleiro enorme, para até 64 cobras.
about-battlesnake-standard = Regras do Battlesnake: coma antes que a vida acabe. Avança assim que todos jogam.
about-battlesnake-wrapped = Battlesnake com bordas que dão a volta.
about-battlesnake-constrictor = Battlesnake sem comida, em que todos crescem a cada passo.
about-battlesnake-royale = Battlesnake com zonas de perigo que avançam e tiram vida.
about-custom = Um modo de um arquivo de regras.
map-cross = Cruz
map-diamond = Losango
map-garden = Jardim
map-gates = Portões
map-lanes = Pistas
map-pillars = Pilares
map-rings = Anéis
map-rooms = Salas
map-wormholes = Portais
item-food = comida
item-golden = uma fruta dourada
item-scissors = uma tesoura
item-ghost = uma pílula fantasma
item-unknown = algo novo
legend-golden = Mais pontos
legend-scissors = Cauda mais curta
legend-ghost = Atravessa cobras

## Finding a room

address = Servidor ou link
address-example = digite ou cole com Ctrl+V
address-note = Cole o convite de um amigo, ou digite o endereço de um servidor e aperte Enter. Para abrir o seu próprio, volte e escolha Hospedar.
code-for-address = Isso parece um código de sala. Digite primeiro o endereço do servidor, ou cole o convite inteiro.
password = Senha
quick-play = Jogo rápido
quick-play-detail = uma arena pública
create-room = Criar uma sala
create-room-detail = e convidar amigos
join-code = Entrar com código
code-example = cinco letras
role = Entrar como
watcher = Espectador
public-rooms = Salas públicas
no-rooms = Nenhuma agora. O jogo rápido abre uma.
recent-servers = Servidores recentes
join = Entrar
watch = Assistir
bad-address = Isso não é um endereço. Tente host, host:porta ou um link de convite.
server-switched = Esse convite é de outro servidor. Agora você está em { $server }.
invite-elsewhere = Esse convite é de outro servidor, { $server }. Abra-o na barra de endereços.
bad-port = A porta deve ser um número de 1 a 65535.
bad-code = O código da sala tem cinco consoantes, como KXMPT.

## The connection

connecting = Conectando...
cannot-join = Não foi possível entrar
disconnected = Desconectado
retry = Tentar de novo
server-failed = O servidor do jogo não iniciou: { $cause }
failed-name = Esse nome não foi encontrado. Confira a grafia.
failed-listening = Nada atende nesse endereço. O servidor está ligado e a porta está certa?
failed-answer = Esse endereço não respondeu. Pode haver um firewall no caminho.
failed-try-tls = { $cause } Se os links dele começam com https, digite { $address }
failed-not-snake = Algo respondeu, mas não é um servidor de Snake.
failed-proxy = Um proxy na frente do servidor não repassa WebSockets.
failed-version = O servidor usa outra versão do protocolo ({ $version }).
failed-insecure = Não foi possível criar uma conexão segura: { $cause }
failed-garbled = O servidor enviou algo ilegível: { $cause }
failed-lost = A conexão caiu.
refused-done = O servidor encerrou a conexão.
refused-malformed = O servidor não entendeu este jogo: { $detail }
refused-too-large = Uma mensagem era grande demais para o servidor.
refused-too-fast = Tentativas demais. Espere um pouco.
refused-too-slow = A conexão ficou muito atrasada.
refused-password = Este servidor exige senha.
refused-wrong-password = Essa senha está errada.
refused-no-such-room = Nenhuma sala tem esse código. Talvez tenha fechado.
refused-room-full = A sala está cheia.
refused-server-full = O servidor está cheio. Tente mais tarde.
refused-expired = Você ficou fora por tempo demais e perdeu o lugar.
refused-replaced = O seu lugar foi assumido por outra janela.
refused-kicked = Você foi removido da sala.
refused-banned = O anfitrião baniu este endereço.
refused-shutdown = O anfitrião parou o servidor.
refused-fault = A sala terminou por uma falha do servidor.
refused-bad-setup = Não dá para jogar com essas opções: { $detail }
refused-not-yours = Só o dono da sala pode fazer isso.
refused-not-found = O servidor não pôde fornecer isso: { $detail }
refused-unavailable = Este servidor não consegue ler suas pontuações e replays no momento.
ping = { $ms } ms
poor-link = Conexão ruim
reconnecting = A conexão caiu. Reconectando...
resumed = Reconectado. A cobra é sua de novo.
resumed-dead = Reconectado. Sua cobra morreu enquanto você estava fora.
reconnected = Reconectado.
server-restarting = O servidor está reiniciando. Seu lugar está guardado.
announcement = Do servidor: { $text }
waiting-for-others = Esperando os outros voltarem...
held-title = Voltar ao seu jogo?
held-online = Você estava em { $mode }, na sala { $code } de { $server }.
held-solo = Você deixou um jogo de { $mode } por terminar.
held-elsewhere = Talvez ainda esteja aberto em outra aba, que o perderia.
continue-here = Continuar aqui
give-up-place = Desistir
join-as-another = Entrar como outro jogador
continue = Continuar
rejoined = Reconectado. Seu jogo recomeça.
restarted = O servidor reiniciou, então o jogo recomeça.
link-figures =
    Ping: { $ping } ms
    Adiantamento: { $lead } ms
    Variação: { $jitter } ms
    Curvas atrasadas: { $late } de { $turns }
    Ressincronizações: { $resyncs }
    Recebido: { $received } bytes
    Enviado: { $sent } bytes

## In a room

room-title = Sala { $code }
ready = Estou pronto
unready = Pronto! Esperando...
ready-count = { $ready }/{ $all } prontos
start-now = Começar já
start-mode = Começar { $mode }
change-to-mode = Mudar para { $mode }
restart-with-settings = Recomeçar com estas opções
bots-seated = Bots que cabem: { $count }
starts-in = Começa em { $seconds } s
needs-rival = Mande o convite a um amigo ou adicione um bot.
copy-invite = Copiar o convite
copied = Copiado: { $invite }
players =
    { $watchers ->
        [0] Jogadores: { $count }
       *[other] Jogadores: { $count } · Assistindo: { $watchers }
    }
room-settings = Esta sala
kick = Remover { $name }
team = Equipe { $number }
switch-team = trocar
badge-bot = bot
badge-program = programa
badge-away = ausente
badge-owner = dono
badge-ready = PRONTO
paused = Pausado
resume = Continuar
restart = Recomeçar
end-match = Encerrar a partida?
keep-playing = Continuar jogando
leave = Sair
stop-hosting = Sair e fechar a sala
still-running = O jogo continua com este menu aberto.
muted = Som desligado
unmuted = Som ligado

## Playing

you = Você
start-key = Aperte Espaço para começar
start-touch = Toque para começar
start-pad = Aperte o botão de baixo para começar
round = Rodada { $number }
your-move = Sua vez. Sem pressa.
next-round = Você joga a partir da próxima rodada.
watching = Você está assistindo
watching-can-sit = Você está assistindo · Enter entra no jogo
take-seat = Entrar no jogo
idle-title = Ainda está aí?
idle-key = Aperte uma tecla em até { $seconds } s para continuar jogando.
idle-touch = Toque em até { $seconds } s para continuar jogando.
benched-title = Você ficou parado e agora está assistindo
benched-key = Mova a cobra para jogar de novo.
benched-touch = Toque para jogar de novo.
benched-full = Você pode voltar quando houver um lugar livre.
footer-pause = Espaço pausa
footer-restart = R recomeça
footer-mute = M silencia
footer-quit = Q sai
footer-menu = Esc menu
footer-copy = C copia o convite
footer-link = F3 conexão
footer-invite = C copia o convite: { $invite }
stat-score = Pontos
stat-length = Tamanho
stat-best = Recorde
stat-level = Nível
stat-speed = Ritmo
stat-moves = Passos
stat-food = Comida
stat-par = Par
stat-round = Rodada
stat-health = Vida
log-dealt = Novo jogo
log-ate = Pegou { $item } em { $x },{ $y }
log-level = Nível { $level }, ritmo { $speed }

## The end

game-over = Fim de jogo
you-win = Você venceu!
draw = Empate
wins-game = { $name } venceu!
wins-round = { $name } leva a rodada
rounds-won =
    { $count ->
        [1] { $count } rodada
       *[other] { $count } rodadas
    }
points =
    { $count ->
        [1] { $count } ponto
       *[other] { $count } pontos
    }
par-explained = Par (mínimo de passos)
new-best = Novo recorde!
not-saved = Os pontos não estão sendo salvos.
will-not-rank = Este jogo não entra no ranking: { $reason }.
did-not-rank = Fora do ranking: { $reason }.
unranked-changed = as regras, o mapa ou a velocidade não são os do modo
unranked-assisted = um bot guiou por você
unranked-company = este modo só conta quando jogado sozinho
unranked-few-rivals = poucos rivais
unranked-unknown = as regras do servidor o deixam de fora
play-again = Jogar de novo
your-score = Seus pontos
more-players = e mais { $count }
rematch = Revanche
to-lobby = Mudar o jogo

## Deaths, as the one who died reads them and as the kill feed does

death-wall = Você bateu na parede
death-itself = Você bateu em si mesmo
death-body = Você bateu em { $by }
death-longer = De frente com uma cobra maior: { $by }
death-head-on = De frente com { $by }, e ninguém tinha a preferência
death-swap = Você e { $by } bateram de cabeça
death-starved = A sua vida acabou
death-hazard = Uma zona de perigo tirou o resto da sua vida
death-closed = As paredes se fecharam sobre você
death-trapped = Você ficou sem saída
death-left = Você saiu
death-unknown = A sua cobra morreu
feed-wall = { $name } bateu na parede
feed-itself = { $name } se mordeu
feed-body = { $name } bateu em { $by }
feed-longer = { $name } perdeu de frente para { $by }
feed-head-on = { $name } deu de frente com { $by }
feed-swap = { $name } bateu de cabeça em { $by }
feed-starved = { $name } morreu de fome
feed-hazard = { $name } morreu na zona de perigo
feed-closed = As paredes pegaram { $name }
feed-trapped = { $name } ficou sem saída
feed-left = { $name } saiu
feed-unknown = { $name } morreu
why = Por que eu morri?
why-key = Y: por que eu morri?
why-touch = Toque aqui para ver por quê
why-pad = Botão de cima: por que eu morri?
review-late = A sua curva chegou { $ms } ms atrasada.
review-on-time = Toda curva aconteceu onde você apertou.
review-earlier = Uma curva anterior atrasou, mas as últimas chegaram a tempo.
review-after = A última curva foi apertada tarde demais para salvar você.
review-no-presses = Você não virou nestes últimos segundos.
review-pressed = Você apertou
review-applied = A cobra virou

## Scores and replays

list = Mostrar
list-all-time = Melhores de sempre
list-week = Melhores da semana
list-programs = Melhores programas
list-replays = Seus replays
your-totals = Seu recorde: { $best } · Jogos: { $games } · Vitórias: { $wins } · Pontos: { $points }
entry-yours = { $name } (você)
no-scores = Ainda sem pontos. Jogos sem pontos, com outro mapa ou velocidade, ou com piloto automático, não contam.
scores-note = Escolha um resultado com triângulo para ver o replay.
no-replays = Os jogos que você terminar aparecem aqui.
result-par = resolvido no par
result-over-par = resolvido em par + { $moves }
result-foods = { $foods } de { $needed } comidas
result-won = vitória, { $points }
hosted-records-unread = Não foi possível somar aos seus recordes os jogos que você hospedou: { $cause }
no-replay-kept = Esse jogo não tem um replay que você possa ver. O de uma arena pode levar dez minutos.
ago-now = agora
ago-minutes = há { $count } min
ago-hours = há { $count } h
ago-days = há { $count } dias
save = Salvar
replay-hint = Espaço pausa · Esquerda e Direita saltam, ou dão um passo na pausa · Cima e Baixo: velocidade
replay-end = Fim do replay
replay-cut = O replay foi cortado aqui.
replay-saved = Salvo como { $place }
replay-not-saved = Não foi possível salvar o replay: { $cause }
replay-unreadable = Não é possível ver o replay: { $cause }

## Settings

language = Idioma
language-system = O do sistema
look = Visual
look-of-mode = O de cada modo
look-modern = Moderno
look-terminal = Terminal
look-oled = OLED
look-blocks = Blocos
sound = Som
volume = Volume
motion = Movimento
motion-full = Completo
motion-reduced = Reduzido
fullscreen = Tela cheia
keys = Jogadores e teclas
shortcuts = F11 tela cheia · M silencia · F3 conexão · Y por que eu morri?
way-Up = Cima
way-Down = Baixo
way-Left = Esquerda
way-Right = Direita
key-Up = Seta para cima
key-Down = Seta para baixo
key-Left = Seta para a esquerda
key-Right = Seta para a direita
key-LeftShift = Shift esquerdo
key-RightShift = Shift direito
key-LeftControl = Ctrl esquerdo
key-RightControl = Ctrl direito
key-LeftAlt = Alt esquerdo
key-RightAlt = Alt direito
key-LeftSuper = Win/Cmd esquerdo
key-RightSuper = Win/Cmd direito
key-Backspace = Backspace
key-Tab = Tab
key-CapsLock = Caps Lock
key-Insert = Insert
key-Delete = Delete
key-Home = Home
key-End = End
key-PageUp = Page Up
key-PageDown = Page Down
key-NumLock = Num Lock
key-ScrollLock = Scroll Lock
key-PrintScreen = Print Screen
key-Pause = Pause
key-Menu = Menu
key-Add = +
key-Subtract = -
key-Multiply = ×
key-Divide = /
key-Equal = =
key-Decimal = separador
keypad = { $key } numérico
press-a-key = Aperte uma tecla...
key-reserved = Essa tecla não serve para virar. Escolha outra ou aperte Esc.
key-swapped = O jogador { $number } tinha essa tecla, e agora tem { $old }.
reset-keys = Restaurar todas as teclas
keys-note = Sozinho, valem as teclas dos jogadores 1 e 2. O primeiro controle fica com o último jogador, o segundo com o penúltimo, e assim por diante.
settings-damaged = Não foi possível ler as configurações; o arquivo fica como está e as mudanças não são salvas. { $place }: { $cause }
settings-not-saved = Não foi possível salvar as configurações: { $cause }
file-left-out = Um arquivo ficou de fora. { $cause }
