## A new game

start = Empezar
open-room = Abrir la sala
setup-mode = Modo
setup-map = Mapa
setup-speed = Velocidad
setup-bots = Bots
setup-skill = Nivel de bots
setup-listed = Sala
setup-autopilot = Piloto auto
setup-players = Jugadores aquí
no-map = El del modo
room-public = Pública
room-private = Con invitación
room-name = Nombre de sala
skill-easy = Fácil
skill-normal = Normal
skill-hard = Difícil
host-note = Tus amigos en esta red entran con la invitación de la siguiente pantalla.
no-preview = Es propio del servidor, así que no hay vista previa.
arrows = flechas
steer-keys = Gira con { $first } o { $second }
steer-touch = Desliza el dedo para girar
steer-pad = Usa la cruceta o la palanca izquierda
