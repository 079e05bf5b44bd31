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
