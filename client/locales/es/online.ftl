## Finding a room

address = Servidor o enlace
address-example = escribe o pega con Ctrl+V
address-note = Pega la invitación de un amigo, o escribe la dirección de un servidor y pulsa Intro. Para abrir el tuyo, vuelve y elige Anfitrión.
address-example-touch = escribe o pega
address-note-page = Pega la invitación de un amigo o escribe la dirección de un servidor. Para jugar a solas no hace falta servidor.
code-for-address = Eso parece un código de sala. Escribe primero la dirección del servidor, o pega la invitación entera.
password = Contraseña
quick-play = Partida rápida
quick-play-detail = una arena pública
create-room = Crear una sala
create-room-detail = e invitar amigos
join-code = Entrar con código
code-example = cinco letras
role = Entrar como
watcher = Espectador
public-rooms = Salas públicas
no-rooms = Ninguna ahora. La partida rápida abre una.
recent-servers = Servidores recientes
join = Entrar
watch = Mirar
bad-address = Eso no es una dirección. Prueba host, host:puerto o un enlace de invitación.
server-switched = Esa invitación es de otro servidor. Ahora estás en { $server }.
invite-elsewhere = Esa invitación es de otro servidor, { $server }. Ábrela en la barra de direcciones.
bad-port = El puerto debe ser un número de 1 a 65535.
bad-code = El código de sala son cinco consonantes, como KXMPT.
