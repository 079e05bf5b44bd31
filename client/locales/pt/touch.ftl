## Touch screens, the camera and the invite

steering = Controle
steering-swipe = Deslizar
steering-pad = Direcional
steering-thumbs = Dois polegares
vibration = Vibração
steer-touch-pad = Toque no direcional ou deslize o dedo
steer-touch-thumbs = Toque na metade esquerda ou direita para virar
steer-touch-shared = O jogador 1 usa a tela. Os outros precisam de um controle ou teclado.
turn-left = Virar à esquerda
turn-right = Virar à direita
game-menu = Menu
view = Visão
view-whole = Tabuleiro todo
view-follow = De perto
follow-previous = Seguir a cobra anterior
follow-next = Seguir a próxima cobra
replay-pause = Pausar
replay-step-back = Um passo atrás
replay-step-on = Um passo à frente
invite-friends = Convidar amigos
share-invite = Compartilhar o convite
share-text = Jogue Snake comigo na sala { $code }
show-code = Mostrar o código QR
scan-to-join = Leia o código para entrar pelo celular.
scan-note = Os amigos entram apontando a câmera do celular para o código.
