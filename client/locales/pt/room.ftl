## In a room

room-title = Sala { $code }
ready = Estou pronto
unready = Pronto! Esperando...
ready-count = { $ready }/{ $all } prontos
start-now = Começar já
start-mode = Começar { $mode }
change-to-mode = Mudar para { $mode }
game-changed = A sala agora joga { $mode }.
restart-with-settings = Recomeçar com estas opções
bots-seated = Bots que cabem: { $count }
starts-in = Começa em { $seconds } s
needs-rival = Mande o convite a um amigo ou adicione um bot.
rivals-left = Seu último rival saiu.
copy-invite = Copiar o convite
copied = Copiado: { $invite }
players =
    { $watchers ->
        [0] Jogadores: { $count }
       *[other] Jogadores: { $count } · Assistindo: { $watchers }
    }
seats-taken = A sala está cheia. Este modo neste mapa aceita { $seats }.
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
close-room = Fechar a sala?
leave-cup = Sair da copa?
closes-for-guests = Se você sair, a sala fecha também para os seus convidados.
keep-playing = Continuar jogando
leave = Sair
stop-hosting = Sair e fechar a sala
still-running = O jogo continua com este menu aberto.
muted = Som desligado
unmuted = Som ligado
