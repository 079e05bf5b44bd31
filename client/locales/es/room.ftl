## In a room

room-title = Sala { $code }
ready = Estoy listo
unready = ¡Listo! Esperando...
ready-count = { $ready }/{ $all } listos
start-now = Empezar ya
start-mode = Empezar { $mode }
change-to-mode = Cambiar a { $mode }
game-changed = La sala ahora juega a { $mode }.
restart-with-settings = Reiniciar con estos ajustes
bots-seated = Bots que caben: { $count }
starts-in = Empieza en { $seconds } s
needs-rival = Envía la invitación a un amigo o añade un bot.
rivals-left = Tu último rival se ha ido.
copy-invite = Copiar la invitación
copied = Copiado: { $invite }
players =
    { $watchers ->
        [0] Jugadores: { $count }
       *[other] Jugadores: { $count } · Mirando: { $watchers }
    }
seats-taken = La sala está llena. Este modo en este mapa admite { $seats }.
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
close-room = ¿Cerrar la sala?
leave-cup = ¿Abandonar la copa?
closes-for-guests = Si sales, la sala se cierra también para tus invitados.
keep-playing = Seguir jugando
leave = Salir
stop-hosting = Salir y cerrar la sala
still-running = El juego sigue con este menú abierto.
muted = Sonido apagado
unmuted = Sonido encendido
