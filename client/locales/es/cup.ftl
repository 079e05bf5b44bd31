## The cup, the podium and the lobby's options

option-rounds = Rondas
rounds-automatic = Automático
rounds-about = Unas { $count }
rounds-first-to = Gana con { $count }
option-items = Objetos
items-of-mode = Los del modo
option-order = Orden
order-list = El de la lista
order-vote = Por votación
playlist = Lista de la copa
playlist-change = Cambiar la lista
playlist-note = Tras la última ronda la lista vuelve a empezar, hasta que alguien gane.
playlist-add = Añadir una ronda
playlist-remove = Quitar la última
playlist-reset = Volver a la lista habitual
leg-on-map = { $mode } ({ $map })
leg-survival = Aguanta más que los demás mientras se cierran los muros.
leg-trail = Ninguna cola se mueve. Encierra a los demás.
leg-hunt = Puedes acelerar, y de frente gana la más larga.
leg-arena = Los bordes dan la vuelta, y hay objetos.
cup-progress = Tras la ronda { $round } · Se gana con { $target } puntos
gain-with-kills =
    { $kills ->
        [one] { $kills } baja · +{ $gain }
       *[other] { $kills } bajas · +{ $gain }
    }
next-in = Siguiente ronda en { $seconds } s
vote-in = Vota la siguiente ronda: { $seconds } s
votes-with-yours = { $count } (tú)
match-point-yours = ¡Punto de partido para ti!
match-point-one = ¡Punto de partido para { $name }!
match-point-two = ¡Punto de partido: { $first } y { $second }!
match-point-many = ¡Punto de partido para { $count } jugadores!
title-earned = { $feat }: { $name }
feat-most-kills = Más bajas ({ $value })
feat-longest-snake = Serpiente más larga ({ $value })
feat-closest-escape = Escape más ajustado
