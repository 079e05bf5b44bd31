## The daily game, and ghosts

daily-play = Jugar la de hoy
daily-left = quedan { $hours } h { $minutes } min
daily-best = Tu mejor de hoy
daily-place = Tu puesto
daily-empty = Nadie ha puntuado todavía hoy.
daily-unranked = En este dispositivo es la misma partida, pero no puntúa. Un servidor en el que hayas jugado en línea tiene una lista para cada día.
list-today = Mejores de hoy
place-of = { $place } de { $count }
streak = Racha
days =
    { $count ->
        [one] { $count } día
       *[other] { $count } días
    }
share-result = Compartir resultado
share-daily = Snake diario { $date }
share-place = puesto { $place } de { $count }
share-streak = { $count } días seguidos
line-copied = Copiado: { $line }
race-your-best = Supera tu marca
race-note = Elige una puntuación con triángulo para competir con su fantasma.
on-choosing = Al elegir
choosing-watches = Verla
choosing-races = Competir
ghost = Fantasma
ghost-own = Tu marca
ghost-score = Fantasma: { $name }
no-ghost = La repetición de esa partida no se guarda, así que no tiene fantasma.
device-stands-in = Este dispositivo sustituye a { $server }. { $cause }
server-too-old = Ese servidor es demasiado antiguo para esto.
