## Menus

language-name = Español
play = Jugar
play-detail = en este equipo
online = En línea
online-detail = únete a una sala
host = Anfitrión
host-detail = en esta red
records = Récords y repeticiones
settings = Ajustes
quit = Salir
main-menu = Menú principal
back = Volver
title-hint = Flechas mueven · Intro elige · Esc vuelve
on = Sí
off = No
optional = opcional
loading = Cargando...
name = Nombre
player = Jugador
player-number = Jugador { $number }
name-note = Los demás jugadores verán este nombre. Puedes cambiarlo después.
name-ideas = Nutria Halcón Tejón Lince Garza Panda Cóndor Bisonte Koala Tucán Tapir Morsa Lémur Alce Cuervo Jaguar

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

## Modes and maps

mode-classic = Clásico
mode-endless = Sin fin
mode-puzzle = Puzle
mode-levels = Niveles
mode-pocket = De bolsillo
mode-arena = Arena
mode-survival = Supervivencia
mode-teams = Equipos
mode-trail = Estela
mode-crowd = Multitud
mode-battlesnake-standard = Battlesnake
mode-battlesnake-wrapped = BS Wrapped
mode-battlesnake-constrictor = BS Constrictor
mode-battlesnake-royale = BS Royale
about-classic = Come, crece y no te muerdas. Los bordes dan la vuelta.
about-endless = Si chocas, empieza otra partida. Supera tu mayor longitud.
about-puzzle = Un paso por tecla, y la cola nunca se mueve. Recoge toda la comida sin pasarte del par.
about-levels = Cada comida es un nivel, y cada tres el juego acelera. Come doce para ganar.
about-pocket = Empieza despacio, y cada comida vale más que la anterior. Hasta la punta de la cola es sólida.
about-arena = Entra, crece y cierra el paso a tus rivales. Si chocas, vuelves en segundos.
about-survival = La última serpiente viva gana la ronda, y tres rondas ganan la partida. Los muros se cierran.
about-teams = Supervivencia con dos equipos. El último con una serpiente viva gana la ronda.
about-trail = Sin comida, y ninguna cola se mueve. Acorrala a los demás.
about-crowd = La arena en un tablero enorme, para hasta 64 serpientes.
about-battlesnake-standard = Reglas de Battlesnake: come antes de quedarte sin salud. Avanza cuando todos han movido.
about-battlesnake-wrapped = Battlesnake con bordes que dan la vuelta.
about-battlesnake-constrictor = Battlesnake sin comida, donde todos crecen a cada paso.
about-battlesnake-royale = Battlesnake con zonas de peligro que avanzan y quitan salud.
about-custom = Un modo de un archivo de reglas.
map-cross = Cruz
map-diamond = Rombo
map-garden = Jardín
map-gates = Puertas
map-lanes = Carriles
map-pillars = Pilares
map-rings = Anillos
map-rooms = Salas
map-wormholes = Portales
item-food = comida
item-golden = una fruta dorada
item-scissors = unas tijeras
item-ghost = una píldora fantasma
item-unknown = algo nuevo
legend-golden = Más puntos
legend-scissors = Cola más corta
legend-ghost = Cruza serpientes

## Finding a room

address = Servidor o enlace
address-example = escribe o pega con Ctrl+V
address-note = Pega la invitación de un amigo, o escribe la dirección de un servidor y pulsa Intro. Para abrir el tuyo, vuelve y elige Anfitrión.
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

## The connection

connecting = Conectando...
cannot-join = No se pudo entrar
disconnected = Sin conexión
retry = Reintentar
server-failed = El servidor del juego no arrancó: { $cause }
failed-name = No se encontró ese nombre. Revisa cómo está escrito.
failed-listening = Nada escucha en esa dirección. ¿Está en marcha el servidor y es correcto el puerto?
failed-answer = Esa dirección no respondió. Puede haber un cortafuegos en medio.
failed-try-tls = { $cause } Si sus enlaces empiezan por https, escribe { $address }
failed-not-snake = Algo respondió, pero no es un servidor de Snake.
failed-proxy = Un proxy delante del servidor no deja pasar WebSockets.
failed-version = El servidor usa otra versión del protocolo ({ $version }).
failed-insecure = No se pudo crear una conexión segura: { $cause }
failed-garbled = El servidor envió algo ilegible: { $cause }
failed-lost = Se perdió la conexión.
refused-done = El servidor cerró la conexión.
refused-malformed = El servidor no entendió a este juego: { $detail }
refused-too-large = Un mensaje era demasiado grande para el servidor.
refused-too-fast = Demasiados intentos. Espera un momento.
refused-too-slow = La conexión se quedó muy atrás.
refused-password = Este servidor pide contraseña.
refused-wrong-password = Esa contraseña no es correcta.
refused-no-such-room = Ninguna sala tiene ese código. Quizá se cerró.
refused-room-full = La sala está llena.
refused-server-full = El servidor está lleno. Prueba más tarde.
refused-expired = Estuviste fuera demasiado tiempo y perdiste tu sitio.
refused-replaced = Otra ventana ocupó tu sitio.
refused-kicked = Te han expulsado de la sala.
refused-banned = El anfitrión ha vetado esta dirección.
refused-shutdown = El anfitrión ha detenido el servidor.
refused-fault = La sala terminó por un fallo del servidor.
refused-bad-setup = No se puede jugar con esos ajustes: { $detail }
refused-not-yours = Solo el dueño de la sala puede hacer eso.
refused-not-found = El servidor no pudo entregar eso: { $detail }
refused-unavailable = Este servidor no puede leer sus puntuaciones y repeticiones por ahora.
ping = { $ms } ms
poor-link = Mala conexión
reconnecting = Conexión perdida. Reconectando...
resumed = Reconectado. Tu serpiente vuelve a ser tuya.
resumed-dead = Reconectado. Tu serpiente murió mientras no estabas.
reconnected = Reconectado.
server-restarting = El servidor se está reiniciando. Tu sitio está guardado.
announcement = Del servidor: { $text }
waiting-for-others = Esperando a que vuelvan los demás...
held-title = ¿Volver a tu partida?
held-online = Estabas en { $mode }, en la sala { $code } de { $server }.
held-solo = Dejaste sin terminar una partida de { $mode }.
held-elsewhere = Puede que siga abierta en otra pestaña, que la perdería.
continue-here = Continuar aquí
give-up-place = Abandonarla
join-as-another = Entrar como otro jugador
continue = Continuar
rejoined = Reconectado. Tu partida empieza de nuevo.
restarted = El servidor se reinició, así que la partida empieza de nuevo.
link-figures =
    Ping: { $ping } ms
    Adelanto: { $lead } ms
    Variación: { $jitter } ms
    Giros tardíos: { $late } de { $turns }
    Resincronizaciones: { $resyncs }
    Recibido: { $received } bytes
    Enviado: { $sent } bytes

## In a room

room-title = Sala { $code }
ready = Estoy listo
unready = ¡Listo! Esperando...
ready-count = { $ready }/{ $all } listos
start-now = Empezar ya
start-mode = Empezar { $mode }
change-to-mode = Cambiar a { $mode }
restart-with-settings = Reiniciar con estos ajustes
bots-seated = Bots que caben: { $count }
starts-in = Empieza en { $seconds } s
needs-rival = Envía la invitación a un amigo o añade un bot.
copy-invite = Copiar la invitación
copied = Copiado: { $invite }
players =
    { $watchers ->
        [0] Jugadores: { $count }
       *[other] Jugadores: { $count } · Mirando: { $watchers }
    }
room-settings = Esta sala
kick = Expulsar a { $name }
team = Equipo { $number }
switch-team = cambiar
badge-bot = bot
badge-program = programa
badge-away = ausente
badge-owner = dueño
badge-ready = LISTO
paused = En pausa
resume = Continuar
restart = Reiniciar
end-match = ¿Terminar la partida?
keep-playing = Seguir jugando
leave = Salir
stop-hosting = Salir y cerrar la sala
still-running = El juego sigue con este menú abierto.
muted = Sonido apagado
unmuted = Sonido encendido

## Playing

you = Tú
start-key = Pulsa Espacio para empezar
start-touch = Toca para empezar
start-pad = Pulsa el botón de abajo para empezar
round = Ronda { $number }
your-move = Te toca. Sin prisa.
next-round = Juegas a partir de la próxima ronda.
watching = Estás mirando
watching-can-sit = Estás mirando · Enter entra en la partida
take-seat = Entrar a jugar
idle-title = ¿Sigues ahí?
idle-key = Pulsa una tecla antes de { $seconds } s para seguir jugando.
idle-touch = Toca antes de { $seconds } s para seguir jugando.
benched-title = Estabas inactivo y ahora estás mirando
benched-key = Mueve la serpiente para volver a jugar.
benched-touch = Toca para volver a jugar.
benched-full = Podrás volver cuando haya un sitio libre.
footer-pause = Espacio pausa
footer-restart = R reinicia
footer-mute = M silencia
footer-quit = Q sale
footer-menu = Esc menú
footer-copy = C copia la invitación
footer-link = F3 conexión
footer-invite = C copia la invitación: { $invite }
stat-score = Puntos
stat-length = Longitud
stat-best = Récord
stat-level = Nivel
stat-speed = Ritmo
stat-moves = Pasos
stat-food = Comida
stat-par = Par
stat-round = Ronda
stat-health = Salud
log-dealt = Nueva partida
log-ate = Recogió { $item } en { $x },{ $y }
log-level = Nivel { $level }, ritmo { $speed }

## The end

game-over = Fin de la partida
you-win = ¡Has ganado!
draw = Empate
wins-game = ¡Gana { $name }!
wins-round = { $name } gana la ronda
rounds-won =
    { $count ->
        [one] { $count } ronda
       *[other] { $count } rondas
    }
points =
    { $count ->
        [one] { $count } punto
       *[other] { $count } puntos
    }
par-explained = Par (mínimo de pasos)
new-best = ¡Nuevo récord!
not-saved = Las puntuaciones no se están guardando.
will-not-rank = Esta partida no puntúa: { $reason }.
did-not-rank = No puntuó: { $reason }.
unranked-changed = las reglas, el mapa o la velocidad no son los del modo
unranked-assisted = un bot condujo por ti
unranked-company = este modo solo cuenta si se juega a solas
unranked-few-rivals = muy pocos rivales
unranked-unknown = las reglas del servidor la excluyen
play-again = Jugar otra vez
your-score = Tus puntos
more-players = y { $count } más
rematch = Revancha
to-lobby = Cambiar el juego

## Deaths, as the one who died reads them and as the kill feed does

death-wall = Chocaste con un muro
death-itself = Chocaste contigo
death-body = Chocaste con { $by }
death-longer = De frente con una serpiente más larga: { $by }
death-head-on = De frente con { $by }, y nadie tenía prioridad
death-swap = Tú y { $by } chocaron de cabeza
death-starved = Te quedaste sin salud
death-hazard = Una zona de peligro agotó tu salud
death-closed = Los muros se cerraron sobre ti
death-trapped = Te quedaste sin salida
death-left = Te fuiste
death-unknown = Tu serpiente murió
feed-wall = { $name } chocó con un muro
feed-itself = { $name } se mordió
feed-body = { $name } chocó con { $by }
feed-longer = { $name } perdió de frente con { $by }
feed-head-on = { $name } chocó de frente con { $by }
feed-swap = { $name } chocó de cabeza con { $by }
feed-starved = { $name } murió de hambre
feed-hazard = { $name } murió en la zona de peligro
feed-closed = Los muros atraparon a { $name }
feed-trapped = { $name } se quedó sin salida
feed-left = { $name } se fue
feed-unknown = { $name } murió
why = ¿Por qué morí?
why-key = Y: ¿por qué morí?
why-touch = Toca aquí para ver por qué
why-pad = Botón de arriba: ¿por qué morí?
review-late = Tu giro llegó { $ms } ms tarde.
review-on-time = Cada giro ocurrió donde lo pulsaste.
review-earlier = Un giro anterior llegó tarde, pero los últimos llegaron a tiempo.
review-after = Pulsaste el último giro demasiado tarde para salvarte.
review-no-presses = No giraste en estos últimos segundos.
review-pressed = Pulsaste
review-applied = La serpiente giró

## Scores and replays

list = Mostrar
list-all-time = Mejores de siempre
list-week = Mejores de la semana
list-programs = Mejores programas
list-replays = Tus repeticiones
your-totals = Tu récord: { $best } · Partidas: { $games } · Victorias: { $wins } · Puntos: { $points }
entry-yours = { $name } (tú)
no-scores = Aún no hay puntuaciones. No cuentan las partidas sin puntos, con otro mapa o velocidad, ni con piloto automático.
scores-note = Elige un resultado con triángulo para ver su repetición.
no-replays = Aquí aparecen las partidas que termines.
result-par = resuelto en el par
result-over-par = resuelto en par + { $moves }
result-foods = { $foods } de { $needed } comidas
result-won = victoria, { $points }
hosted-records-unread = No se pudieron añadir a tus récords las partidas que alojaste: { $cause }
no-replay-kept = Esa partida no tiene una repetición que puedas ver. La de una arena puede tardar diez minutos.
ago-now = ahora
ago-minutes = hace { $count } min
ago-hours = hace { $count } h
ago-days = hace { $count } días
save = Guardar
replay-hint = Espacio pausa · Izquierda y Derecha saltan, o dan un paso en pausa · Arriba y Abajo: velocidad
replay-end = Fin de la repetición
replay-cut = La repetición se cortó aquí.
replay-saved = Guardado como { $place }
replay-not-saved = No se pudo guardar la repetición: { $cause }
replay-unreadable = No se puede ver la repetición: { $cause }

## Settings

language = Idioma
language-system = El del sistema
look = Aspecto
look-of-mode = El de cada modo
look-modern = Moderno
look-terminal = Terminal
look-oled = OLED
look-blocks = Bloques
sound = Sonido
volume = Volumen
motion = Movimiento
motion-full = Completo
motion-reduced = Reducido
fullscreen = Pantalla completa
keys = Jugadores y teclas
shortcuts = F11 pantalla completa · M silencia · F3 conexión · Y ¿por qué morí?
way-Up = Arriba
way-Down = Abajo
way-Left = Izquierda
way-Right = Derecha
key-Up = Flecha arriba
key-Down = Flecha abajo
key-Left = Flecha izquierda
key-Right = Flecha derecha
key-LeftShift = Mayús izquierda
key-RightShift = Mayús derecha
key-LeftControl = Ctrl izquierdo
key-RightControl = Ctrl derecho
key-LeftAlt = Alt izquierdo
key-RightAlt = Alt derecho
key-LeftSuper = Win/Cmd izquierdo
key-RightSuper = Win/Cmd derecho
key-Backspace = Retroceso
key-Tab = Tabulador
key-CapsLock = Bloq Mayús
key-Insert = Insertar
key-Delete = Supr
key-Home = Inicio
key-End = Fin
key-PageUp = Re Pág
key-PageDown = Av Pág
key-NumLock = Bloq Num
key-ScrollLock = Bloq Despl
key-PrintScreen = Impr Pant
key-Pause = Pausa
key-Menu = Menú
key-Add = +
key-Subtract = -
key-Multiply = ×
key-Divide = /
key-Equal = =
key-Decimal = separador
keypad = { $key } numérico
press-a-key = Pulsa una tecla...
key-reserved = Esa tecla no sirve para girar. Elige otra o pulsa Esc.
key-swapped = El jugador { $number } tenía esa tecla, y ahora tiene { $old }.
reset-keys = Restablecer todas las teclas
keys-note = A solas, sirven las teclas de los jugadores 1 y 2. El primer mando es del último jugador, el segundo del penúltimo, y así sucesivamente.
settings-damaged = No se pudieron leer los ajustes; el archivo queda como está y los cambios no se guardan. { $place }: { $cause }
settings-not-saved = No se pudieron guardar los ajustes: { $cause }
file-left-out = Se omitió un archivo. { $cause }
